// Walls and moats: round a cluster, and round the whole place, with its bastions and its gatehouse.
#pragma once

#include <vector>

#include "core/base/work_meter.h"
#include "core/layout/clusters/draft.h"
#include "core/layout/clusters/land.h"
#include "core/layout/landscape.h"

namespace undercroft {

// The tiles across all the walls and moats round a cluster of the kind, or round the whole place.
int RingsRound(ClusterKindId kind, const Landscape& landscape);
inline int RingsRoundAll(const Landscape& landscape) { return RingsRound({}, landscape); }

// Adds their beds to `land`, once every box is placed but the gatehouse's. That it stands outside
// them, in line with a room. Returns false if it finds no place.
bool Enclose(const Landscape& landscape, std::vector<ClusterDraft>& drafts, Land& land,
             WorkMeter& meter);

}  // namespace undercroft
