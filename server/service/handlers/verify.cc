#include "core/verify/verify.h"

#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/formats/messages/dungeon.h"
#include "core/generate/floors.h"
#include "core/model/digest.h"
#include "core/recipe/run.h"
#include "core/verify/fault_list.h"
#include "core/verify/rules.h"
#include "core/verify/run.h"
#include "server/service/call.h"
#include "server/service/handlers.h"
#include "undercroft/v1/verify.pb.h"

namespace undercroft {
namespace {

using RecipeOrError = absl::StatusOr<std::shared_ptr<const CachedRecipe>>;

// Null, with the reason in `response`, where none is given and the service lacks the dungeon's own.
RecipeOrError ChooseRecipe(Call& call, const v1::VerifyRequest& request, const v1::Dungeon& dungeon,
                           v1::VerifyResponse& response) {
  const RecipeSource source = SourceOf(request);
  if (!request.recipe().empty() || !request.recipe_yaml().empty()) {
    UC_ASSIGN_OR_RETURN(auto as_given, call.RecipeFor(source));
    if (!source.overrides.empty() || dungeon.overrides().empty()) return as_given;
    UC_ASSIGN_OR_RETURN(const auto overridden, call.RecipeThatMade(dungeon, source));
    return overridden ? overridden : as_given;
  }
  if (!source.overrides.empty()) {
    return absl::InvalidArgumentError("overrides were given with no recipe to apply them to");
  }
  UC_ASSIGN_OR_RETURN(auto own, call.RecipeThatMade(dungeon, {.name = dungeon.recipe()}));
  if (own) return own;
  response.set_rules_skipped_reason(absl::StrCat("no recipe was given, and none here has the name ",
                                                 verification::Quoted(dungeon.recipe()),
                                                 " and the dungeon's fingerprint"));
  return nullptr;
}

// A dungeon that is within the limits, or else why it is malformed.
struct Saved {
  absl::StatusOr<Dungeon> dungeon;
  bool keeps_guarantees = false;  // All but the rules. Known once it has been checked.
};

absl::StatusOr<Saved> Read(const v1::Dungeon& message) {
  UC_RETURN_IF_ERROR(CheckLimits(message));
  Saved saved = {UncheckedFromMessage(message)};
  if (saved.dungeon.ok()) UC_RETURN_IF_ERROR(CheckLimits(*saved.dungeon));
  return saved;
}

void NameRecipe(const Recipe& recipe, v1::VerifyResponse& response) {
  response.set_recipe(recipe.name);
  response.mutable_overrides()->Add(recipe.overrides.begin(), recipe.overrides.end());
}

void AddFaults(const std::vector<Fault>& faults, v1::VerifyResponse& response) {
  for (const Fault& fault : faults) {
    if (response.faults_size() == kMaxFaults) break;
    v1::Fault& message = *response.add_faults();
    message.set_guarantee(fault.guarantee);
    message.set_message(fault.message);
  }
  response.set_sound(response.faults().empty());
}

void CheckRecipe(const Recipe& recipe, const Dungeon& dungeon, WorkMeter& meter,
                 std::vector<Fault>& faults, v1::VerifyResponse& response) {
  if (!faults.empty()) {
    response.set_rules_skipped_reason(
        "rules are measured only on a dungeon that keeps the other guarantees");
    return;
  }
  CheckRules(recipe, dungeon, faults, meter);
  NameRecipe(recipe, response);
  const int floor = std::max(dungeon.floor, 1);
  if (recipe.run && floor > FloorCount(recipe)) return;
  const Recipe& own = recipe.run ? *recipe.run->floors[floor - 1].recipe : recipe;
  for (const Rule& rule : own.rules) response.add_rules_checked(rule.name);
}

// `recipe` may be null.
absl::Status CheckDungeon(Call& call, const CachedRecipe* recipe, Saved& saved,
                          v1::VerifyResponse& response) {
  if (!saved.dungeon.ok()) {
    response.set_rules_skipped_reason("the dungeon is malformed");
    AddFaults({{"form", std::string(saved.dungeon.status().message())}}, response);
    return absl::OkStatus();
  }
  const Dungeon& dungeon = *saved.dungeon;
  const Digests digests = ComputeDigests(dungeon);
  response.set_digest(digests.digest);
  response.set_layout_digest(digests.layout_digest);
  response.set_digests_match(digests.digest == dungeon.digest &&
                             digests.layout_digest == dungeon.layout_digest);
  WorkMeter meter = MeterFor(&call.observer());
  std::vector<Fault> faults = CheckGuarantees(dungeon, meter);
  saved.keeps_guarantees = faults.empty();
  if (recipe != nullptr) CheckRecipe(recipe->loaded.recipe, dungeon, meter, faults, response);
  AddFaults(faults, response);
  return call.Checkpoint();
}

// The faults of the run as a whole, once its floors have been checked.
std::vector<Fault> CheckTogether(Call& call, const CachedRecipe* recipe, std::vector<Saved> saved,
                                 v1::VerifyResponse& response) {
  std::vector<Dungeon> floors;
  for (Saved& floor : saved) {
    if (floor.dungeon.ok()) floors.push_back(*std::move(floor.dungeon));
  }
  // A floor that cannot be read has its own fault, and is not reported as missing too.
  std::vector<Fault> faults;
  if (floors.size() == saved.size()) faults = CheckRun(floors);
  if (recipe == nullptr) return faults;
  if (!faults.empty() || !std::ranges::all_of(saved, &Saved::keeps_guarantees)) {
    response.set_rules_skipped_reason(
        "a run's rules are measured only where it keeps the other guarantees");
    return faults;
  }
  const Recipe& whole = recipe->loaded.recipe;
  WorkMeter meter = MeterFor(&call.observer());
  CheckRunRules(whole, floors, faults, meter);
  NameRecipe(whole, response);
  if (!whole.run) return faults;
  for (const RunRule& rule : whole.run->rules) response.add_rules_checked(rule.name);
  return faults;
}

absl::Status VerifyRun(Call& call, const v1::VerifyRequest& request, v1::VerifyResponse& response) {
  UC_RETURN_IF_ERROR(CheckLimits(request.run()));
  std::vector<Saved> floors;
  for (const v1::Dungeon& message : request.run().floors()) {
    UC_RETURN_IF_ERROR(call.Checkpoint());
    absl::StatusOr<Saved> saved = Read(message);
    if (!saved.ok()) return OnFloor(Count(floors) + 1, saved.status());
    floors.push_back(*std::move(saved));
  }
  UC_ASSIGN_OR_RETURN(const auto recipe,
                      ChooseRecipe(call, request, request.run().floors(0), response));
  for (Saved& floor : floors) {
    v1::VerifyResponse& answer = *response.add_floors();
    answer.set_rules_skipped_reason(response.rules_skipped_reason());
    UC_RETURN_IF_ERROR(CheckDungeon(call, recipe.get(), floor, answer));
  }
  AddFaults(CheckTogether(call, recipe.get(), std::move(floors), response), response);
  for (int place = 1; place <= response.floors_size(); ++place) {
    for (const v1::Fault& fault : response.floors(place - 1).faults()) {
      if (response.faults_size() == kMaxFaults) break;
      (*response.add_faults() = fault).set_floor(place);
    }
  }
  response.set_sound(response.faults().empty());
  response.set_digests_match(
      std::ranges::all_of(response.floors(), &v1::VerifyResponse::digests_match));
  return call.Checkpoint();
}

}  // namespace

absl::Status HandleVerify(Call& call, const v1::VerifyRequest& request,
                          v1::VerifyResponse& response) {
  if (request.has_run() && request.has_dungeon()) {
    return absl::InvalidArgumentError("give a `dungeon` or a `run`, not both");
  }
  if (request.has_run()) return VerifyRun(call, request, response);
  if (!request.has_dungeon()) return absl::InvalidArgumentError("the request has no dungeon");
  UC_ASSIGN_OR_RETURN(Saved saved, Read(request.dungeon()));
  UC_ASSIGN_OR_RETURN(const auto recipe, ChooseRecipe(call, request, request.dungeon(), response));
  return CheckDungeon(call, recipe.get(), saved, response);
}

}  // namespace undercroft
