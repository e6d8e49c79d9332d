// The keys of a plan, and the way through them.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "core/gates/puzzle.h"
#include "core/plan/draft.h"
#include "core/plan/plan.h"

namespace undercroft {

// Whether every room can be reached and no order of play gets a party stuck. Only a draft with
// drawn gates needs the proof. A lock that has no key yet counts as open.
bool IsSolvable(const Draft& draft);

// What quests must know of the way through.
struct Solution {
  Puzzle puzzle;            // Its rooms and links have the plan's numbers.
  std::vector<int> stages;  // See Playthrough.
};

// Gives a plan that has its rooms and links its keys, its locks, its rooms' order and its solution.
// Fails where spent keys or switches are too many to be proved.
absl::StatusOr<Solution> SolvePlan(const Draft& draft, Plan& plan);

}  // namespace undercroft
