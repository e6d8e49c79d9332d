// The figures that `map.chain` names, drawn in cells.
#pragma once

#include <vector>

#include "core/base/random.h"
#include "core/layout/grid/ground.h"
#include "core/recipe/layout.h"

namespace undercroft {

// The percent of a set map's cells to count on for rooms, if the outline or the figure is to show.
int OpenPercent(const Outline* outline, Chain chain);

struct FigureWish {
  Chain chain = Chain::kRing;  // Any but the winding one.
  bool square = false;         // With straight lines and right angles.
  int cells = 0;
  Point least;  // Columns and rows.
  Point most;
  int reserve = 0;  // Of the cells. They thicken the figure, and make it no longer.
};

// Ground of about that many open cells in the shape of the figure, with the lakes dug in it.
Ground GroundOfFigure(const FigureWish& wish, std::vector<LakeCells> lakes, Random& random);

// Gives ground that has its shape already a spine that follows the figure, as far as it can.
void StretchFigure(Chain chain, bool square, Random& random, Ground& ground);

}  // namespace undercroft
