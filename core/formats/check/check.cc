#include "core/formats/check/check.h"

#include <algorithm>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/base/status.h"
#include "core/diagnose/diagnose.h"
#include "core/diagnose/floors.h"
#include "core/formats/check/flows.h"
#include "core/formats/check/warnings.h"
#include "core/run/floor_recipe.h"

namespace undercroft {
namespace {

v1::RecipeVerdict ToMessage(Verdict verdict) {
  switch (verdict) {
    case Verdict::kSound:
      return v1::RECIPE_VERDICT_SOUND;
    case Verdict::kHard:
      return v1::RECIPE_VERDICT_HARD;
    case Verdict::kConflictSeen:
      return v1::RECIPE_VERDICT_CONFLICT_SEEN;
    case Verdict::kConflictProved:
      return v1::RECIPE_VERDICT_CONFLICT_PROVED;
    case Verdict::kRefused:
      break;
  }
  return v1::RECIPE_VERDICT_INVALID;
}

void ToMessage(const Explanation& explanation, v1::RecipeExplanation& message) {
  message.set_proved(explanation.proved);
  message.set_reason(explanation.conflict.reason);
  for (const RecipePart& cause : explanation.causes) ToMessage(cause, *message.add_causes());
  for (const Overrides& overrides : explanation.changes) {
    v1::RecipeChange& change = *message.add_changes();
    change.mutable_overrides()->Add(overrides.begin(), overrides.end());
    change.set_seeds_tried(kSeedsForAChange);
  }
  message.set_text(explanation.text);
}

// `blamed` is the floor that the conflict is about.
std::string SummaryOf(const Recipe& recipe, const Diagnosis& found, const Recipe& blamed,
                      const Explanation& explanation) {
  const Conflict& conflict = explanation.conflict;
  const int tried = found.seeds_tried;
  const std::string seen = absl::StrCat("seen on ", tried, tried == 1 ? " seed" : " seeds");
  const bool run = recipe.run != nullptr;
  const char* made = run ? "whole run" : "dungeon";
  const std::string floor = run ? absl::StrCat("floor ", found.failed_floor, ": ") : "";
  switch (found.verdict) {
    case Verdict::kSound:
      if (tried == 0) return "valid, with no provable conflict; no seed was tried";
      if (tried == 1) return absl::StrCat("valid: the one seed tried gave a ", made);
      return absl::StrCat("valid: all ", tried, " seeds tried gave a ", made);
    case Verdict::kHard:
      return absl::StrCat(
          "valid but hard: ", found.seeds_failed, " of ", tried, " seeds gave no ", made,
          run ? absl::StrCat("; seed ", found.failed_seed, " failed on floor ", found.failed_floor)
              : "");
    case Verdict::kConflictSeen:
      if (conflict.rules == 0) {
        return absl::StrCat(floor, "no dungeon (", seen, ", not proved); ", conflict.reason);
      }
      if (explanation.proved) {
        return absl::StrCat(floor, CannotHold(blamed, conflict), " (proved for the shares of seed ",
                            found.failed_seed, ", and no seed tried gave a whole run)");
      }
      return absl::StrCat(floor, CannotHold(blamed, conflict), " (", seen, ", not proved)");
    case Verdict::kConflictProved:
    case Verdict::kRefused:
      break;
  }
  return std::string(found.first_failure.message());
}

void ReportVerdict(const Recipe& recipe, const Diagnosis& diagnosis, const Recipe& blamed,
                   const Explanation& explanation, v1::CheckRecipeResponse& response) {
  const Verdict verdict = diagnosis.verdict;
  response.set_fingerprint(recipe.fingerprint);
  response.set_floors(FloorsOf(recipe));
  response.set_verdict(ToMessage(verdict));
  response.set_summary(SummaryOf(recipe, diagnosis, blamed, explanation));
  if (verdict != Verdict::kSound) {
    ToMessage(explanation, *response.mutable_explanation());
    response.mutable_explanation()->set_floor(blamed.floor.number);
  }
  if (verdict == Verdict::kRefused) response.mutable_problem()->set_message(response.summary());
  if (verdict == Verdict::kConflictSeen || verdict == Verdict::kConflictProved) {
    ForEachRule(explanation.conflict.rules,
                [&](int rule) { response.add_conflicting_rules(blamed.rules[rule].name); });
  }
  response.set_seeds_tried(diagnosis.seeds_tried);
  response.set_seeds_failed(diagnosis.seeds_failed);
  response.set_seeds_retried(diagnosis.seeds_retried);
  for (const RuleStrain& strain : diagnosis.strains) {
    v1::RuleStrain& message = *response.add_strains();
    message.set_rule(strain.rule);
    message.set_backtracks(std::min<int64_t>(strain.backtracks, std::numeric_limits<int>::max()));
    message.set_failed_attempts(strain.failed_attempts);
    if (recipe.run) message.set_floor(strain.floor);
  }
}

}  // namespace

int FloorsOf(const Recipe& recipe) { return recipe.run ? FloorCount(recipe) : 0; }

absl::Status ReportCheck(const LoadedRecipe& loaded, int seeds, Explainer explain,
                         Observer& observer, v1::CheckRecipeResponse& response) {
  WorkMeter meter = MeterFor(&observer);
  std::vector<LoadedRecipe> floors;
  for (int floor = 1; floor <= FloorCount(loaded.recipe); ++floor) {
    if (meter.Ask()) return absl::CancelledError("cancelled");
    floors.push_back(LoadedFloor(loaded, kAnySeed, floor));
  }
  const auto is_own = [&](int floor, const KeyParts& key) {
    return IsUsersOwn(floors[floor - 1], key);
  };
  UC_ASSIGN_OR_RETURN(Diagnosis diagnosis, Diagnose(loaded.recipe, seeds, &observer, is_own));
  const LoadedRecipe& blamed = floors[diagnosis.failed_floor - 1];
  Explanation explanation;
  if (diagnosis.verdict != Verdict::kSound) {
    UC_ASSIGN_OR_RETURN(explanation,
                        seeds == 0
                            ? Explain(blamed, {.observer = &observer, .generate = false})
                            : explain(absl::StrCat(diagnosis.failed_seed), diagnosis.failed_floor));
  }
  ReportVerdict(loaded.recipe, diagnosis, blamed.recipe, explanation, response);
  ReportFlows(loaded.recipe, /*find_fault=*/false, meter, response);
  ReportWarnings(floors, std::move(diagnosis.warnings), meter, response);
  return meter.cancelled() ? absl::CancelledError("cancelled") : absl::OkStatus();
}

void ReportRefusal(const absl::Status& refusal, const RecipeSource& source,
                   const Catalogue& catalogue, Observer& observer,
                   v1::CheckRecipeResponse& response) {
  const std::string text(refusal.message());
  const RecipeProblem problem = ProblemOf(refusal).value_or(RecipeProblem{.message = text});
  response.set_verdict(v1::RECIPE_VERDICT_INVALID);
  response.set_summary(text);
  response.mutable_problem()->set_file(problem.file);
  response.mutable_problem()->set_line(problem.line);
  response.mutable_problem()->set_key(problem.key);
  response.mutable_problem()->set_message(problem.message);

  // Where a recipe is refused for a flow's fault alone, the flows can still be shown.
  if (!absl::StartsWith(problem.key, "flows.")) return;
  WorkMeter meter = MeterFor(&observer);
  const absl::StatusOr<LoadedRecipe> loaded = LoadUnproved(source, catalogue, meter);
  if (loaded.ok()) ReportFlows(loaded->recipe, /*find_fault=*/true, meter, response);
}

}  // namespace undercroft
