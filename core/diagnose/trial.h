// Generating for the sake of learning about a recipe, with an account of the work that it took.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "core/generate/generate.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// How often a WorkMeter asked whether to go on: about ten for each millisecond. It covers every
// pass, and is the same on every machine.
using Work = int64_t;

struct SeedTrial {
  std::optional<Dungeon> dungeon;
  absl::Status failure;  // Why there is none.
  Effort effort;
  Work work = 0;
};

// `attempts` is 0 for as many as usual. Fails only with CANCELLED.
absl::StatusOr<SeedTrial> TrySeed(const Recipe& recipe, int seed, int attempts, Observer* observer);

// A recipe passes if each of the seeds "1" to `seeds` gives a dungeon within `attempts`.
struct Test {
  int seeds = 0;
  int attempts = 0;
};

struct TestResult {
  bool passed = false;
  std::string failure;  // Of the seed that ended the test.
  Effort effort;        // The same.
  Work work = 0;
};

// Stops at the first seed that fails, and tries none where there is a proof of conflict.
absl::StatusOr<TestResult> RunTest(const Recipe& recipe, Test test, Observer* observer);

// The recipe with no other rules than these.
Recipe WithOnly(const Recipe& recipe, RuleSet rules);

}  // namespace undercroft
