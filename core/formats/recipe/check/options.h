// Finds the productions and options that can never be drawn. Only the text still has the options:
// the compiled recipe has the chains of rooms that they come to.
#pragma once

#include <vector>

#include "core/diagnose/warning.h"
#include "core/formats/recipe/load.h"

namespace undercroft {

// Of those that the user wrote. It also lists the user's settings that the screens layout sets
// aside.
std::vector<Warning> FindUnusedOptions(const LoadedRecipe& loaded);

}  // namespace undercroft
