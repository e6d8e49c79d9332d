// The recipe of a command line, as GetRecipe and CheckRecipe take it.
#pragma once

#include "absl/status/statusor.h"
#include "client/cli/arguments.h"
#include "core/base/status.h"

namespace undercroft {

template <typename Request>
absl::StatusOr<Request> RecipeRequest(const RecipeFlags& flags) {
  UC_ASSIGN_OR_RETURN(const v1::DungeonSpec spec, flags.ToSpec());
  Request request;
  request.set_recipe(spec.recipe());
  request.set_recipe_yaml(spec.recipe_yaml());
  *request.mutable_overrides() = spec.overrides();
  return request;
}

}  // namespace undercroft
