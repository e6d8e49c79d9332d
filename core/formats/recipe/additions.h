// The entries that the built-in recipes have gained since their first release. A recipe that was
// written before them must go on working, so each gives way to it.
#pragma once

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "core/formats/recipe/tree/field.h"
#include "core/formats/recipe/tree/node.h"

namespace undercroft {

// Runs `merge`, which lays a user's `layer` over `base`. An addition is dropped if it names
// something that the layer removes, if the layer defines its name or one that it declares, or if
// its map is then past its limit. So is the built-in text that names a dropped one. An override of
// a key within an addition changes it, as it would any entry.
absl::Status MergeDroppingAdditions(const Field& table, const Node& layer, Node& base,
                                    absl::FunctionRef<absl::Status()> merge);

}  // namespace undercroft
