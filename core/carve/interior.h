// A room's tiles while it is being drawn, and the axes that its design is laid out on.
#pragma once

#include "core/carve/canvas.h"
#include "core/carve/lot.h"
#include "core/carve/mask.h"

namespace undercroft {

// A rectangle as seen by someone who looks down its length: `u` runs across it, and `v` from the
// near end to the far one.
struct Axes {
  Rect rect;
  Side facing = Side::kNorth;

  int across() const { return IsLevel(facing) ? rect.height : rect.width; }
  int along() const { return IsLevel(facing) ? rect.width : rect.height; }
  int least() const { return std::min(rect.width, rect.height); }

  Rect At(int u, int v, int breadth, int length) const {
    if (facing == Side::kNorth || facing == Side::kWest) v = along() - v - length;
    return IsLevel(facing) ? Rect{rect.x + v, rect.y + u, length, breadth}
                           : Rect{rect.x + u, rect.y + v, breadth, length};
  }
  // A band on the long axis that leaves `inset` tiles on each side.
  Rect Band(int inset, int v, int length) const {
    return At(inset, v, across() - 2 * inset, length);
  }
  Axes Turned() const { return {rect, IsLevel(facing) ? Side::kNorth : Side::kEast}; }
};

struct Interior {
  explicit Interior(const Rect& frame) : ground(frame), exposed(frame) {}

  Mask ground;   // Floor and water.
  Mask exposed;  // Ground that another room may come to touch, which is of no use to content.
  Axes body;     // The main space, without apses and niches, which decoration is laid out in.
  Point focus;
};

// Masks are painted this many tiles at a time, so the canvas needs as many to spare at its end.
inline constexpr int kPaintStride = 8;

// Makes the tiles of `mask` this glyph, owned by `owner`.
void Paint(const Mask& mask, char glyph, OwnerId owner, Canvas& canvas);
void Paint(const Rect& rect, char glyph, OwnerId owner, Canvas& canvas);

// Joins each lane to `ground`, which lies within `rect` and has a tile in every lane. A lane's link
// comes right up to the ground where it would touch nothing else; otherwise the room goes out to
// meet it.
void JoinLanes(const Rect& rect, Lot& lot, Mask& ground);

}  // namespace undercroft
