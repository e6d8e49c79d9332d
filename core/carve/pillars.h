// Where pillars go in a room, before anything is known of its doors.
#pragma once

#include "core/base/random.h"
#include "core/carve/interior.h"
#include "core/recipe/architecture.h"

namespace undercroft {

// Tiles of the room's ground. No pillar or tomb touches another, a wall or a chasm, even
// diagonally, so none can cut a room in two.
Mask DrawPillars(PillarPattern pattern, const Interior& room, Random& random);

}  // namespace undercroft
