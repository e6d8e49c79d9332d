// Doors, locks, secret doors and drops.
#pragma once

#include "core/base/random.h"
#include "core/carve/canvas.h"
#include "core/plan/plan.h"

namespace undercroft {

// Places the gates that the link must have. Each free end of a corridor has a `door_chance` percent
// chance of a plain door. The link is not open, and its path is final.
void PlaceGates(const Plan& plan, LinkId id, int door_chance, Random& random, Canvas& canvas);

}  // namespace undercroft
