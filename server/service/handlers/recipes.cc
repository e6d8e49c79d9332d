#include <string>

#include "core/formats/check/check.h"
#include "server/service/call.h"
#include "server/service/handlers.h"

namespace undercroft {
namespace {

constexpr int kUsualCheckSeeds = 100;
constexpr int kMaxCheckSeeds = 1000;

}  // namespace

absl::Status HandleListRecipes(Call& call, const v1::ListRecipesRequest& /*request*/,
                               v1::ListRecipesResponse& response) {
  for (const std::string& name : call.catalogue().Names()) {
    UC_ASSIGN_OR_RETURN(const auto cached, call.RecipeFor(RecipeSource{.name = name}));
    v1::RecipeSummary& summary = *response.add_recipes();
    summary.set_name(name);
    summary.set_description(cached->loaded.recipe.description);
    summary.set_fingerprint(cached->loaded.recipe.fingerprint);
    summary.set_floors(FloorsOf(cached->loaded.recipe));
  }
  return absl::OkStatus();
}

absl::Status HandleGetRecipe(Call& call, const v1::GetRecipeRequest& request,
                             v1::GetRecipeResponse& response) {
  UC_ASSIGN_OR_RETURN(const auto cached, call.RecipeFor(SourceOf(request)));
  const bool json = request.format() == v1::RECIPE_FORMAT_JSON;
  response.set_name(cached->loaded.recipe.name);
  response.set_text(PrintRecipe(cached->loaded, json ? RecipeFormat::kJson : RecipeFormat::kYaml));
  response.set_fingerprint(cached->loaded.recipe.fingerprint);
  response.set_floors(FloorsOf(cached->loaded.recipe));
  return absl::OkStatus();
}

absl::Status HandleCheckRecipe(Call& call, const v1::CheckRecipeRequest& request,
                               v1::CheckRecipeResponse& response) {
  const int seeds = request.has_seeds() ? request.seeds() : kUsualCheckSeeds;
  if (seeds < 0 || seeds > kMaxCheckSeeds) {
    return absl::InvalidArgumentError(
        absl::StrCat("seeds is past the limit: it must be from 0 to ", kMaxCheckSeeds));
  }
  const RecipeSource source = SourceOf(request);
  const auto cached = call.RecipeFor(source);
  // A bad recipe is CheckRecipe's finding. Any other error is the call's.
  if (absl::IsInvalidArgument(cached.status())) {
    ReportRefusal(cached.status(), source, call.catalogue(), call.observer(), response);
    return call.Checkpoint();
  }
  UC_RETURN_IF_ERROR(cached.status());
  const CachedRecipe& recipe = **cached;
  const auto explain = [&](absl::string_view seed, int floor) -> absl::StatusOr<Explanation> {
    UC_ASSIGN_OR_RETURN(const auto kept, call.ExplanationOf(recipe, seed, floor, call.observer()));
    return *kept;
  };
  return ReportCheck(recipe.loaded, seeds, explain, call.observer(), response);
}

}  // namespace undercroft
