// The `rooms` pass: floor tiles for every room of a plan.
#pragma once

#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/carve/canvas.h"
#include "core/plan/plan.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// Draws shapes, prefabs and super-rooms, and brings each link's path up to its rooms. It cannot
// fail on a plan that keeps to RoleFits, FloorCapacity and RoleMerges. Every room has at least
// `floor_needed` tiles of ground that touch no corridor. If `meter` is cancelled, the canvas is
// unfinished and must be thrown away.
Canvas CarveRooms(const Recipe& recipe, const Plan& plan, const Seed& seed, WorkMeter& meter);

}  // namespace undercroft
