// The second step of the grid layout: cells merge into plots.
#pragma once

#include <vector>

#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/layout/grid/frame.h"
#include "core/model/ids.h"
#include "core/recipe/fixed_roles.h"

namespace undercroft {

struct Plot {
  Point first;
  int columns = 1;
  int rows = 1;
  bool pinned = false;  // Its borders stay on the lattice, so that it keeps a promised size.
  RoleId made_for;
  Rect floor;  // In tiles, without the gutters, once PlaceFloors has run.

  int cells() const { return columns * rows; }
};

struct GridPlots {
  IdVector<SiteId, Plot> plots;
  std::vector<SiteId> plot_of_cell;  // By Ground::IndexOf. Invalid where there is no plot.
  std::vector<SiteId> landmarks;     // By step: the plot that was made for its fixed role, if any.
};

// Tiles the grid with plots, including one that fits each fixed role where the path will want it,
// and as many of the large ones that are needed as its cells can spare.
GridPlots MakePlots(const Recipe& recipe, const Needs& needs, const std::vector<FixedRole>& fixed,
                    const GridFrame& frame, Random& random, WorkMeter& meter);

}  // namespace undercroft
