// Recipes for tests.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// Loads a built-in recipe, or a text if `name_or_yaml` has a colon. An error fails the test.
Recipe TestRecipe(absl::string_view name_or_yaml, std::vector<std::string> overrides = {});

}  // namespace undercroft
