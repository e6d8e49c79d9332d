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

// The entry, the landmarks and the exit on a path of `steps` links, by rising step. A landmark with
// `before_exit` stands exactly there. One with `progress` makes way where two would share a step,
// but passes no other. Empty if the path is too short for that.
std::vector<FixedRole> FixedRoles(const Recipe& recipe, int steps);

inline bool LandmarksFit(const Recipe& recipe, int steps) {
  return !FixedRoles(recipe, steps).empty();
}

}  // namespace undercroft
