// How large the grid's cells are, and how many plots a map then holds.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/layout/grid/frame.h"

namespace undercroft {

inline constexpr int kCellsPerHundredSites = 140;  // Once some cells have merged into larger plots.

// What the landscape takes of a map.
struct Loss {
  int tiles = 0;           // Of its width, and of its height.
  int open_percent = 100;  // Of the cells on the rest, which are left for rooms.
};

struct Capacity {
  CellSpan grid;       // As large as the map allows.
  CellSpan landmarks;  // The most that a fixed role's plot takes each way.
  // What plots take beyond one cell each: the fixed roles', and the large ones that are wished for.
  int fixed_cells = 0;
  int wished_cells = 0;
  int open_percent = 100;

  bool holds_landmarks() const {
    return landmarks.columns <= grid.columns && landmarks.rows <= grid.rows;
  }
  int plots() const {
    const int open = static_cast<int>(int64_t{grid.cells()} * open_percent / 100);
    return holds_landmarks() ? std::max(0, open - fixed_cells) : 0;
  }
  // No search can be counted on to use quite every plot.
  int usable_plots() const { return plots() - plots() / 8; }
};

// Sets the frame's pitch, gutter and jitter, given its `sites`. The cell is the one that the recipe
// and its roles ask for, or larger to fill a roomy map, or smaller to fit a tight one.
Capacity ChooseCell(const Recipe& recipe, const RoomCounts& counts, const Needs& needs,
                    const std::vector<FixedRole>& fixed, Loss loss, GridFrame& frame);

}  // namespace undercroft
