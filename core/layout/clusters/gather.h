// Relaxes whole clusters apart, and closes the root box round them.
#pragma once

#include <vector>

#include "core/base/geometry.h"
#include "core/base/random.h"
#include "core/layout/clusters/draft.h"
#include "core/recipe/layout.h"

namespace undercroft {

// Shakes the clusters together and relaxes them apart within `root`, each with its rooms.
// Afterwards a cluster's ground is the hull of its boxes, a gutter from every other.
void SettleClusters(std::vector<ClusterDraft>& drafts, const Rect& root, Random& random);

// Moves the clusters up to the border along each side that `map` does not set. Returns the map.
Rect CloseRootBox(const MapSpec& map, std::vector<ClusterDraft>& drafts);

}  // namespace undercroft
