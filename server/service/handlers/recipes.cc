#include <algorithm>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "core/diagnose/diagnose.h"
#include "core/diagnose/floors.h"
#include "core/formats/messages/flow.h"
#include "core/formats/recipe/check/explain.h"
#include "core/formats/recipe/check/options.h"
#include "core/formats/recipe/sections/flow_faults.h"
#include "core/recipe/run.h"
#include "server/service/call.h"
#include "server/service/handlers.h"
#include "undercroft/v1/recipe.pb.h"

namespace undercroft {
namespace {

constexpr int kUsualCheckSeeds = 100;
constexpr int kMaxCheckSeeds = 1000;

// As messages count them.
int FloorsOf(const Recipe& recipe) { return recipe.run ? FloorCount(recipe) : 0; }

// By name and then content, so that floors which draw the same flow share its entry.
using Flows = std::map<std::pair<std::string, std::string>, v1::Flow>;

// `floor` is 0 outside a run.
v1::Flow& AddFlow(const Recipe& recipe, const Flow& flow, int floor, Flows& flows) {
  v1::Flow message;
  FlowToMessage(recipe, flow, message);
  v1::Flow& entry =
      flows.try_emplace({message.name(), message.SerializeAsString()}, message).first->second;
  if (floor > 0) entry.add_floors(floor);
  return entry;
}

// Where a recipe is refused for a flow's fault alone, the flows can still be shown.
void ReportRefusedFlow(Call& call, const RecipeSource& source, v1::CheckRecipeResponse& response) {
  WorkMeter meter = MeterFor(&call.observer());
  const absl::StatusOr<LoadedRecipe> loaded = LoadUnproved(source, call.catalogue(), meter);
  if (!loaded.ok()) return;
  const RunSpec* run = loaded->recipe.run.get();
  Flows flows;
  std::set<const Recipe*> proved;
  std::optional<FlowFault> fault;
  for (int floor = 1; floor <= FloorCount(loaded->recipe); ++floor) {
    if (!call.Checkpoint().ok()) return;
    const Recipe& recipe = run != nullptr ? *run->floors[floor - 1].recipe : loaded->recipe;
    const bool is_new = proved.insert(&recipe).second;
    ProofEffort effort;
    for (const Flow& flow : recipe.flows) {
      v1::Flow& entry = AddFlow(recipe, flow, run != nullptr ? floor : 0, flows);
      if (fault || !is_new) continue;  // Loading stops at the first, too.
      fault = FindFault(recipe, flow, effort, meter);
      if (meter.cancelled()) return;
      if (fault) FaultToMessage(flow, *fault, *entry.mutable_fault());
    }
  }
  for (auto& [key, flow] : flows) *response.add_flows() = std::move(flow);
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
      return v1::RECIPE_VERDICT_CONFLICT_PROVED;
    case Verdict::kRefused:
      break;
  }
  return v1::RECIPE_VERDICT_INVALID;
}

v1::RecipeWarningKind ToMessage(Warning::Kind kind) {
  switch (kind) {
    case Warning::Kind::kNeverUsed:
      return v1::RECIPE_WARNING_KIND_NEVER_USED;
    case Warning::Kind::kNotSeen:
      return v1::RECIPE_WARNING_KIND_NOT_SEEN;
    case Warning::Kind::kOverruled:
      break;
  }
  return v1::RECIPE_WARNING_KIND_OVERRULED;
}

void ToMessage(const RecipePart& part, v1::RecipePart& message) {
  message.set_key(part.key);
  message.set_value(part.value);
  message.set_file(part.file);
  message.set_line(part.line);
  message.set_inherited(part.inherited);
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
std::string SummaryOf(const CachedRecipe& recipe, const Diagnosis& found, const Recipe& blamed,
                      const Explanation& explanation) {
  const Conflict& conflict = explanation.conflict;
  const int tried = found.seeds_tried;
  const std::string seen = absl::StrCat("seen on ", tried, tried == 1 ? " seed" : " seeds");
  const bool run = recipe.loaded.recipe.run != nullptr;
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
      return std::string(recipe.feasible.message());
    case Verdict::kRefused:
      break;
  }
  return std::string(found.first_failure.message());
}

void Report(const CachedRecipe& cached, const Diagnosis& diagnosis, const Recipe& blamed,
            const Explanation& explanation, v1::CheckRecipeResponse& response) {
  const Recipe& recipe = cached.loaded.recipe;
  const Verdict verdict = diagnosis.verdict;
  response.set_fingerprint(recipe.fingerprint);
  response.set_floors(FloorsOf(recipe));
  response.set_verdict(ToMessage(verdict));
  response.set_summary(SummaryOf(cached, diagnosis, blamed, explanation));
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

// What several floors inherit from one place has one warning, and is in use if any of them uses it.
absl::Status ReportWarnings(Call& call, const std::vector<LoadedRecipe>& floors,
                            const std::vector<Warning>& warnings,
                            v1::CheckRecipeResponse& response) {
  struct Shared {
    const Warning* first = nullptr;
    RecipePart part;
    std::vector<int> floors;
  };
  const auto place = [](const RecipePart& part) {
    return std::tuple(part.key, part.file, part.line);
  };
  std::vector<Shared> shared;
  std::map<std::tuple<bool, std::string, std::string, int>, size_t> index;
  const bool run = response.floors() > 0;
  for (const Warning& warning : warnings) {
    UC_RETURN_IF_ERROR(call.Checkpoint());
    const LoadedRecipe& floor = floors[warning.floor - 1];
    RecipePart part = PartAt(floor, warning.key);
    const auto key =
        std::tuple_cat(std::tuple(warning.kind == Warning::Kind::kOverruled), place(part));
    const size_t at = run ? index.try_emplace(key, shared.size()).first->second : shared.size();
    if (at == shared.size()) shared.push_back({&warning, std::move(part)});
    if (std::ranges::count(shared[at].floors, warning.floor) == 0) {
      shared[at].floors.push_back(warning.floor);
    }
  }
  for (const Shared& each : shared) {
    UC_RETURN_IF_ERROR(call.Checkpoint());
    const auto has_it = [&](const LoadedRecipe& floor) {
      return FindPart(*floor.resolved, each.first->key) != nullptr &&
             place(PartAt(floor, each.first->key)) == place(each.part);
    };
    if (each.first->kind != Warning::Kind::kOverruled &&
        std::ranges::count_if(floors, has_it) > Count(each.floors)) {
      continue;
    }
    v1::RecipeWarning& message = *response.add_warnings();
    message.set_kind(ToMessage(each.first->kind));
    ToMessage(each.part, *message.mutable_part());
    message.set_message(each.first->message);
    if (run) message.mutable_floors()->Add(each.floors.begin(), each.floors.end());
  }
  return absl::OkStatus();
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
  if (!cached.ok()) {
    UC_RETURN_IF_ERROR(ReportInvalid(cached.status(), response));
    if (absl::StartsWith(response.problem().key(), "flows.")) {
      ReportRefusedFlow(call, source, response);
    }
    return call.Checkpoint();
  }
  const CachedRecipe& recipe = **cached;
  std::vector<LoadedRecipe> floors;
  for (int floor = 1; floor <= FloorCount(recipe.loaded.recipe); ++floor) {
    UC_RETURN_IF_ERROR(call.Checkpoint());
    floors.push_back(LoadedFloor(recipe.loaded, kAnySeed, floor));
  }
  const auto is_own = [&](int floor, const KeyParts& key) {
    return IsUsersOwn(floors[floor - 1], key);
  };
  UC_ASSIGN_OR_RETURN(Diagnosis diagnosis,
                      Diagnose(recipe.loaded.recipe, seeds, &call.observer(), is_own));
  const LoadedRecipe& blamed = floors[diagnosis.failed_floor - 1];
  Explanation explanation;
  if (diagnosis.verdict != Verdict::kSound && seeds == 0) {
    UC_ASSIGN_OR_RETURN(explanation,
                        Explain(blamed, {.observer = &call.observer(), .generate = false}));
  } else if (diagnosis.verdict != Verdict::kSound) {
    UC_ASSIGN_OR_RETURN(const auto kept,
                        call.ExplanationOf(recipe, absl::StrCat(diagnosis.failed_seed),
                                           diagnosis.failed_floor, call.observer()));
    explanation = *kept;
  }
  Report(recipe, diagnosis, blamed.recipe, explanation, response);

  std::vector<Warning>& warnings = diagnosis.warnings;
  Flows flows;
  for (int floor = 1; floor <= Count(floors); ++floor) {
    UC_RETURN_IF_ERROR(call.Checkpoint());
    const Recipe& own = floors[floor - 1].recipe;
    for (const Flow& flow : own.flows) AddFlow(own, flow, own.floor.number, flows);
    for (Warning& warning : FindUnusedOptions(floors[floor - 1])) {
      warnings.emplace_back(std::move(warning)).floor = floor;
    }
  }
  for (auto& [key, flow] : flows) *response.add_flows() = std::move(flow);
  return ReportWarnings(call, floors, warnings, response);
}

}  // namespace undercroft
