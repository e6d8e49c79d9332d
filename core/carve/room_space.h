// What a room has to be drawn in: its entrances, and the space that is still free.
#pragma once

#include "core/base/bit_grid.h"
#include "core/carve/canvas.h"
#include "core/carve/entrance.h"
#include "core/carve/mask.h"
#include "core/plan/plan.h"

namespace undercroft {

struct RoomSpace {
  RoomId room;
  Point center;
  Bounds width;  // The role's.
  Bounds height;
  int floor_needed = 0;
  int body = 1;         // Tiles across the widest body that must get from door to door.
  Entrances entrances;  // The first is the one from the dungeon's entry.
  Sockets sockets;      // The same, as the planner saw them.
  Rect min_rect;        // See LeastRect.
  Rect box;             // The site's.
  Rect max_rect;        // Is free, and holds as much of the box as a shape can use.
  Mask occupied;  // What the floor must not touch. The frame is the reach and a wall round it.

  // A shape fits if it may be as large as `min` and as small as `max`. Allows for the role's.
  Bounds shape_size;

  Rect reach() const { return occupied.frame().Grown(-1); }
  bool IsFree(const Rect& rect) const {
    return reach().Contains(rect) && !occupied.HasAny(rect.Grown(1));
  }
};

// `reserved` holds the tiles that are spoken for. A room keeps a wall between itself and them.

// Reserves every room's box and every link's route, and copies the routes to the canvas.
void ReserveBoxesAndRoutes(const Plan& plan, BitGrid& reserved, Canvas& canvas);

// Frees the room's box, and measures the free space round it.
RoomSpace FindRoomSpace(const Recipe& recipe, const Plan& plan, RoomId room, const Canvas& canvas,
                        BitGrid& reserved);

// Moves the ends of the room's links to those of its entrances, reserves what they gain, and digs
// their necks. The room's ground is on the canvas, if any has a neck.
void BringUpLinks(const Plan& plan, const RoomSpace& space, BitGrid& reserved, Canvas& canvas);

// Keeps a shape from spreading past `rect`, but to reach its links.
void KeepWithin(const Rect& rect, RoomSpace& space);

// Whether `ground` has the floor that the room needs and `spare` more, on tiles that touch no link.
bool HasFloorNeeded(const RoomSpace& space, const Mask& ground, int spare = 0);

}  // namespace undercroft
