// The `corridors` pass: corridor tiles and gates.
#pragma once

#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/carve/canvas.h"
#include "core/plan/plan.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// Digs every link that is not open along the path that `rooms` left for it, roughens it as far as
// space and the `turns` rules allow, and places its gates. It cannot fail. If `meter` is cancelled,
// the canvas is unfinished and must be thrown away.
void CarveCorridors(const Recipe& recipe, const Plan& plan, const Seed& seed, Canvas& canvas,
                    WorkMeter& meter);

}  // namespace undercroft
