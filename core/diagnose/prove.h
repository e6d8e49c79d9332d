// Simple proofs that no dungeon can obey a recipe. Finding none proves nothing.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "core/base/work_meter.h"
#include "core/diagnose/warning.h"
#include "core/recipe/recipe.h"

namespace undercroft {

struct Conflict {
  RuleSet rules = 0;               // Without any one of them, no proof is left.
  std::vector<KeyParts> settings;  // Those that the proof also rests on.
  std::string reason;
};

std::optional<Conflict> ProveConflict(const Recipe& recipe);
// The same, but it finds nothing more once `meter` is cancelled.
std::optional<Conflict> ProveConflict(const Recipe& recipe, WorkMeter& meter);

// "the rule a cannot hold", or "the rules a and b and the setting path.steps cannot hold together".
std::string CannotHold(const Recipe& recipe, const Conflict& conflict);

// INVALID_ARGUMENT, naming the conflict and the reason, where there is a proof. It takes
// microseconds for a usual recipe.
absl::Status RefuseProvedConflict(const Recipe& recipe);
// The same, but it fails with CANCELLED once `meter` is.
absl::Status RefuseProvedConflict(const Recipe& recipe, WorkMeter& meter);

}  // namespace undercroft
