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

std::vector<uint8_t> ChooseJunctions(const GridFrame& frame, const GridPlots& grid,
                                     Random& random) {
  std::vector<uint8_t> junctions(frame.chain.size());  // By the cell to their south-east.
  const auto plot = [&](int column, int row) {
    return grid.plot_of_cell[frame.IndexOf({column, row})];
  };
  for (int row = 1; row < frame.rows; ++row) {
    for (int column = 1; column < frame.columns; ++column) {
      uint8_t runs = 0;
      for (const int back : {0, 1}) {
        if (plot(column - 1, row - back) == plot(column, row - back)) runs |= kHorizontalRuns;
        if (plot(column - back, row - 1) == plot(column - back, row)) runs |= kVerticalRuns;
      }
      if (runs == 0) {
        const bool horizontal = (row + column) % 2 == 0 || random.Chance(kIrregularPercent);
        runs = horizontal ? kHorizontalRuns : kVerticalRuns;
      }
      junctions[frame.IndexOf({column, row})] = runs;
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
                                 bool vertical, Random& random) {
  std::vector<Border> borders(frame.chain.size());
  const int too_wide = frame.gutter - kMaxDoorDepth;
  const auto index = [&](int line, int along) {
    return frame.IndexOf(vertical ? Cell{line, along} : Cell{along, line});
  };
  const int length = vertical ? frame.rows : frame.columns;
  const uint8_t runs = vertical ? kVerticalRuns : kHorizontalRuns;
  for (int line = 1; line < (vertical ? frame.columns : frame.rows); ++line) {
    for (int start = 0, end = 0; start < length; start = end) {
      bool pinned = false;
      do {
        pinned = pinned || grid.plots[grid.plot_of_cell[index(line, end)]].pinned ||
                 grid.plots[grid.plot_of_cell[index(line - 1, end)]].pinned;
        ++end;
      } while (end < length && (junctions[index(line, end)] & runs) != 0);
      const int stray = random.Between(-frame.jitter, frame.jitter);
      const int shift = pinned ? 0 : stray;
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
  const int west = stray(plot.first.column == 0, true, floor.width);
  const int east =
      stray(plot.first.column + plot.columns == frame.columns, true, floor.width + west);
  const int north = stray(plot.first.row == 0, false, floor.height);
  const int south = stray(plot.first.row + plot.rows == frame.rows, false, floor.height + north);
  floor = {floor.x - west, floor.y - north, floor.width + west + east,
           floor.height + north + south};
}

}  // namespace

void PlaceFloors(const GridFrame& frame, const Needs& needs, Random& random, GridPlots& grid) {
  const std::vector<uint8_t> junctions = ChooseJunctions(frame, grid, random);
  const std::vector<Border> west =
      ShiftBorders(frame, grid, junctions, needs.door_percent, true, random);
  const std::vector<Border> north =
      ShiftBorders(frame, grid, junctions, needs.door_percent, false, random);
  const auto border = [&](const std::vector<Border>& borders, Cell cell) {
    const bool inside = cell.column < frame.columns && cell.row < frame.rows;
    return inside ? borders[frame.IndexOf(cell)] : Border();
  };
  for (Plot& plot : grid.plots) {
    const auto [column, row] = plot.first;
    const BoxSize size = frame.FloorOf({plot.columns, plot.rows});
    const int left = border(west, plot.first).after;
    const int top = border(north, plot.first).after;
    plot.floor = {frame.origin.x + column * frame.pitch.x + left,
                  frame.origin.y + row * frame.pitch.y + top,
                  size.width - left + border(west, {column + plot.columns, row}).before,
                  size.height - top + border(north, {column, row + plot.rows}).before};
    StickOut(frame, needs.largest, random, plot);
  }
}

}  // namespace undercroft
