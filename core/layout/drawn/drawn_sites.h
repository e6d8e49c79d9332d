// The `sites` pass for a dungeon whose graph is drawn.
#pragma once

#include "absl/status/statusor.h"
#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/layout/drawn_graph.h"
#include "core/layout/landscape.h"
#include "core/layout/sites.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// Site i is for room i, and candidate j for link j. No two corridors touch, and each room's role
// fits its site with all of its links. The candidates are indexed; there are no clusters, and the
// path's fields are left empty.
//
// INVALID_ARGUMENT where no attempt can succeed, and ABORTED where another may: only a set map
// size, the map's limits, links that must be doors and rooms too small for their links can fail.
// So can a set entry, the only case in which it heeds the landscape.
absl::StatusOr<Sites> MakeDrawnSites(const Recipe& recipe, const DrawnGraph& graph, Random& random,
                                     WorkMeter& meter, const Landscape& landscape = {});

}  // namespace undercroft
