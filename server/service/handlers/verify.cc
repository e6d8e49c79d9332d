#include "core/verify/verify.h"

#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/formats/messages/dungeon.h"
#include "core/model/digest.h"
#include "core/verify/fault_list.h"
#include "core/verify/rules.h"
#include "server/service/call.h"
#include "server/service/handlers.h"
#include "undercroft/v1/verify.pb.h"

namespace undercroft {
namespace {

using RecipeOrError = absl::StatusOr<std::shared_ptr<const CachedRecipe>>;

bool Made(const RecipeOrError& recipe, const v1::Dungeon& dungeon) {
  return recipe.ok() && (*recipe)->loaded.recipe.fingerprint == dungeon.fingerprint();
}

// Any other error is the call's, and may pass.
bool IsUnusable(const absl::Status& status) {
  return absl::IsNotFound(status) || absl::IsInvalidArgument(status);
}

RecipeOrError RequestedRecipe(Call& call, const v1::VerifyRequest& request) {
  const v1::Dungeon& dungeon = request.dungeon();
  RecipeSource source = {request.recipe(),
                         request.recipe_yaml(),
                         {request.overrides().begin(), request.overrides().end()}};
  RecipeOrError as_given = call.RecipeFor(source);
  if (!as_given.ok() || !source.overrides.empty() || dungeon.overrides().empty()) return as_given;
  source.overrides.assign(dungeon.overrides().begin(), dungeon.overrides().end());
  RecipeOrError overridden = call.RecipeFor(source);
  if (!overridden.ok() && !IsUnusable(overridden.status())) return overridden;
  return Made(overridden, dungeon) ? overridden : as_given;
}

// Null, with the reason in `response`, where the service does not have it.
RecipeOrError OwnRecipe(Call& call, const v1::Dungeon& dungeon, v1::VerifyResponse& response) {
  RecipeOrError recipe = call.RecipeFor(
      RecipeSource{.name = dungeon.recipe(),
                   .overrides = {dungeon.overrides().begin(), dungeon.overrides().end()}});
  if (Made(recipe, dungeon) || (!recipe.ok() && !IsUnusable(recipe.status()))) return recipe;
  response.set_rules_skipped_reason(absl::StrCat("no recipe was given, and none here has the name ",
                                                 verification::Quoted(dungeon.recipe()),
                                                 " and the dungeon's fingerprint"));
  return nullptr;
}

RecipeOrError ChooseRecipe(Call& call, const v1::VerifyRequest& request,
                           v1::VerifyResponse& response) {
  if (!request.recipe().empty() || !request.recipe_yaml().empty())
    return RequestedRecipe(call, request);
  if (request.overrides().empty()) return OwnRecipe(call, request.dungeon(), response);
  return absl::InvalidArgumentError("overrides were given with no recipe to apply them to");
}

void CheckRecipe(const Recipe& recipe, const Dungeon& dungeon, WorkMeter& meter,
                 std::vector<Fault>& faults, v1::VerifyResponse& response) {
  if (!faults.empty()) {
    response.set_rules_skipped_reason(
        "rules are measured only on a dungeon that keeps the other guarantees");
    return;
  }
  CheckRules(recipe, dungeon, faults, meter);
  response.set_recipe(recipe.name);
  response.mutable_overrides()->Add(recipe.overrides.begin(), recipe.overrides.end());
  for (const Rule& rule : recipe.rules) response.add_rules_checked(rule.name);
}

}  // namespace

absl::Status HandleVerify(Call& call, const v1::VerifyRequest& request,
                          v1::VerifyResponse& response) {
  if (!request.has_dungeon()) return absl::InvalidArgumentError("the request has no dungeon");
  UC_RETURN_IF_ERROR(CheckLimits(request.dungeon()));
  const absl::StatusOr<Dungeon> dungeon = UncheckedFromMessage(request.dungeon());
  if (dungeon.ok()) UC_RETURN_IF_ERROR(CheckLimits(*dungeon));
  UC_ASSIGN_OR_RETURN(const auto recipe, ChooseRecipe(call, request, response));

  std::vector<Fault> faults;
  if (dungeon.ok()) {
    const Digests digests = ComputeDigests(*dungeon);
    response.set_digest(digests.digest);
    response.set_layout_digest(digests.layout_digest);
    response.set_digests_match(digests.digest == dungeon->digest &&
                               digests.layout_digest == dungeon->layout_digest);
    WorkMeter meter = MeterFor(&call.observer());
    faults = CheckGuarantees(*dungeon, meter);
    if (recipe) CheckRecipe(recipe->loaded.recipe, *dungeon, meter, faults, response);
    UC_RETURN_IF_ERROR(call.Checkpoint());
  } else {
    faults.push_back({"form", std::string(dungeon.status().message())});
    response.set_rules_skipped_reason("the dungeon is malformed");
  }

  response.set_sound(faults.empty());
  for (const Fault& fault : faults) {
    v1::Fault& message = *response.add_faults();
    message.set_guarantee(fault.guarantee);
    message.set_message(fault.message);
  }
  return absl::OkStatus();
}

}  // namespace undercroft
