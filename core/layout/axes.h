// Lets the layouts work out a case along x, and use it along y too.
#pragma once

#include "core/base/bounds.h"
#include "core/base/geometry.h"

namespace undercroft {

// With x and y swapped, if `swap` is set.
constexpr Point TransposedIf(bool swap, Point at) { return swap ? Point{at.y, at.x} : at; }
constexpr Rect TransposedIf(bool swap, const Rect& rect) {
  return swap ? Rect{rect.y, rect.x, rect.height, rect.width} : rect;
}

// Where the middle of a corridor `width` tiles across may lie among the `size` rows or columns from
// `start`, so that it stays a tile short of both ends.
constexpr Bounds CorridorMiddles(int start, int size, int width) {
  return {start + 1 + (width - 1) / 2, start + size - 2 - width / 2};
}

}  // namespace undercroft
