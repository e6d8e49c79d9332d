// Sets the cells of a chain of clusters out in a figure: a ring, a spiral, a star or a gallery.
#pragma once

#include <optional>
#include <vector>

#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/layout/clusters/bands.h"
#include "core/recipe/layout.h"

namespace undercroft {

// A star's hub and its arms. Only the first and the last arm can be longer than one cell, since the
// path does not come back along them.
inline constexpr int kMostCellsInStar = 7;
inline constexpr int kMostCellsInGallery = 8;  // A longer one is made of bands.

// Each cell meets the one before it, or nearly, and the figure is no broader than it is long. The
// middle of a ring is at least `hole` tiles across. Returns nothing if the chain has walled itself
// in.
std::optional<BandedCells> CutFigure(Chain chain, const std::vector<CellNeed>& needs, int hole,
                                     Random& random, WorkMeter& meter);

}  // namespace undercroft
