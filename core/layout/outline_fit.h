// Puts sites that were laid out with no regard to the outline inside it.
#pragma once

#include "absl/status/status.h"
#include "core/base/work_meter.h"
#include "core/layout/landscape.h"
#include "core/layout/sites.h"

namespace undercroft {

// Gives the sites a map that is just large enough for the outline to hold them, with ground
// for the features round them, and moves them
// there as they are. ABORTED where the map's size is set, or at its limit, and they do not fit.
absl::Status FitInOutline(const Recipe& recipe, const Landscape& landscape, Sites& sites,
                          WorkMeter& meter);

}  // namespace undercroft
