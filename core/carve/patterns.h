// Where pillars, water and chasms go in a room, before anything is known of its doors.
#pragma once

#include "core/base/random.h"
#include "core/carve/interior.h"
#include "core/recipe/architecture.h"

namespace undercroft {

// Tiles of the room's ground.
Mask DrawBasin(BasinPattern pattern, ShapeOutline outline, const Interior& room, Random& random);

// Tiles of the room's ground. No pillar or tomb touches another, a wall or a chasm, even
// diagonally, so none can cut a room in two.
Mask DrawPillars(PillarPattern pattern, const Interior& room, Random& random);

// The inset from each side that leaves a band of about `wanted` tiles in the middle of `length`.
constexpr int InsetFor(int length, int wanted) { return std::max(0, (length - wanted) / 2); }

}  // namespace undercroft
