// Chasms, water and pillars.
#pragma once

#include "core/base/random.h"
#include "core/carve/interior.h"
#include "core/carve/room_space.h"
#include "core/recipe/architecture.h"

namespace undercroft {

inline bool IsDecorated(const Shape& shape) {
  return shape.pillars != PillarPattern::kNone || shape.water != BasinPattern::kNone ||
         shape.chasm != BasinPattern::kNone || shape.terrain.floor.valid();
}

// Paints the shape's decoration and terrain over a room whose ground is already on the canvas, and
// takes what blocks out of that ground. The tiles of `keep`, which hold the centre and the
// doorways, stay walkable and connected. A chasm that would cut them apart, take floor that is
// needed, or lie before a secret door, becomes water; water and pillars that would take such floor
// are left out. `decay` percent of the pillars have fallen.
void Decorate(const Shape& shape, const RoomSpace& space, const Mask& keep, int decay,
              Random& random, Interior& room, Canvas& canvas);

}  // namespace undercroft
