// The plan's last step: settles the map's frame, and the ground of every feature on it.
#pragma once

#include "absl/status/status.h"
#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/layout/landscape.h"
#include "core/plan/plan.h"

namespace undercroft {

// ABORTED where a set map has squeezed a lake that does not yield to under half its tiles.
absl::Status CheckLakes(const Recipe& recipe, const Landscape& landscape, const Sites& sites);

// Finds a bed for each feature that the layout gave none, on a larger map if it needs one and may
// have it. Then keeps each room's reach inside the outline and off the beds. ABORTED where a
// feature that does not yield has no place.
absl::Status FinishLandscape(const Recipe& recipe, const Landscape& landscape, Random random,
                             Plan& plan, WorkMeter& meter);

}  // namespace undercroft
