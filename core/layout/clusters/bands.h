// Cuts a rectangle into a cell for each cluster of a chain. The cells lie in bands that run to and
// fro along x, so that every cluster faces the next and the chain cannot enclose itself.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/base/bounds.h"
#include "core/base/geometry.h"

namespace undercroft {

// What a cluster asks of its cell, in tiles.
struct CellNeed {
  int64_t area = 0;
  int least = 0;             // Of either side.
  int crossable = kEndless;  // The longest cell that its stretch of the path can cross.
};

struct BandedCells {
  int length = 0;   // Along the bands.
  int breadth = 0;  // Across them.
  std::vector<Rect> cells;
};

// `length` and `breadth` are what the map allows, where it sets them; the result passes them if the
// cells' least sides do. `aspect_percent` is the length that is wanted, as a percent of the
// breadth.
BandedCells CutBands(const std::vector<CellNeed>& needs, std::optional<int> length,
                     std::optional<int> breadth, int aspect_percent);

}  // namespace undercroft
