// A recipe's flows, as CheckRecipe reports them.
#pragma once

#include "core/formats/recipe/load.h"
#include "undercroft/v1/recipe.pb.h"

namespace undercroft {

// Adds each different flow of any floor once. With `find_fault`, for a recipe that LoadUnproved
// gave, the first that cannot be played or laid out gets its fault. Adds none once `meter` is
// cancelled.
void ReportFlows(const Recipe& recipe, bool find_fault, WorkMeter& meter,
                 v1::CheckRecipeResponse& response);

}  // namespace undercroft
