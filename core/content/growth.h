// Grass, moss, rubble and the like.
#pragma once

#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/carve/canvas.h"
#include "core/plan/plan.h"

namespace undercroft {

// Spreads each growth of the recipe in patches over floor that has no terrain, through doors and
// along corridors. It changes no glyph, and leaves prefabs as they were drawn. No patch enters a
// secret link, so none stops short at a wall or goes on behind it.
void AddGrowth(const Recipe& recipe, const Plan& plan, const Seed& seed, Canvas& canvas,
               WorkMeter& meter);

}  // namespace undercroft
