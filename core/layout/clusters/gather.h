// Draws whole clusters together, and closes the map round them.
#pragma once

#include <vector>

#include "core/base/geometry.h"
#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/layout/clusters/draft.h"
#include "core/layout/clusters/land.h"

namespace undercroft {

// Cuts each cluster's ground down to the hull of the boxes on it. Returns false if one has none.
bool TrimGrounds(std::vector<ClusterDraft>& drafts);

// Moves the clusters, each with its rooms, towards the middle of `bounds` and relaxes them apart,
// until each ground is a gutter from every other. They must have no outworks.
void GatherClusters(std::vector<ClusterDraft>& drafts, const Rect& bounds, Random& random,
                    WorkMeter& meter);

// Cuts the map down to what it must hold, along each side that is not fixed. The clusters and the
// beds move with its corner; the land's frame and barred tiles are then out of date.
void CloseMap(std::vector<ClusterDraft>& drafts, Land& land);

}  // namespace undercroft
