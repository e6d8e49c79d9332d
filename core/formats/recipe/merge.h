// Lays one recipe over another.
#pragma once

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "core/formats/recipe/additions.h"
#include "core/formats/recipe/parse.h"
#include "core/formats/recipe/tree/field.h"
#include "core/formats/recipe/tree/node.h"

namespace undercroft {

// Maps merge by key and null removes a key; anything else, and a field that is `whole`, replaces
// the old value. Refuses a key that `table` does not have. Under a user's layer, the built-in
// recipes' additions give way.
absl::Status MergeOver(const Field& table, const Node& layer, Node& base);
// The same for one of several layers, where a built-in one may follow a user's.
absl::Status MergeOver(const Field& table, const Node& layer, Node& base, Additions& additions);

// "dotted.key=VALUE" as a layer. The value is YAML, and a part of the key may be in quotes.
absl::StatusOr<Node> ParseOverride(absl::string_view override, TreeSize& size);
// Parses it, and merges it.
absl::Status ApplyOverride(const Field& table, absl::string_view override, TreeSize& size,
                           Node& base);

}  // namespace undercroft
