// The passes that make the plan. Each fails with ABORTED where another attempt may do better.
#pragma once

#include "absl/status/statusor.h"
#include "core/base/random.h"
#include "core/layout/room_counts.h"
#include "core/plan/draft.h"
#include "core/plan/plan.h"

namespace undercroft {

// Rolls the counts, and shares the branch rooms out along the path. `effort` holds what the earlier
// attempts met.
absl::StatusOr<RoomCounts> PlaceLandmarks(const Recipe& recipe, Random random, Effort& effort);

// Finds a site and a role for every step.
absl::Status LayCriticalPath(Random random, Draft& draft);

// Hangs side rooms, vaults, dead ends and secrets off the critical path, and closes the loops that
// the recipe asks for, before a lock can stand in their way.
absl::Status GrowBranches(Random random, Draft& draft);

// Builds the puzzle tree.
absl::Status PlaceLocks(Random random, Draft& draft);

// Merges rooms into super-rooms, and adds the loops and drops that there is still room for.
void AddLoops(Random random, Draft& draft);

// Sets each room's tension and order, and allots the quests and the content that the rules demand.
// Fails with INVALID_ARGUMENT where no attempt can meet a rule. The result has no sites: the caller
// moves them in.
absl::StatusOr<Plan> FinishPlan(const Seed& seed, const Draft& draft);

}  // namespace undercroft
