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
  Entrances entrances;  // The first is the one from the dungeon's entry.
  Rect min_rect;        // The least that holds the centre and every entrance with a tile to spare.
  Rect max_rect;        // Holds the site's box, and is free.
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

// Reserves `rect` for the room, and moves the ends of its links' paths to those of its entrances.
void ReserveRoom(const Plan& plan, const RoomSpace& space, const Rect& rect, BitGrid& reserved,
                 Canvas& canvas);

// Whether `ground` has the floor that the room needs, on tiles that touch no corridor.
bool HasFloorNeeded(const RoomSpace& space, const Mask& ground);

}  // namespace undercroft
