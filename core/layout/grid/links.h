// The last step of the grid layout: the links that may join neighbouring plots.
#pragma once

#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/layout/grid/frame.h"
#include "core/layout/grid/plots.h"
#include "core/layout/sites.h"

namespace undercroft {

// Sets the candidates, given a site for each plot.
void OfferLinks(const Recipe& recipe, const RoomCounts& counts, const Needs& needs,
                const GridFrame& frame, const GridPlots& grid, Random& random, Sites& sites,
                WorkMeter& meter);

}  // namespace undercroft
