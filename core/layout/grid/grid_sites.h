// The `sites` pass of the grid layout.
#pragma once

#include "absl/status/statusor.h"
#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/layout/room_counts.h"
#include "core/layout/sites.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// A site for each plot, with candidates between neighbours. `counts.steps` must be set. Fails with
// INVALID_ARGUMENT where the map is too small or too large, and CANCELLED if `meter` is.
absl::StatusOr<Sites> MakeGridSites(const Recipe& recipe, const RoomCounts& counts, Random random,
                                    WorkMeter& meter);

// How many rooms the grid can be counted on to fit on the recipe's map, at its tightest.
int MostGridRooms(const Recipe& recipe);

}  // namespace undercroft
