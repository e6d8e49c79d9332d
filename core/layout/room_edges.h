// Geometry that the planner's and the carver's views of a room share.
#pragma once

#include "core/base/geometry.h"
#include "core/base/polyline.h"

namespace undercroft {

constexpr bool IsHorizontal(Side side) { return side == Side::kEast || side == Side::kWest; }

// The tile in line with `at` that is just outside one side of `rect`.
constexpr Point JustOutside(const Rect& rect, Side side, Point at) {
  if (side == Side::kNorth) at.y = rect.y - 1;
  if (side == Side::kEast) at.x = rect.right();
  if (side == Side::kSouth) at.y = rect.bottom();
  if (side == Side::kWest) at.x = rect.x - 1;
  return at;
}

// The row at `at` of a link that comes up to a room's `side`.
constexpr Rect RowAt(Point at, Side side, int width) {
  const Rect brush = Brush(at, width);
  return IsHorizontal(side) ? Rect{at.x, brush.y, 1, width} : Rect{brush.x, at.y, width, 1};
}

// Takes the line on to `to`, with no point in the middle of a straight stretch.
inline void Extend(Polyline& line, Point to) {
  if (!line.empty() && line.back() == to) return;
  if (line.size() >= 2 && Cross(line.back() - line[line.size() - 2], to - line.back()) == 0) {
    line.pop_back();
  }
  line.push_back(to);
}

}  // namespace undercroft
