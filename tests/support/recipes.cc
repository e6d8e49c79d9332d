#include "tests/support/recipes.h"

#include <utility>

#include "absl/strings/match.h"
#include "core/formats/recipe/load.h"
#include "tests/support/status.h"

namespace undercroft {

Recipe TestRecipe(absl::string_view name_or_yaml, std::vector<std::string> overrides) {
  RecipeSource source = {.overrides = std::move(overrides)};
  (absl::StrContains(name_or_yaml, ':') ? source.text : source.name) = std::string(name_or_yaml);
  return OrFail(LoadRecipe(source)).recipe;
}

}  // namespace undercroft
