// The first step of the grid layout: how many cells, how large, which of them rooms may stand on,
// and whose district each is.
#pragma once

#include <algorithm>
#include <vector>

#include "absl/status/statusor.h"
#include "core/base/geometry.h"
#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/layout/grid/districts.h"
#include "core/layout/grid/ground.h"
#include "core/layout/needs.h"
#include "core/layout/room_counts.h"
#include "core/recipe/fixed_roles.h"

namespace undercroft {

// Columns and rows.
struct CellSpan {
  int columns = 1;
  int rows = 1;

  int cells() const { return columns * rows; }
};

// Described as if it ran from north to south.
struct River {
  FeatureId feature;
  int width = 0;
  bool across = false;  // It runs from west to east, so columns and rows change places.
  // At the top of each row, and the bottom of the last: the first column east of it. Where two in
  // a row differ, it bends through the cell between them.
  std::vector<int> borders;

  int rows() const { return Count(borders) - 1; }
  int LastBefore(int row) const { return std::min(borders[row], borders[row + 1]) - 1; }
  int FirstBeyond(int row) const { return std::max(borders[row], borders[row + 1]); }
};

struct GridFrame {
  int width = 0;  // Of the map.
  int height = 0;
  Point origin;    // The first tile of the first cell.
  Point pitch;     // Tiles from one cell to the next.
  int gutter = 0;  // Tiles between two boxes.
  int jitter = 0;  // Tiles that a border may stray from its line.
  Point fringe;    // Tiles that are free round the outermost cells.
  int sites = 0;   // Merging cells must leave at least this many plots.
  const Outline* outline = nullptr;

  Ground ground;
  Districts districts;
  std::vector<River> rivers;
  std::vector<Point> shifts;  // For each cell, the tiles by which rivers have moved it.
  Point widened;              // The most of those.

  // The floor of these cells, before their borders stray.
  BoxSize FloorOf(CellSpan span) const {
    return {span.columns * pitch.x - gutter, span.rows * pitch.y - gutter};
  }
  // The same for one cell, where it lies on the map.
  Rect RectOf(Point cell) const {
    const Point first = origin + shifts[ground.IndexOf(cell)];
    return {first.x + cell.x * pitch.x, first.y + cell.y * pitch.y, pitch.x - gutter,
            pitch.y - gutter};
  }
  bool InOutline(const Rect& rect) const {
    return outline == nullptr || outline->Holds(rect, {width, height});
  }
  // The fewest cells that give this much floor.
  CellSpan CellsFor(BoxSize box) const {
    return {(box.width + gutter - 1) / pitch.x + 1, (box.height + gutter - 1) / pitch.y + 1};
  }
  // Several times as large as all the ordinary plots together.
  bool IsGiant(CellSpan span) const { return span.cells() > 4 * sites; }
  // How many of its plots should be these.
  int CountOf(const LargePlots& plots) const {
    // So many giants would pass the limit on tiles.
    constexpr int kPlotsPerGiant = 2;
    const int whole = kWholeShare * (IsGiant(CellsFor(plots.box)) ? kPlotsPerGiant : 1);
    return (sites * plots.share + whole - 1) / whole;
  }
};

// Fails with INVALID_ARGUMENT where the rooms cannot fit the map, or the map would pass a limit.
absl::StatusOr<GridFrame> FrameGrid(const Recipe& recipe, const RoomCounts& counts,
                                    const Needs& needs, const std::vector<FixedRole>& fixed,
                                    Random& random, WorkMeter& meter);

}  // namespace undercroft
