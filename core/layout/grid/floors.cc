#include "core/layout/grid/floors.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/layout/fit.h"

namespace undercroft {
namespace {

// Where four cells meet, one line runs through and the other is broken, so that its two halves can
// be shifted apart. Both run through where a plot's side needs it.
constexpr uint8_t kHorizontalRuns = 1;
constexpr uint8_t kVerticalRuns = 2;
// Junctions alternate like a chessboard, which keeps every line short. This percent of the vertical
// ones run horizontally instead, so that the pattern does not show.
constexpr int kIrregularPercent = 15;

// Plots take up to two thirds of the fringe, and leave the rest for their rooms to spread into.
int FarthestInto(int fringe) { return fringe * 2 / 3; }

bool KeepsToLattice(int regularity, Random& random) {
  return regularity > 0 && random.Chance(regularity);
}

std::vector<uint8_t> ChooseJunctions(const GridFrame& frame, const GridPlots& grid,
                                     Random& random) {
  std::vector<uint8_t> junctions(frame.ground.uses.size());  // By the cell to their south-east.
  const auto plot = [&](int column, int row) {
    return grid.plot_of_cell[frame.ground.IndexOf({column, row})];
  };
  for (int row = 1; row < frame.ground.rows; ++row) {
    for (int column = 1; column < frame.ground.columns; ++column) {
      uint8_t runs = 0;
      for (const int back : {0, 1}) {
        if (plot(column - 1, row - back) == plot(column, row - back)) runs |= kHorizontalRuns;
        if (plot(column - back, row - 1) == plot(column - back, row)) runs |= kVerticalRuns;
      }
      if (runs == 0) {
        const bool horizontal = (row + column) % 2 == 0 || random.Chance(kIrregularPercent);
        runs = horizontal ? kHorizontalRuns : kVerticalRuns;
      }
      junctions[frame.ground.IndexOf({column, row})] = runs;
    }
  }
  return junctions;
}

// Where a gutter lies: how far each of its two edges is from its place on the lattice.
struct Border {
  int before = 0;
  int after = 0;
};

// Each cell's west border (`vertical`) or north border.
std::vector<Border> ShiftBorders(const GridFrame& frame, const GridPlots& grid,
                                 const std::vector<uint8_t>& junctions, int door_percent,
                                 int regularity, bool vertical, Random& random) {
  std::vector<Border> borders(frame.ground.uses.size());
  const int too_wide = frame.gutter - kMaxDoorDepth;
  const auto index = [&](int line, int along) {
    return frame.ground.IndexOf(vertical ? Point{line, along} : Point{along, line});
  };
  const auto is_pinned = [&](int line, int along) {
    const SiteId id = grid.plot_of_cell[index(line, along)];
    return id.valid() && grid.plots[id].pinned;
  };
  const int length = vertical ? frame.ground.rows : frame.ground.columns;
  const uint8_t runs = vertical ? kVerticalRuns : kHorizontalRuns;
  for (int line = 1; line < (vertical ? frame.ground.columns : frame.ground.rows); ++line) {
    for (int start = 0, end = 0; start < length; start = end) {
      bool pinned = false;
      do {
        pinned = pinned || is_pinned(line, end) || is_pinned(line - 1, end);
        ++end;
      } while (end < length && (junctions[index(line, end)] & runs) != 0);
      const int stray = random.Between(-frame.jitter, frame.jitter);
      const int shift = pinned || KeepsToLattice(regularity, random) ? 0 : stray;
      const int closed = too_wide > 0 && random.Chance(door_percent) ? too_wide : 0;
      for (int along = start; along < end; ++along) {
        borders[index(line, along)] = {shift + closed / 2, shift - (closed + 1) / 2};
      }
    }
  }
  return borders;
}

// Moves a plot's sides that are on the edge of the grid out into the fringe, or a little inward.
void StickOut(const GridFrame& frame, BoxSize largest, Random& random, Plot& plot) {
  const BoxSize cell = frame.FloorOf({});
  const auto stray = [&](bool on_edge, bool horizontal, int length) {
    if (!on_edge) return 0;
    const bool may_shrink =
        !plot.pinned && length >= (horizontal ? cell.width : cell.height) && plot.cells() == 1;
    const int most = std::clamp((horizontal ? largest.width : largest.height) - length, 0,
                                FarthestInto(horizontal ? frame.fringe.x : frame.fringe.y));
    return random.Between(may_shrink ? -frame.jitter : 0, most);
  };
  Rect& floor = plot.floor;
  const int west = stray(plot.first.x == 0, true, floor.width);
  const int east =
      stray(plot.first.x + plot.columns == frame.ground.columns, true, floor.width + west);
  const int north = stray(plot.first.y == 0, false, floor.height);
  const int south =
      stray(plot.first.y + plot.rows == frame.ground.rows, false, floor.height + north);
  const Rect moved = {floor.x - west, floor.y - north, floor.width + west + east,
                      floor.height + north + south};
  if (frame.InOutline(moved)) floor = moved;
}

}  // namespace

void PlaceFloors(const GridFrame& frame, const Needs& needs, int regularity, Random& random,
                 GridPlots& grid) {
  const std::vector<uint8_t> junctions = ChooseJunctions(frame, grid, random);
  const std::vector<Border> west =
      ShiftBorders(frame, grid, junctions, needs.door_percent, regularity, true, random);
  const std::vector<Border> north =
      ShiftBorders(frame, grid, junctions, needs.door_percent, regularity, false, random);
  const auto border = [&](const std::vector<Border>& borders, Point cell) {
    const bool inside = cell.x < frame.ground.columns && cell.y < frame.ground.rows;
    return inside ? borders[frame.ground.IndexOf(cell)] : Border();
  };
  for (Plot& plot : grid.plots) {
    const auto [column, row] = plot.first;
    const BoxSize size = frame.FloorOf({plot.columns, plot.rows});
    const int left = border(west, plot.first).after;
    const int top = border(north, plot.first).after;
    plot.floor = {frame.RectOf(plot.first).x + left, frame.RectOf(plot.first).y + top,
                  size.width - left + border(west, {column + plot.columns, row}).before,
                  size.height - top + border(north, {column, row + plot.rows}).before};
    if (!KeepsToLattice(regularity, random)) StickOut(frame, needs.largest, random, plot);
  }
}

}  // namespace undercroft
