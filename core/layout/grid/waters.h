// The grid's rivers and lakes. A lake takes whole cells. A river runs down a gutter, which is
// widened for it by moving all the cells beyond, and takes a cell only where it bends.
#pragma once

#include <vector>

#include "core/base/random.h"
#include "core/layout/beds.h"
#include "core/layout/grid/frame.h"
#include "core/layout/grid/plots.h"
#include "core/layout/landscape.h"

namespace undercroft {

// The landscape's lakes, each with the cells that its size takes. None is dug yet.
std::vector<LakeCells> LakesWanted(const Landscape& landscape, const GridFrame& frame);

// Sets the frame's rivers and shifts, given its ground. The higher the `regularity`, the fewer
// bends they have.
void LeadRivers(const Landscape& landscape, int regularity, Random& random, GridFrame& frame);

// The most tiles by which rivers make the grid wider or higher.
int TilesOfRivers(const Landscape& landscape);

// Once the plots have their floors.
std::vector<Bed> MakeBeds(const GridFrame& frame, const GridPlots& grid, Random& random);

}  // namespace undercroft
