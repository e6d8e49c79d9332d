#include "core/diagnose/diagnose.h"

#include <algorithm>
#include <deque>
#include <functional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/status.h"
#include "core/diagnose/floors.h"
#include "core/diagnose/overruled.h"
#include "core/diagnose/trial.h"
#include "core/diagnose/unused.h"
#include "core/generate/floors.h"

namespace undercroft {
namespace {

// About half a minute.
constexpr Work kBudget = 300'000;
// A recipe that fails on this many seeds, and works on none, is taken to be in conflict.
constexpr int kHopelessSeeds = 20;

// What the seeds have shown of one floor.
struct FloorWatch {
  FloorWatch(const Recipe& whole, int floor, const KeyFilter& wanted)
      : recipe(FloorAtItsFullest(whole, floor)), chances(recipe, wanted) {
    for (const Rule& rule : recipe.rules) strains.push_back({rule.name, floor});
  }

  void Add(const SeedTrial& trial) {
    for (int rule = 0; rule < Count(strains); ++rule) {
      strains[rule].backtracks += trial.effort.vetoes[rule];
      strains[rule].failed_attempts += trial.effort.unpaid[rule];
    }
    if (!trial.dungeon) return;
    usage.Add(*trial.dungeon);
    chances.Add(*trial.dungeon);
  }

  const Recipe recipe;
  ChanceWatch chances;  // It refers to `recipe`, so a watch cannot move.
  Usage usage;
  std::vector<RuleStrain> strains;
};

// Tries the next seed, down to the first floor that fails. Returns the code of that failure.
absl::StatusOr<absl::StatusCode> TryNextSeed(const Recipe& recipe, std::deque<FloorWatch>& floors,
                                             Observer* observer, Work& work, Diagnosis& found) {
  const int seed = ++found.seeds_tried;
  bool retried = false;
  Stairs stairs;
  for (FloorWatch& floor : floors) {
    UC_ASSIGN_OR_RETURN(
        const SeedTrial trial,
        recipe.run ? TrySeed(FloorRecipe(recipe, absl::StrCat(seed), stairs), seed, 0, observer)
                   : TrySeed(recipe, seed, 0, observer));
    work += trial.work;
    floor.Add(trial);
    if (!trial.dungeon) {
      absl::Status failure = recipe.run ? OnFloor(stairs.floor, trial.failure) : trial.failure;
      if (absl::IsInternal(failure)) return failure;
      if (found.seeds_failed++ == 0) {
        found.first_failure = failure;
        found.failed_seed = seed;
        found.failed_floor = stairs.floor;
      }
      return failure.code();
    }
    retried = retried || trial.effort.attempts > 1;
    stairs = StairsDownFrom(*trial.dungeon);
  }
  found.seeds_retried += retried ? 1 : 0;
  return absl::StatusCode::kOk;
}

void Rank(std::vector<RuleStrain>& strains) {
  const auto cost = [](const RuleStrain& strain) {
    return std::pair(strain.failed_attempts, strain.backtracks);
  };
  std::erase_if(strains, [&](const RuleStrain& strain) { return cost(strain) == cost({}); });
  std::ranges::stable_sort(strains, std::greater<>(), cost);
}

}  // namespace

absl::StatusOr<Diagnosis> Diagnose(const Recipe& recipe, int seeds, Observer* observer,
                                   const FloorKeyFilter& worth_warning) {
  WorkMeter meter = MeterFor(observer);
  const FloorRefusal refusal = RefuseAnyFloor(recipe, meter);
  if (meter.cancelled()) return absl::CancelledError("cancelled");
  if (!refusal.status.ok()) {
    return Diagnosis{.verdict = Verdict::kConflictProved,
                     .first_failure = refusal.status,
                     .failed_floor = refusal.floor};
  }
  const auto wanted = [&](int floor, const KeyParts& key) {
    return worth_warning && worth_warning(floor, key);
  };
  std::deque<FloorWatch> floors;
  for (int floor = 1; floor <= FloorCount(recipe); ++floor) {
    floors.emplace_back(recipe, floor, std::bind_front(wanted, floor));
  }
  Diagnosis found;
  bool searched = false;
  for (Work work = 0; found.seeds_tried < seeds && work < kBudget;) {
    UC_ASSIGN_OR_RETURN(const absl::StatusCode code,
                        TryNextSeed(recipe, floors, observer, work, found));
    searched = searched || code != absl::StatusCode::kInvalidArgument;
    if (found.seeds_failed == found.seeds_tried && found.seeds_failed == kHopelessSeeds) break;
  }
  if (found.seeds_failed > 0) {
    found.verdict = found.seeds_failed < found.seeds_tried ? Verdict::kHard
                    : searched                             ? Verdict::kConflictSeen
                                                           : Verdict::kRefused;
  }
  for (int floor = 1; floor <= Count(floors); ++floor) {
    if (meter.Ask()) return absl::CancelledError("cancelled");
    const FloorWatch& watch = floors[floor - 1];
    found.strains.insert(found.strains.end(), watch.strains.begin(), watch.strains.end());
    UC_ASSIGN_OR_RETURN(std::vector<Warning> warnings,
                        watch.chances.Warnings(found.seeds_tried, Count(floors), observer));
    for (Warning& warning : FindUnused(watch.recipe, watch.usage)) {
      if (wanted(floor, warning.key)) warnings.push_back(std::move(warning));
    }
    for (Warning& warning : warnings) found.warnings.emplace_back(std::move(warning)).floor = floor;
  }
  Rank(found.strains);
  return found;
}

}  // namespace undercroft
