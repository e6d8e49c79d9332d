// The `sites` pass of the clusters layout.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/layout/room_counts.h"
#include "core/layout/sites.h"
#include "core/model/snapshot.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// Scatters rooms in a chain of clusters, relaxes them apart, and offers the Delaunay edges that
// have a clear route as candidates, already indexed. A path is always proposed. Adds the drawings
// "scatter", "relaxation", "triangulation" and "tree" to `snapshots` unless that is null.
// Fails with INVALID_ARGUMENT where no attempt could work, ABORTED where another may, and
// CANCELLED if `meter` is.
absl::StatusOr<Sites> MakeClusterSites(const Recipe& recipe, const RoomCounts& counts,
                                       Random random, WorkMeter& meter,
                                       std::vector<Snapshot>* snapshots);

}  // namespace undercroft
