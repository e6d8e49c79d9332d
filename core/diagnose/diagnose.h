// Finds out whether a recipe's rules can hold together, and what they cost.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/generate/generate.h"
#include "core/recipe/recipe.h"

namespace undercroft {

enum class Verdict : uint8_t {
  kSound,           // Every seed tried gave a dungeon.
  kHard,            // Some did not.
  kConflictSeen,    // None did.
  kConflictProved,  // None can.
};

struct RuleStrain {
  int rule = 0;  // Into Recipe::rules.
  int64_t backtracks = 0;
  int failed_attempts = 0;
};

struct Diagnosis {
  Verdict verdict = Verdict::kSound;
  std::string summary;
  RuleSet conflict = 0;
  int seeds_tried = 0;
  int seeds_failed = 0;
  int seeds_retried = 0;
  std::vector<RuleStrain> strains;  // The costliest first.
};

// Looks for a proof of conflict, then tries the seeds "1" to `seeds`. If none gives a dungeon, it
// takes rules away one at a time until those left fail together but not without any one of them.
// Its own effort is bounded in search moves, so the answer is the same on every machine.
// Fails as Generate does where every seed is refused for another reason, such as too small a map.
absl::StatusOr<Diagnosis> Diagnose(const Recipe& recipe, int seeds, Observer* observer = nullptr);

}  // namespace undercroft
