// What a recipe says and its dungeons do not show, as CheckRecipe reports it.
#pragma once

#include <vector>

#include "core/diagnose/warning.h"
#include "core/formats/recipe/check/parts.h"
#include "core/formats/recipe/load.h"
#include "undercroft/v1/recipe.pb.h"

namespace undercroft {

void ToMessage(const RecipePart& part, v1::RecipePart& message);

// Adds `warnings`, and those of unused options. What several floors inherit from one place has one
// warning, and is in use if any of them uses it. Stops once `meter` is cancelled.
void ReportWarnings(const std::vector<LoadedRecipe>& floors, std::vector<Warning> warnings,
                    WorkMeter& meter, v1::CheckRecipeResponse& response);

}  // namespace undercroft
