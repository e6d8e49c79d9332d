// Simple proofs that no dungeon can obey a recipe. Finding none proves nothing.
#pragma once

#include <optional>
#include <string>

#include "absl/status/status.h"
#include "core/recipe/recipe.h"

namespace undercroft {

struct Conflict {
  RuleSet rules = 0;  // Without any one of them, no proof is left.
  std::string reason;
};

std::optional<Conflict> ProveConflict(const Recipe& recipe);

// "the rules a and b cannot hold together", or "the rule a cannot hold".
std::string CannotHold(const Recipe& recipe, RuleSet rules);

// INVALID_ARGUMENT, naming the rules and the reason, where there is a proof. It takes microseconds
// for a usual recipe.
absl::Status RefuseProvedConflict(const Recipe& recipe);

}  // namespace undercroft
