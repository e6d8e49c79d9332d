// Where the rooms of a whole flow stand in the screens layout. The lengths of its stretches are
// chosen with them, since only some lengths let its cycles close.
#pragma once

#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "core/base/geometry.h"
#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/layout/landscape.h"
#include "core/recipe/recipe.h"

namespace undercroft {

struct FlowCells {
  std::vector<Point> rooms;                   // By the flow's rooms.
  std::vector<std::vector<Point>> stretches;  // By its links: the rooms from `from` to `to`.
};

// INVALID_ARGUMENT, with the reason, unless it finds a way to put the flow on the recipe's map.
absl::Status CheckFlowFitsScreens(const Recipe& recipe, const Flow& flow, WorkMeter& meter);

// For a flow that passes that check it fails only if `meter` is cancelled: where the seed's own
// search finds nothing, it takes the way that the check found. That does not hold where the
// entry's tile is set: the rooms must then fit the map and the landscape from there, or it is
// ABORTED.
absl::StatusOr<FlowCells> PlaceFlowOnScreens(const Recipe& recipe, const Flow& flow, Random& random,
                                             WorkMeter& meter, const Landscape& landscape = {});

}  // namespace undercroft
