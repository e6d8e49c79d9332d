// Shares the ground out along the path. The grid and the screens layouts both use it.
#pragma once

#include <vector>

#include "core/base/work_meter.h"
#include "core/layout/grid/ground.h"
#include "core/layout/room_counts.h"
#include "core/recipe/fixed_roles.h"

namespace undercroft {

inline constexpr int kFewestRows = 4;  // Or columns. On fewer, a path can hardly turn round.

constexpr int DivideUp(int a, int b) { return (a + b - 1) / b; }

struct Districts {
  std::vector<int> of_step;
  // The open cells in one winding line. Each district is a stretch of it, so the chain of districts
  // cannot enclose itself.
  std::vector<Point> chain;
  std::vector<int> starts;  // Into `chain`, with its size last.
  // For each step, the cell that it should be near. Empty where the ground has no spine, or where
  // there are districts enough to lead the path along it.
  std::vector<Point> guide;

  int count() const { return Count(starts) - 1; }
};

// The plots that the path and its branches want, spare ones included.
int SitesWanted(const RoomCounts& counts, const std::vector<FixedRole>& fixed);

// Readies the ground inside the landscape's outline for ChainDistricts: it is left in one piece,
// with a spine that follows the landscape's chain. Far more than `cells` are cut down to that many.
void SettleGround(const Landscape& landscape, int cells, bool square, Random& random,
                  Ground& ground);

// Leaves it in one piece again, with its spine whole, once some more cells have been taken.
void MendGround(Ground& ground);

// Along the ground's spine, which it may wind further, or else band by band. There must be an open
// cell for each step. A hundred plots will take `plot_percent` cells.
Districts ChainDistricts(const RoomCounts& counts, const std::vector<FixedRole>& fixed,
                         int plot_percent, Ground& ground, WorkMeter& meter);

}  // namespace undercroft
