// Scatters rooms over their clusters' grounds and relaxes them apart.
#pragma once

#include <vector>

#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/layout/clusters/draft.h"
#include "core/layout/clusters/land.h"

namespace undercroft {

// Leaves every box on its cluster's ground and off what the land bars, at least the cluster's
// spacing from the others. Rooms that are jammed are cut down, and left out where that is not
// enough. If `crowded`, they are put in rows before any is left out. It leaves corners and a gate
// as they are.
void ScatterRooms(std::vector<ClusterDraft>& drafts, bool crowded, const Land& land, Random& random,
                  WorkMeter& meter);

}  // namespace undercroft
