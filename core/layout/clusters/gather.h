// Draws whole clusters together, and closes the map round them.
#pragma once

#include <vector>

#include "core/base/geometry.h"
#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/layout/clusters/draft.h"
#include "core/recipe/layout.h"

namespace undercroft {

// Moves the clusters, each with its rooms, towards the middle of `bounds` and relaxes them apart.
// Afterwards a cluster's ground is the hull of its boxes, a gutter from every other.
void GatherClusters(std::vector<ClusterDraft>& drafts, const Rect& bounds, Random& random,
                    WorkMeter& meter);

// Moves the clusters up to the border along each side that `map` does not set. Returns the map.
Rect CloseMap(const MapSpec& map, std::vector<ClusterDraft>& drafts);

}  // namespace undercroft
