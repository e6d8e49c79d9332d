// The line along a link, and the tiles that it covers at a width.
#pragma once

#include <cstdlib>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "core/base/geometry.h"

namespace undercroft {

using Polyline = absl::InlinedVector<Point, 4>;

// The most bends of over 45 degrees within `window` tiles along `line`. A segment's length is the
// larger of its dx and dy.
int MostBends(absl::Span<const Point> line, int window);

// The square that a corridor `width` tiles across covers at `at`. Even widths lean right and down.
constexpr Rect Brush(Point at, int width) {
  return {at.x - (width - 1) / 2, at.y - (width - 1) / 2, width, width};
}

// Calls `visit(Rect)` with rectangles that together cover the segment, 4-connected.
template <typename Visit>
void ForEachSegmentRect(Point from, Point to, int width, Visit visit) {
  if (from.x == to.x || from.y == to.y) {
    visit(Hull(Brush(from, width), Brush(to, width)));
    return;
  }
  const Point along = to - from;
  const Point step = Sign(along);
  visit(Brush(from, width));
  for (Point at = from; at != to;) {
    const Point across = {at.x + step.x, at.y};
    const Point down = {at.x, at.y + step.y};
    const int64_t lead =
        std::abs(Cross(down - from, along)) - std::abs(Cross(across - from, along));
    // A tie takes the upper tile, so a segment covers the same tiles from either end.
    at = lead > 0 || (lead == 0 && step.y > 0) ? across : down;
    visit(Brush(at, width));
  }
}

// `rect` without what lies behind `end`, for a line that leaves `end` in the axis direction
// `onward`.
constexpr Rect CutFlat(const Rect& rect, Point end, Point onward) {
  constexpr int kFar = 1 << 20;
  Rect ahead = {-kFar, -kFar, 2 * kFar, 2 * kFar};
  if (onward.x != 0) ahead = {onward.x > 0 ? end.x : end.x + 1 - kFar, -kFar, kFar, 2 * kFar};
  if (onward.y != 0) ahead = {-kFar, onward.y > 0 ? end.y : end.y + 1 - kFar, 2 * kFar, kFar};
  return Intersection(rect, ahead);
}

// Calls `visit(Rect)` with rectangles that together cover a corridor along `line`, cut flat at both
// end points. The line has at least two points, and its first and last segments are horizontal or
// vertical.
template <typename Visit>
void ForEachCorridorRect(absl::Span<const Point> line, int width, Visit visit) {
  const size_t last = line.size() - 1;
  for (size_t i = 0; i < last; ++i) {
    ForEachSegmentRect(line[i], line[i + 1], width, [&](Rect rect) {
      if (i == 0) rect = CutFlat(rect, line[0], Sign(line[1] - line[0]));
      if (i + 1 == last) rect = CutFlat(rect, line[last], Sign(line[i] - line[last]));
      visit(rect);
    });
  }
}

}  // namespace undercroft
