// YAML or JSON text to a tree, without the silent misreads of a bare YAML parser.
#pragma once

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "core/formats/recipe/node.h"

namespace undercroft {

// One document, with aliases expanded within the limits of node.h. An empty text gives kBlank.
absl::StatusOr<Node> ParseValue(absl::string_view bytes, const Origin& file);

// The same, for a text that must hold a map.
absl::StatusOr<Node> ParseMap(absl::string_view bytes, const Origin& file);

}  // namespace undercroft
