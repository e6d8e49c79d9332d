// The roles that a rule's minimum places by itself, where productions do not bring them.
#pragma once

#include <vector>

#include "core/plan/leeway.h"
#include "core/recipe/recipe.h"

namespace undercroft {

struct RequiredRoles {
  Production rooms;         // A phrase of one room for each role. Empty for most rules.
  bool unproposed = false;  // Whether one of them is in no production, so that only this places it.
};

// By rule.
std::vector<RequiredRoles> RolesRequired(const Recipe& recipe, Leeway leeway);

}  // namespace undercroft
