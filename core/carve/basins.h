// Where water and chasms go in a room, before anything is known of its doors.
#pragma once

#include "core/base/random.h"
#include "core/carve/interior.h"
#include "core/recipe/architecture.h"

namespace undercroft {

// Tiles of the room's ground.
Mask DrawBasin(BasinPattern pattern, ShapeOutline outline, const Interior& room, Random& random);

}  // namespace undercroft
