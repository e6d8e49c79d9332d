// A room's site as its builder finds it: the ways in, and the space that is still free.
#pragma once

#include "absl/container/inlined_vector.h"
#include "core/carve/canvas.h"
#include "core/carve/claims.h"
#include "core/carve/mask.h"
#include "core/plan/plan.h"

namespace undercroft {

inline constexpr int kDoorwayDepth = 2;  // Rows in front of a door that stay clear.

constexpr bool IsLevel(Side side) { return side == Side::kEast || side == Side::kWest; }

// Whether the two rooms of such a link want to lie wall to wall.
constexpr bool IsClose(LinkKind kind) { return kind == LinkKind::kDoor || kind == LinkKind::kOpen; }

// The straight line along which a link comes up to a room.
struct RoomLane {
  LinkId link;
  LinkKind kind = LinkKind::kCorridor;
  Side side = Side::kNorth;
  int width = 1;
  Point end;  // Of the link's path: on the row next to the room.

  // `count` rows of the lane, running into the room from `depth` rows past its end.
  Rect Rows(int depth, int count) const {
    const Point first = end - Outward(side) * depth;
    const Rect span = Rect::Spanning(first, first - Outward(side) * (count - 1));
    const Rect brush = Brush(end, width);
    return IsLevel(side) ? Rect{span.x, brush.y, span.width, width}
                         : Rect{brush.x, span.y, width, span.height};
  }

  // Moves the end to the row just outside `rect`.
  void EndAt(const Rect& rect);
};

struct Lot {
  RoomId room;
  Point center;
  Bounds size;  // The role's.
  int floor_needed = 0;
  absl::InlinedVector<RoomLane, 6> lanes;  // The first is the way in from the entry.
  Rect core;   // The least that holds the centre and every lane with a tile to spare.
  Rect space;  // Holds the site's box, and is free.
  Mask taken;  // What the floor must not touch. The frame is the reach and a wall round it.

  // A shape fits if it may be as large as `min` and as small as `max`. The role's size is counted
  // in.
  Bounds shape_size;

  Rect reach() const { return taken.frame().Grown(-1); }
  bool IsFree(const Rect& rect) const {
    return reach().Contains(rect) && !taken.HasAny(rect.Grown(1));
  }
};

// Claims every room's box and every link's route, and copies the routes to the canvas.
void StakeOut(const Plan& plan, Claims& claims, Canvas& canvas);

// Gives up the room's claim on its box, and looks round.
Lot Survey(const Recipe& recipe, const Plan& plan, RoomId room, const Canvas& canvas,
           Claims& claims);

// Claims `rect` for the room, and moves the ends of its links' paths to those of its lanes.
void Settle(const Plan& plan, const Lot& lot, const Rect& rect, Claims& claims, Canvas& canvas);

// How many rows, from one end of a path, a room may take over and leave the rest a sound link.
int SpareRows(const Polyline& path, bool front, int width, int rows_to_keep);

// Whether `ground` has the floor that the room needs, on tiles that touch no corridor.
bool HasFloorNeeded(const Lot& lot, const Mask& ground);

}  // namespace undercroft
