// Takes the unused edges off a map.
#pragma once

#include "core/base/geometry.h"
#include "core/plan/plan.h"

namespace undercroft {

// Cuts the map down to `used`, or as near to it as the rules on quadrants, a set size and the
// lattice of screens allow.
void CropTo(const Recipe& recipe, const Rect& used, Plan& plan);

}  // namespace undercroft
