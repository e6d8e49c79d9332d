// The outlines of built rooms.
#pragma once

#include "core/base/random.h"
#include "core/carve/interior.h"
#include "core/carve/room_space.h"
#include "core/recipe/architecture.h"

namespace undercroft {

// The ground is 4-connected and touches all four sides of the rectangle, which must be at least
// LeastSide across.
Interior DrawOutline(ShapeOutline outline, const Axes& axes, Point center, Random& random);

// Lets `decay` percent of the walls slump into the room, where that leaves it whole and as large.
void CrumbleWalls(int decay, const RoomSpace& space, Random& random, Mask& ground);

}  // namespace undercroft
