// Pushes overlapping rectangles apart: first rooms, then whole clusters.
#pragma once

#include "absl/types/span.h"
#include "core/base/geometry.h"

namespace undercroft {

// Two rectangles, by index, whose Gap must be at least `gap`.
struct Clearance {
  int a = 0;
  int b = 0;
  int gap = 0;
};

// How many tiles `a` and `b` would have to part by, along each axis, to be `gap` apart on it.
Point Overlap(const Rect& a, const Rect& b, int gap);

// `box` moved as little as puts it inside `bounds`, which must be large enough.
Rect MovedInside(Rect box, const Rect& bounds);

// Parts each pair that is too close along the axis where that takes least, for up to `rounds`
// rounds, keeping every box inside `bounds`. Boxes that are jammed still overlap afterwards.
void PushApart(absl::Span<Rect> boxes, absl::Span<const Clearance> clearances, const Rect& bounds,
               int rounds);

}  // namespace undercroft
