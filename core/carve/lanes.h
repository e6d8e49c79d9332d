// The ways across a room that a body more than one tile wide needs: from each entrance straight in
// until it is level with the centre, and then sideways to the centre.
#pragma once

#include "core/carve/mask.h"
#include "core/carve/room_space.h"

namespace undercroft {

// Each is `space.body` tiles wide, as far as the room's rectangle is.
struct Lane {
  Rect approach;  // From the rectangle's edge.
  Rect crossing;  // From the end of the approach to the centre.
};
Lane LaneOf(const RoomSpace& space, const Rect& rect, const Entrance& entrance);

// Makes every lane ground, but for the rock outside the room that its link can cross.
void OpenLanes(const RoomSpace& space, const Rect& rect, Mask& ground);

// Adds every lane to `mask`.
void FillLanes(const RoomSpace& space, const Rect& rect, Mask& mask);

}  // namespace undercroft
