// The path rooms whose roles the recipe fixes.
#pragma once

#include <vector>

#include "core/recipe/recipe.h"

namespace undercroft {

// Percent of the way along a path of `steps` links.
constexpr int ProgressAt(int step, int steps) { return 100 * step / steps; }

struct FixedRole {
  int step = 0;
  RoleId role;
};

// The entry, the landmarks and the exit on a path of `steps` links, by rising step. Landmarks that
// would share a step are moved apart. `steps` must exceed the number of landmarks.
std::vector<FixedRole> FixedRoles(const Recipe& recipe, int steps);

}  // namespace undercroft
