// The path rooms whose roles the recipe fixes.
#pragma once

#include <vector>

#include "core/recipe/recipe.h"

namespace undercroft {

struct FixedRole {
  int step = 0;
  RoleId role;
};

// The entry, the landmarks and the exit on a path of `steps` links, by rising step. Landmarks that
// would share a step are moved apart. `steps` must exceed the number of landmarks.
std::vector<FixedRole> FixedRoles(const Recipe& recipe, int steps);

}  // namespace undercroft
