// What a rule says about the path before its rooms have roles.
#pragma once

#include <vector>

#include "core/recipe/recipe.h"

namespace undercroft {

// For each step of a path of `steps` links: whether `selector` matches its room, whichever roles
// the rooms between the landmarks are given.
std::vector<bool> StepsSurelySelected(const Recipe& recipe, int steps, const Selector& selector);

}  // namespace undercroft
