// Pushes overlapping rectangles apart: first rooms, then whole clusters.
#pragma once

#include <algorithm>
#include <array>

#include "absl/types/span.h"
#include "core/base/bit_grid.h"
#include "core/base/geometry.h"
#include "core/base/work_meter.h"
#include "core/recipe/architecture.h"

namespace undercroft {

struct Axis {
  int Rect::* start;
  int Rect::* size;
  int BoxSize::* side;
};
inline constexpr std::array<Axis, 2> kAxes = {
    {{&Rect::x, &Rect::width, &BoxSize::width}, {&Rect::y, &Rect::height, &BoxSize::height}}};

// Two rectangles, by index, whose Gap must be at least `gap`.
struct Clearance {
  int a = 0;
  int b = 0;
  int gap = 0;
};

// The area of a box with the gap on two of its sides.
constexpr int AreaWithGap(const Rect& box, int gap) {
  return (box.width + gap) * (box.height + gap);
}

// How many tiles `a` and `b` would have to part by, along each axis, to be `gap` apart on it.
constexpr Point Overlap(const Rect& a, const Rect& b, int gap) {
  return {gap + std::min(a.right() - b.x, b.right() - a.x),
          gap + std::min(a.bottom() - b.y, b.bottom() - a.y)};
}

// `box` moved as little as puts it inside `bounds`, which must be large enough.
constexpr Rect MovedInside(Rect box, const Rect& bounds) {
  box.x = std::clamp(box.x, bounds.x, bounds.right() - box.width);
  box.y = std::clamp(box.y, bounds.y, bounds.bottom() - box.height);
  return box;
}

// Parts each pair that is too close along the axis where that takes least, for up to `rounds`
// rounds, keeping every box inside `bounds`. Boxes that are jammed still overlap afterwards.
void PushApart(absl::Span<Rect> boxes, absl::Span<const Clearance> clearances, const Rect& bounds,
               int rounds, WorkMeter& meter);

// Cuts two boxes that are too close until they are `gap` apart, leaving no side under its box's
// least. Returns false, changing nothing, if it cannot.
bool CutApart(Rect& a, BoxSize a_least, Rect& b, BoxSize b_least, int gap);

// Free tiles at the two ends of a box.
struct FreeEnds {
  int before = 0;
  int after = 0;
};

// How far boxes[index] could grow along `axis` within `bounds`, and stay `gap` from the other
// boxes and off the `barred` tiles, as it is now. Empty boxes do not count.
FreeEnds FreeEndsOf(absl::Span<const Rect> boxes, int index, Axis axis, const Rect& bounds, int gap,
                    const BitGrid& barred);

}  // namespace undercroft
