// Tries a recipe on many seeds: how many fail, what its rules cost, and what goes unused.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/diagnose/warning.h"
#include "core/generate/generate.h"
#include "core/recipe/recipe.h"

namespace undercroft {

enum class Verdict : uint8_t {
  kSound,           // Every seed tried gave a dungeon.
  kHard,            // Some did not.
  kConflictSeen,    // None did.
  kConflictProved,  // None can.
  kRefused,         // Each was refused before any search, as for too small a map.
};

struct RuleStrain {
  std::string rule;
  int floor = 1;
  int64_t backtracks = 0;
  int failed_attempts = 0;
};

struct Diagnosis {
  Verdict verdict = Verdict::kSound;
  absl::Status first_failure;  // Or the refusal of a proved conflict.
  int failed_seed = 1;         // Where that was.
  int failed_floor = 1;
  int seeds_tried = 0;
  int seeds_failed = 0;
  int seeds_retried = 0;
  std::vector<RuleStrain> strains;  // The costliest first.
  std::vector<Warning> warnings;
};

// Picks keys of one floor's recipe. A recipe with no run is floor 1.
using FloorKeyFilter = std::function<bool(int floor, const KeyParts&)>;

// Looks for a proof of conflict, then tries the seeds "1" to `seeds`, each on every floor of a run.
// Its work is bounded by count and not by time, so the answer is the same on every machine. It
// warns only of the keys that `worth_warning` picks, and of none without that. Fails with
// CANCELLED, or INTERNAL as Generate does.
absl::StatusOr<Diagnosis> Diagnose(const Recipe& recipe, int seeds, Observer* observer = nullptr,
                                   const FloorKeyFilter& worth_warning = {});

}  // namespace undercroft
