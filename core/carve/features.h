// The end of the `corridors` pass: fills the beds, and lets the water eat its way to the rooms.
#pragma once

#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/carve/canvas.h"
#include "core/plan/plan.h"

namespace undercroft {

// It turns only rock into chasm, and only floor into shallow water, so no way opens or closes.
void CarveFeatures(const Recipe& recipe, const Plan& plan, const Seed& seed, Canvas& canvas,
                   WorkMeter& meter);

}  // namespace undercroft
