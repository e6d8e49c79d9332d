// Which clusters a dungeon has, in the order in which its path crosses them, and their rooms.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "core/base/random.h"
#include "core/layout/clusters/draft.h"
#include "core/layout/room_counts.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// Clusters that the path has no steps for come first: only branches reach them.
// Fails with INVALID_ARGUMENT where the path is too short to cross the clusters that must exist.
absl::StatusOr<std::vector<ClusterDraft>> RollChain(const Recipe& recipe, const RoomCounts& counts,
                                                    const NeedsByKind& needs,
                                                    const Shortfalls& shortfalls, Random& random);

// The fewest steps that a path of open length through these clusters may have.
int FewestSteps(const RoomCounts& counts, const std::vector<ClusterDraft>& drafts);

}  // namespace undercroft
