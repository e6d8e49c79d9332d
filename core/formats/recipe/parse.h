// YAML or JSON text to a tree, without the silent misreads of a bare YAML parser.
#pragma once

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "core/formats/recipe/tree/node.h"

namespace undercroft {

// What the texts of one recipe have come to so far, with their aliases written out.
struct TreeSize {
  int values = 0;
  size_t bytes = 0;
};

// One document. An empty text gives kBlank. It adds to `size`, and stops at the limits of node.h.
absl::StatusOr<Node> ParseValue(absl::string_view bytes, const Origin& file, TreeSize& size);

// The same, for a text that must hold a map.
absl::StatusOr<Node> ParseMap(absl::string_view bytes, const Origin& file, TreeSize& size);
absl::StatusOr<Node> ParseMap(absl::string_view bytes, const Origin& file);

}  // namespace undercroft
