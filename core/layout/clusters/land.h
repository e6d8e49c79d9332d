// The map while its clusters are being placed, and the ground on it that they may not have.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/bit_grid.h"
#include "core/base/geometry.h"
#include "core/layout/beds.h"

namespace undercroft {

// Tiles between a box and a bed: a bridge's gates need a bank to stand on.
inline constexpr int kBank = 2;
inline constexpr int kShoreDepth = 6;  // Tiles from a bed within which a box is drawn to it.

constexpr Rect Moved(const Rect& rect, Point by) {
  return {rect.x + by.x, rect.y + by.y, rect.width, rect.height};
}

struct Land {
  Land(Point size, const Rect& for_boxes)
      : map{0, 0, size.x, size.y}, frame(for_boxes), barred(size.x, size.y) {}

  Rect map;  // A side that is not `fixed` has plenty to spare, until the map is closed.
  bool fixed_width = false;
  bool fixed_height = false;
  Rect entry;                 // Its box, where its tile is set. It may reach past the frame.
  Rect frame;                 // Boxes stand within it.
  BitGrid barred;             // Tiles that no further box may have.
  std::vector<Rect> outside;  // What an outline leaves out.
  std::vector<Bed> beds;      // Of the features.
  std::vector<Rect> kept;     // The map must hold these, as it does the boxes.
  std::vector<Rect> shut;     // No corridor may cross these.

  // The tiles of `rect`, which must be on the map, that are not barred.
  int FreeIn(const Rect& rect) const;
  // How many columns from the west of `rect`, or rows from its north, hold `part` of `whole` of its
  // free tiles. It must be on the map too.
  int LinesHolding(const Rect& rect, bool columns, int64_t part, int64_t whole) const;
  // The hull of the barred tiles of `rect`; empty if it has none.
  Rect BarredIn(const Rect& rect) const;
  // `box`, moved along an axis just far enough `onward` to be off the barred tiles. Empty if that
  // takes it out of `within`.
  Rect SlidClear(Rect box, Point onward, const Rect& within) const;
};

}  // namespace undercroft
