// How large the grid's cells are, and how many plots a map then holds.
#pragma once

#include <algorithm>
#include <vector>

#include "core/layout/grid/frame.h"

namespace undercroft {

inline constexpr int kCellsPerHundredSites = 140;  // Once some cells have merged into larger plots.
inline constexpr int kFewestRows = 4;  // Or columns. On fewer, a path can hardly turn round.

struct Capacity {
  CellSpan grid;       // As large as the map allows.
  CellSpan landmarks;  // The most that a fixed role's plot takes each way.
  // What plots take beyond one cell each: the fixed roles', and the large ones that are wished for.
  int fixed_cells = 0;
  int wished_cells = 0;

  int plots() const {
    const bool holds_landmarks = landmarks.columns <= grid.columns && landmarks.rows <= grid.rows;
    return holds_landmarks ? std::max(0, grid.cells() - fixed_cells) : 0;
  }
  // No search can be counted on to use quite every plot.
  int usable_plots() const { return plots() - plots() / 8; }
};

// Sets the frame's pitch, gutter and jitter, given its `sites`. The cell is the one that the recipe
// and its roles ask for, or larger to fill a roomy map, or smaller to fit a tight one.
Capacity ChooseCell(const Recipe& recipe, const RoomCounts& counts, const Needs& needs,
                    const std::vector<FixedRole>& fixed, GridFrame& frame);

}  // namespace undercroft
