#include "server/service/call.h"
#include "server/service/handlers.h"
#include "undercroft/v1/recipe.pb.h"

namespace undercroft {

absl::Status HandleListRecipes(Call& /*call*/, const v1::ListRecipesRequest& /*request*/,
                               v1::ListRecipesResponse& /*response*/) {
  return absl::UnimplementedError("ListRecipes is not implemented");
}

absl::Status HandleGetRecipe(Call& /*call*/, const v1::GetRecipeRequest& /*request*/,
                             v1::GetRecipeResponse& /*response*/) {
  return absl::UnimplementedError("GetRecipe is not implemented");
}

absl::Status HandleCheckRecipe(Call& /*call*/, const v1::CheckRecipeRequest& /*request*/,
                               v1::CheckRecipeResponse& /*response*/) {
  return absl::UnimplementedError("CheckRecipe is not implemented");
}

}  // namespace undercroft
