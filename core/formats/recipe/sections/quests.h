// A part of ReadPopulation.
#pragma once

#include "core/formats/recipe/tree/fields.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// Reads `quests`, `skills` and `play`, and refuses a quest that could not be completed.
void ReadQuestsAndSkills(Fields& top, Recipe& recipe);

}  // namespace undercroft
