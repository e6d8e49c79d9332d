#include "server/service/call.h"

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "core/diagnose/floors.h"
#include "core/formats/recipe/check/explain.h"
#include "core/formats/recipe/text.h"
#include "core/generate/floors.h"
#include "undercroft/v1/dungeon.pb.h"
#include "undercroft/v1/spec.pb.h"

namespace undercroft {
namespace {

using Clock = std::chrono::steady_clock;

// A recipe whose dungeons keep taking more CPU time than this is costly: it is about 250 rooms.
constexpr std::chrono::milliseconds kCostlyDungeonTime{3};
constexpr int kCostlyStreak = 3;  // One hard seed, or two, says little of the next.
// A call that has generated for this long has a huge dungeon or many, and the rest will be slow
// too.
constexpr std::chrono::milliseconds kHeavyGeneratingTime{20};
// Floors that will take longer than this together are bulk work: 100 of about 150 rooms. Shorter
// runs stay out of that small class, since a game asks for one with every match.
constexpr std::chrono::milliseconds kBulkGeneratingTime{200};

// Times the passes, and passes them on.
class PassTimer : public Observer {
 public:
  PassTimer(Caller& caller, Generation& generation, Observer* watcher)
      : caller_(caller), generation_(generation), watcher_(watcher) {}

  void PassEnded(const PassReport& report) override {
    const Clock::time_point ended = Clock::now();
    generation_.pass_times[report.index] += ended - started_;
    started_ = ended;
    if (watcher_ == nullptr) return;
    watcher_->PassEnded(report);
    started_ = Clock::now();
  }
  bool Cancelled() override { return caller_.Cancelled(); }
  bool WantsDetails() const override { return watcher_ != nullptr && watcher_->WantsDetails(); }

 private:
  Caller& caller_;
  Generation& generation_;
  Observer* watcher_;
  Clock::time_point started_ = Clock::now();
};

class HalfTheTimeLeft : public Observer {
 public:
  explicit HalfTheTimeLeft(Caller& caller) : caller_(caller), half_(caller.TimeLeft() / 2) {}
  bool Cancelled() override { return caller_.Cancelled() || caller_.TimeLeft() < half_; }

 private:
  Caller& caller_;
  const std::chrono::nanoseconds half_;
};

// All that one search can tell, for when the trials tell nothing. Empty if no rule blocked it.
std::string WhatBlockedMost(const Recipe& recipe, const Effort& effort) {
  const auto cost = [&](int rule) { return std::pair(effort.unpaid[rule], effort.vetoes[rule]); };
  int most = 0;
  for (int rule = 1; rule < Count(recipe.rules); ++rule) {
    if (cost(rule) > cost(most)) most = rule;
  }
  if (effort.unpaid[most] == 0 && effort.vetoes[most] == 0) return "";
  return absl::StrCat(". The rule ", recipe.rules[most].name,
                      " blocked this search most, but may not be the cause");
}

// The fingerprint has a fixed length, and with the seed it decides every floor.
std::string StairsKey(const Recipe& recipe, absl::string_view seed, int floor) {
  return absl::StrCat(recipe.fingerprint, floor, " ", seed);
}

// All that tells one floor's recipe from the others of its run, and from its own on other seeds.
std::string FloorKey(const Recipe& floor) {
  std::string key = absl::StrCat(floor.floor.number);
  for (const Rule& rule : floor.rules) {
    if (rule.of_run) absl::StrAppend(&key, " ", rule.bounds.min, "-", rule.bounds.max);
  }
  return key;
}

}  // namespace

absl::StatusOr<std::shared_ptr<const CachedRecipe>> Call::RecipeFor(const RecipeSource& source) {
  const auto reclassify = [&] { return caller_.Reclassify(CallClass::kIrregular); };
  auto recipe = service_.recipes.Get(source, reclassify, &caller_);
  if (absl::IsCancelled(recipe.status())) UC_RETURN_IF_ERROR(Checkpoint());
  return recipe;
}

absl::StatusOr<std::shared_ptr<const CachedRecipe>> Call::RecipeFor(const v1::DungeonSpec& spec) {
  UC_ASSIGN_OR_RETURN(auto recipe, RecipeFor(SourceOf(spec)));
  const std::string& fingerprint = recipe->loaded.recipe.fingerprint;
  if (!spec.fingerprint().empty() && !absl::EqualsIgnoreCase(spec.fingerprint(), fingerprint)) {
    return absl::FailedPreconditionError(absl::StrCat(
        "the pinned fingerprint is \"", absl::CEscape(spec.fingerprint().substr(0, 64)),
        "\", but this recipe has ", fingerprint, " with generator version ", kGeneratorVersion,
        "; the recipe, its overrides or the generator differ from those that were pinned"));
  }
  if (spec.floor() != 0) UC_RETURN_IF_ERROR(CheckFloorNumber(recipe->loaded.recipe, spec.floor()));
  if (recipe->feasible.ok()) return recipe;
  return Explained(*recipe, kAnySeed, recipe->conflicting_floor, recipe->feasible);
}

absl::StatusOr<std::shared_ptr<const CachedRecipe>> Call::RecipeThatMade(const v1::Dungeon& saved,
                                                                         RecipeSource source) {
  source.overrides.assign(saved.overrides().begin(), saved.overrides().end());
  auto recipe = RecipeFor(source);
  if (absl::IsNotFound(recipe.status()) || absl::IsInvalidArgument(recipe.status())) return nullptr;
  if (recipe.ok() && (*recipe)->loaded.recipe.fingerprint != saved.fingerprint()) return nullptr;
  return recipe;
}

absl::StatusOr<Dungeon> Call::Generate(const CachedRecipe& recipe, absl::string_view seed,
                                       const Stairs& stairs, Observer* watcher, Effort* effort) {
  if (!IsUtf8(seed)) return absl::InvalidArgumentError("the seed is not UTF-8 text");
  const bool known_costly = recipe.costly_streak >= kCostlyStreak;
  if (known_costly) UC_RETURN_IF_ERROR(caller_.Reclassify(CallClass::kHeavy));
  Generation generation{.recipe = recipe.label};
  const auto cpu_before = caller_.CpuTime();
  PassTimer timer(caller_, generation, watcher);
  absl::StatusOr<Dungeon> dungeon = GenerateFloor(
      recipe.loaded.recipe, seed, stairs, {.observer = &timer, .effort = &generation.effort});
  const auto cpu_time = caller_.CpuTime() - cpu_before;
  const bool costly = cpu_time > kCostlyDungeonTime;
  if (absl::IsCancelled(dungeon.status())) dungeon = Checkpoint();
  if (dungeon.ok() && dungeon->floor < dungeon->floors) {
    service_.stairs.Insert(StairsKey(recipe.loaded.recipe, seed, dungeon->floor + 1),
                           std::make_shared<Stairs>(StairsDownFrom(*dungeon)), sizeof(Stairs));
  }

  generation.code = dungeon.status().code();
  // A refused seed or a cancelled call does not show that the recipe is cheap, and a drawn dungeon
  // does not show that it is costly.
  if (costly && !timer.WantsDetails() && !known_costly) ++recipe.costly_streak;
  if (!costly && dungeon.ok() && !timer.WantsDetails()) recipe.costly_streak = 0;
  if (service_.options.monitor != nullptr) service_.options.monitor->Generated(generation);
  generating_time_ += cpu_time;
  ++generated_;
  // The work so far is not thrown away for want of room in that class.
  if (generating_time_ > kHeavyGeneratingTime) caller_.Reclassify(CallClass::kHeavy).IgnoreError();
  if (effort != nullptr) *effort = generation.effort;
  const bool searched = generation.effort.attempts > 0;  // Otherwise the seed was refused.
  if (absl::IsAborted(dungeon.status()) ||
      (absl::IsInvalidArgument(dungeon.status()) && searched)) {
    return Explained(recipe, seed, stairs.floor, dungeon.status(), generation.effort);
  }
  return dungeon;
}

absl::StatusOr<Dungeon> Call::Generate(const CachedRecipe& recipe, absl::string_view seed,
                                       int floor) {
  UC_ASSIGN_OR_RETURN(const Stairs stairs, StairsTo(recipe, seed, floor));
  return Generate(recipe, seed, stairs);
}

absl::StatusOr<Dungeon> Call::Generate(const v1::DungeonSpec& spec) {
  UC_ASSIGN_OR_RETURN(const auto recipe, RecipeFor(spec));
  return Generate(*recipe, spec.seed(), spec.floor());
}

absl::StatusOr<Stairs> Call::StairsTo(const CachedRecipe& recipe, absl::string_view seed,
                                      int floor) {
  Stairs stairs;
  if (floor == 0) return stairs;
  UC_RETURN_IF_ERROR(CheckFloorNumber(recipe.loaded.recipe, floor));
  UC_RETURN_IF_ERROR(CheckSeed(seed));
  for (int nearest = floor; nearest > stairs.floor; --nearest) {
    const auto known = service_.stairs.Find(StairsKey(recipe.loaded.recipe, seed, nearest));
    if (known) stairs = *known;
  }
  while (stairs.floor < floor) {
    UC_RETURN_IF_ERROR(ExpectFloors(floor - stairs.floor + 1));
    UC_ASSIGN_OR_RETURN(const Dungeon above, Generate(recipe, seed, stairs));
    stairs = StairsDownFrom(above);
  }
  return stairs;
}

absl::Status Call::ExpectFloors(int floors) {
  if (generated_ == 0 || generating_time_ / generated_ * floors <= kBulkGeneratingTime) {
    return absl::OkStatus();
  }
  return caller_.Reclassify(CallClass::kBulk);
}

absl::StatusOr<std::shared_ptr<const Explanation>> Call::ExplanationOf(const CachedRecipe& recipe,
                                                                       absl::string_view seed,
                                                                       int floor,
                                                                       Observer& observer) {
  const Recipe& whole = recipe.loaded.recipe;
  const std::string floor_key = whole.run ? FloorKey(FloorRecipe(whole, seed, floor)) : "";
  if (auto known = recipe.explanations.Find(floor_key)) return known;
  UC_RETURN_IF_ERROR(caller_.Reclassify(CallClass::kHeavy));
  const auto cache = [&](const std::string& key, auto run) -> absl::StatusOr<TestResult> {
    UC_ASSIGN_OR_RETURN(const auto result,
                        Remember<TestResult>(key, [&](size_t& /*bytes*/) { return run(); }));
    return *result;
  };
  UC_ASSIGN_OR_RETURN(Explanation found, Explain(LoadedFloor(recipe.loaded, seed, floor),
                                                 {.observer = &observer, .cache = cache}));
  const size_t bytes = sizeof found + 2 * found.text.size();  // The text repeats its other parts.
  return recipe.explanations.Insert(floor_key, std::make_shared<Explanation>(std::move(found)),
                                    bytes);
}

// The failure keeps its code even where the server is too busy to explain it, or the deadline too
// near. The trials that were finished are kept for the next call.
absl::Status Call::Explained(const CachedRecipe& recipe, absl::string_view seed, int floor,
                             const absl::Status& failure, const Effort& effort) {
  HalfTheTimeLeft observer(caller_);
  const auto explanation = ExplanationOf(recipe, seed, floor, observer);
  std::string text(failure.message());
  if (!explanation.ok() || (*explanation)->causes.empty()) {
    text += WhatBlockedMost(FloorRecipe(recipe.loaded.recipe, seed, floor), effort);
  }
  if (explanation.ok()) absl::StrAppend(&text, "\n", (*explanation)->text);
  return {failure.code(), text};
}

}  // namespace undercroft
