// All that CheckRecipe says of a recipe.
#pragma once

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "core/formats/recipe/check/explain.h"
#include "core/formats/recipe/load.h"
#include "undercroft/v1/recipe.pb.h"

namespace undercroft {

// As messages count them: 0 for a recipe with no run.
int FloorsOf(const Recipe& recipe);

// What Explain says of one floor with a seed's shares. It is dear, so a caller may keep it.
using Explainer = absl::FunctionRef<absl::StatusOr<Explanation>(absl::string_view seed, int floor)>;

// Tries the seeds "1" to `seeds`. With none it looks only for proofs, and does not call `explain`.
// Fails as Diagnose or `explain` does.
absl::Status ReportCheck(const LoadedRecipe& loaded, int seeds, Explainer explain,
                         Observer& observer, v1::CheckRecipeResponse& response);

// For a recipe that LoadRecipe refused with INVALID_ARGUMENT. The report is not whole if `observer`
// cancels it.
void ReportRefusal(const absl::Status& refusal, const RecipeSource& source,
                   const Catalogue& catalogue, Observer& observer,
                   v1::CheckRecipeResponse& response);

}  // namespace undercroft
