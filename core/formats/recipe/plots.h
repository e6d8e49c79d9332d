// A cluster's `street`, `yard` and `corners` are plots for a role, which a production must propose.
#pragma once

#include "absl/status/status.h"
#include "core/formats/recipe/tree/node.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// Refuses one whose role no production of its kind proposes. A built-in one gives way to the user's
// productions instead: it is taken out of both `root` and `recipe`.
absl::Status CheckPlots(Node& root, Recipe& recipe);

}  // namespace undercroft
