#include <algorithm>
#include <limits>

#include "core/diagnose/diagnose.h"
#include "server/service/call.h"
#include "server/service/handlers.h"
#include "undercroft/v1/recipe.pb.h"

namespace undercroft {
namespace {

constexpr int kUsualCheckSeeds = 100;
constexpr int kMaxCheckSeeds = 1000;

template <typename Request>
RecipeSource SourceOf(const Request& request) {
  return {request.recipe(),
          request.recipe_yaml(),
          {request.overrides().begin(), request.overrides().end()}};
}

// A bad recipe is CheckRecipe's finding. Any other error is the call's.
absl::Status ReportInvalid(const absl::Status& status, v1::CheckRecipeResponse& response) {
  if (!absl::IsInvalidArgument(status)) return status;
  const std::string text(status.message());
  const RecipeProblem problem = ProblemOf(status).value_or(RecipeProblem{.message = text});
  response.set_verdict(v1::RECIPE_VERDICT_INVALID);
  response.set_summary(text);
  response.mutable_problem()->set_file(problem.file);
  response.mutable_problem()->set_line(problem.line);
  response.mutable_problem()->set_key(problem.key);
  response.mutable_problem()->set_message(problem.message);
  return absl::OkStatus();
}

v1::RecipeVerdict ToMessage(Verdict verdict) {
  switch (verdict) {
    case Verdict::kSound:
      return v1::RECIPE_VERDICT_SOUND;
    case Verdict::kHard:
      return v1::RECIPE_VERDICT_HARD;
    case Verdict::kConflictSeen:
      return v1::RECIPE_VERDICT_CONFLICT_SEEN;
    case Verdict::kConflictProved:
      break;
  }
  return v1::RECIPE_VERDICT_CONFLICT_PROVED;
}

void Report(const Recipe& recipe, const Diagnosis& diagnosis, v1::CheckRecipeResponse& response) {
  response.set_verdict(ToMessage(diagnosis.verdict));
  response.set_summary(diagnosis.summary);
  for (int i = 0; i < Count(recipe.rules); ++i) {
    if ((diagnosis.conflict & RuleBit(i)) != 0)
      response.add_conflicting_rules(recipe.rules[i].name);
  }
  response.set_seeds_tried(diagnosis.seeds_tried);
  response.set_seeds_failed(diagnosis.seeds_failed);
  response.set_seeds_retried(diagnosis.seeds_retried);
  for (const RuleStrain& strain : diagnosis.strains) {
    v1::RuleStrain& message = *response.add_strains();
    message.set_rule(recipe.rules[strain.rule].name);
    message.set_backtracks(std::min<int64_t>(strain.backtracks, std::numeric_limits<int>::max()));
    message.set_failed_attempts(strain.failed_attempts);
  }
}

}  // namespace

absl::Status HandleListRecipes(Call& call, const v1::ListRecipesRequest& /*request*/,
                               v1::ListRecipesResponse& response) {
  for (const std::string& name : call.catalogue().Names()) {
    UC_ASSIGN_OR_RETURN(const auto cached, call.RecipeFor(RecipeSource{.name = name}));
    v1::RecipeSummary& summary = *response.add_recipes();
    summary.set_name(name);
    summary.set_description(cached->loaded.recipe.description);
    summary.set_fingerprint(cached->loaded.recipe.fingerprint);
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
  return absl::OkStatus();
}

absl::Status HandleCheckRecipe(Call& call, const v1::CheckRecipeRequest& request,
                               v1::CheckRecipeResponse& response) {
  const int seeds = request.has_seeds() ? request.seeds() : kUsualCheckSeeds;
  if (seeds < 0 || seeds > kMaxCheckSeeds) {
    return absl::InvalidArgumentError(
        absl::StrCat("seeds is past the limit: it must be from 0 to ", kMaxCheckSeeds));
  }
  const auto cached = call.RecipeFor(SourceOf(request));
  if (!cached.ok()) return ReportInvalid(cached.status(), response);
  const Recipe& recipe = (*cached)->loaded.recipe;
  response.set_fingerprint(recipe.fingerprint);
  const absl::StatusOr<Diagnosis> diagnosis = Diagnose(recipe, seeds, &call.observer());
  UC_RETURN_IF_ERROR(call.Checkpoint());
  if (!diagnosis.ok()) return ReportInvalid(diagnosis.status(), response);
  Report(recipe, *diagnosis, response);
  return absl::OkStatus();
}

}  // namespace undercroft
