// The first step of the grid layout: how many cells, how large, and whose district each is.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "core/base/geometry.h"
#include "core/base/random.h"
#include "core/layout/needs.h"
#include "core/layout/room_counts.h"
#include "core/recipe/fixed_roles.h"

namespace undercroft {

// A column and a row of the grid, as opposed to a tile.
struct Cell {
  int column = 0;
  int row = 0;
};

// Columns and rows.
struct CellSpan {
  int columns = 1;
  int rows = 1;

  int cells() const { return columns * rows; }
};

struct GridFrame {
  int width = 0;  // Of the map.
  int height = 0;
  int columns = 0;
  int rows = 0;
  Point origin;    // The first tile of the first cell.
  Point pitch;     // Tiles from one cell to the next.
  int gutter = 0;  // Tiles between two boxes.
  int jitter = 0;  // Tiles that a border may stray from its line.
  Point fringe;    // Tiles between the outermost cells and the map's border.
  int sites = 0;   // Merging cells must leave at least this many plots.

  std::vector<int> district_of_step;
  // The cells in one winding line. Each district is a stretch of it, so the chain of districts
  // cannot enclose itself.
  std::vector<Cell> chain;
  std::vector<int> district_starts;  // Into `chain`, with its size last.

  int district_count() const { return Count(district_starts) - 1; }
  int IndexOf(Cell cell) const { return cell.row * columns + cell.column; }
  // The floor of these cells, before their borders stray.
  BoxSize FloorOf(CellSpan span) const {
    return {span.columns * pitch.x - gutter, span.rows * pitch.y - gutter};
  }
  // The fewest cells that give this much floor.
  CellSpan CellsFor(BoxSize box) const {
    return {(box.width + gutter - 1) / pitch.x + 1, (box.height + gutter - 1) / pitch.y + 1};
  }
  // How many of its plots should be these.
  int CountOf(const LargePlots& plots) const {
    return (sites * plots.share + kWholeShare - 1) / kWholeShare;
  }
};

// The plots that the path and its branches want, spare ones included.
int SitesWanted(const RoomCounts& counts, const std::vector<FixedRole>& fixed);

// Sets the frame's chain and districts, given its columns and rows.
void ChainDistricts(const RoomCounts& counts, const std::vector<FixedRole>& fixed,
                    GridFrame& frame);

// Fails with INVALID_ARGUMENT where the rooms cannot fit the map, or the map would pass a limit.
absl::StatusOr<GridFrame> FrameGrid(const Recipe& recipe, const RoomCounts& counts,
                                    const Needs& needs, const std::vector<FixedRole>& fixed,
                                    Random& random);

}  // namespace undercroft
