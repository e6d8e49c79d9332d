// A room's tiles while it is being drawn, and the axes that its design is laid out on.
#pragma once

#include <algorithm>

#include "core/carve/entrance.h"
#include "core/carve/mask.h"

namespace undercroft {

// A rectangle as seen by someone who looks down its length: `u` runs across it, and `v` from the
// near end to the far one.
struct Axes {
  Rect rect;
  Side facing = Side::kNorth;

  int across() const { return IsHorizontal(facing) ? rect.height : rect.width; }
  int along() const { return IsHorizontal(facing) ? rect.width : rect.height; }
  int least() const { return std::min(rect.width, rect.height); }

  Rect At(int u, int v, int breadth, int length) const {
    if (facing == Side::kNorth || facing == Side::kWest) v = along() - v - length;
    return IsHorizontal(facing) ? Rect{rect.x + v, rect.y + u, length, breadth}
                                : Rect{rect.x + u, rect.y + v, breadth, length};
  }
  // A band on the long axis that leaves `inset` tiles on each side.
  Rect Band(int inset, int v, int length) const {
    return At(inset, v, across() - 2 * inset, length);
  }
  Axes Turned() const { return {rect, IsHorizontal(facing) ? Side::kNorth : Side::kEast}; }
};

// Fills `breadth` tiles of row `v` from `u`, and their mirror image across the long axis.
inline void FillMirrored(const Axes& axes, int u, int v, int breadth, Mask& mask) {
  mask.Fill(axes.At(u, v, breadth, 1));
  mask.Fill(axes.At(axes.across() - u - breadth, v, breadth, 1));
}

// The inset from each side that leaves a band of about `wanted` tiles in the middle of `length`.
constexpr int InsetFor(int length, int wanted) { return std::max(0, (length - wanted) / 2); }

// Calls `visit(int)` with places along `length` tiles, at least `step` apart and `margin` from both
// ends, in a pattern that is the same from either end.
template <typename Visit>
void ForEachSpaced(int length, int margin, int step, Visit visit) {
  const int span = length - 2 * margin - 1;
  if (span < 0) return;
  int count = span / step + 1;
  if (count % 2 == 1 && length % 2 == 0) --count;  // There is no middle tile.
  const int first = margin + (span - (count - 1) * step) / 2;
  for (int i = 0; i < count; ++i) {
    visit(2 * i < count ? first + i * step : length - 1 - first - (count - 1 - i) * step);
  }
}

struct Interior {
  explicit Interior(const Rect& frame) : ground(frame), exposed(frame) {}

  Mask ground;   // Floor and water.
  Mask exposed;  // Ground that another room may come to touch, which is of no use to content.
  Axes body;     // The main space, without apses and niches, which decoration is laid out in.
  Point focus;
};

}  // namespace undercroft
