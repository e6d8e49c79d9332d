// The `sites` pass of the screens layout. Both functions fail with INVALID_ARGUMENT where the map
// is too small or too large, and with CANCELLED if `meter` is.
#pragma once

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/layout/drawn_graph.h"
#include "core/layout/room_counts.h"
#include "core/layout/sites.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// A block of screens, with a candidate in each wall between two. `counts.steps` must be set.
absl::StatusOr<Sites> MakeScreenSites(const Recipe& recipe, const RoomCounts& counts, Random random,
                                      WorkMeter& meter);

// Site i is for room i, at cells[i], and candidate j for link j. After them come the free cells
// round about, enough for `side_rooms`, and a candidate in every other wall. The path's fields are
// left empty.
absl::StatusOr<Sites> MakeDrawnScreenSites(const Recipe& recipe, const DrawnGraph& graph,
                                           absl::Span<const Point> cells, int side_rooms,
                                           Random& random, WorkMeter& meter,
                                           const Landscape& landscape = {});

// How many rooms can be counted on to fit the recipe's map.
int MostScreenRooms(const Recipe& recipe);

}  // namespace undercroft
