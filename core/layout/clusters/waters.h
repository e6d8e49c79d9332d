// Where lakes and rivers lie among the clusters.
#pragma once

#include <vector>

#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/layout/clusters/draft.h"
#include "core/layout/clusters/land.h"
#include "core/layout/landscape.h"

namespace undercroft {

// Adds their beds to `land`, and bars them to rooms. A cluster that loses ground to one takes as
// much again from what is free round it, if it can.
void ReserveWaters(const Landscape& landscape, std::vector<ClusterDraft>& drafts, Land& land,
                   Random& random, WorkMeter& meter);

// Gives each lake an inlet towards every box that stands a little too far back to be on its shore.
void AddInlets(const Landscape& landscape, const std::vector<ClusterDraft>& drafts, Land& land,
               WorkMeter& meter);

}  // namespace undercroft
