// The third step of the grid layout: the plots' borders leave the lattice.
#pragma once

#include "core/base/random.h"
#include "core/layout/grid/frame.h"
#include "core/layout/grid/plots.h"

namespace undercroft {

// Sets each plot's floor. The floors of neighbours stay a gutter apart, but for those that close
// up for doors. `regularity` is the percent of the borders that keep to the lattice.
void PlaceFloors(const GridFrame& frame, const Needs& needs, int regularity, Random& random,
                 GridPlots& grid);

}  // namespace undercroft
