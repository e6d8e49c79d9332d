#include "core/layout/grid/floors.h"

#include <cstdint>
#include <vector>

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

// How far each cell's west border (`vertical`) or north border lies from its line.
std::vector<int> ShiftBorders(const GridFrame& frame, const GridPlots& grid,
                              const std::vector<uint8_t>& junctions, bool vertical,
                              Random& random) {
  std::vector<int> shifts(frame.chain.size());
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
      const int shift = random.Between(-frame.jitter, frame.jitter);
      for (int along = start; along < end; ++along) shifts[index(line, along)] = pinned ? 0 : shift;
    }
  }
  return shifts;
}

// Moves a plot's sides that are on the edge of the grid out into the fringe, or a little inward.
void StickOut(const GridFrame& frame, Random& random, Plot& plot) {
  const auto stray = [&](bool on_edge, int fringe, int length) {
    if (!on_edge) return 0;
    const bool may_shrink =
        !plot.pinned && length >= frame.pitch.y - frame.gutter && plot.cells() == 1;
    return random.Between(may_shrink ? -frame.jitter : 0, FarthestInto(fringe));
  };
  Rect& floor = plot.floor;
  const int west = stray(plot.first.column == 0, frame.fringe.x, floor.width);
  const int east =
      stray(plot.first.column + plot.columns == frame.columns, frame.fringe.x, floor.width + west);
  const int north = stray(plot.first.row == 0, frame.fringe.y, floor.height);
  const int south =
      stray(plot.first.row + plot.rows == frame.rows, frame.fringe.y, floor.height + north);
  floor = {floor.x - west, floor.y - north, floor.width + west + east,
           floor.height + north + south};
}

}  // namespace

void PlaceFloors(const GridFrame& frame, Random& random, GridPlots& grid) {
  const std::vector<uint8_t> junctions = ChooseJunctions(frame, grid, random);
  const std::vector<int> west = ShiftBorders(frame, grid, junctions, true, random);
  const std::vector<int> north = ShiftBorders(frame, grid, junctions, false, random);
  const auto x_of = [&](int column, int row) {
    const int shift = column < frame.columns ? west[frame.IndexOf({column, row})] : 0;
    return frame.origin.x + column * frame.pitch.x + shift;
  };
  const auto y_of = [&](int column, int row) {
    const int shift = row < frame.rows ? north[frame.IndexOf({column, row})] : 0;
    return frame.origin.y + row * frame.pitch.y + shift;
  };
  for (Plot& plot : grid.plots) {
    const auto [column, row] = plot.first;
    const Point corner = {x_of(column, row), y_of(column, row)};
    plot.floor = {corner.x, corner.y, x_of(column + plot.columns, row) - corner.x - frame.gutter,
                  y_of(column, row + plot.rows) - corner.y - frame.gutter};
    StickOut(frame, random, plot);
  }
}

}  // namespace undercroft
