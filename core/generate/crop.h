// Cuts the screens that no room has taken off the edges of a finished plan's map.
#pragma once

#include "core/plan/plan.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// Leaves a side whose length is set. Cropping moves the quadrants, so where a rule counts by them
// it keeps as few empty rows and columns as let that rule hold. The sites and candidates that the
// plan does not use may end up off the map.
void CropScreens(const Recipe& recipe, Plan& plan);

}  // namespace undercroft
