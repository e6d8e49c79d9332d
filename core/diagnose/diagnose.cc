#include "core/diagnose/diagnose.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "core/base/status.h"
#include "core/diagnose/overruled.h"
#include "core/diagnose/prove.h"
#include "core/diagnose/trial.h"
#include "core/diagnose/unused.h"

namespace undercroft {
namespace {

// About half a minute.
constexpr Work kBudget = 300'000;
// A recipe that fails on this many seeds, and works on none, is taken to be in conflict.
constexpr int kHopelessSeeds = 20;

void Tally(const SeedTrial& trial, Diagnosis& found) {
  ++found.seeds_tried;
  found.seeds_failed += trial.dungeon ? 0 : 1;
  found.seeds_retried += trial.dungeon && trial.effort.attempts > 1 ? 1 : 0;
  found.first_failure.Update(trial.failure);
  for (RuleStrain& strain : found.strains) {
    strain.backtracks += trial.effort.vetoes[strain.rule];
    strain.failed_attempts += trial.effort.unpaid[strain.rule];
  }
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
                                   const KeyFilter& worth_warning) {
  WorkMeter meter = MeterFor(observer);
  if (ProveConflict(recipe, meter)) return Diagnosis{Verdict::kConflictProved};
  if (meter.cancelled()) return absl::CancelledError("cancelled");
  const auto wanted = [&](const KeyParts& key) { return worth_warning && worth_warning(key); };
  Diagnosis found;
  for (int i = 0; i < Count(recipe.rules); ++i) found.strains.push_back({i});
  Usage usage;
  ChanceWatch chances(recipe, wanted);
  bool searched = false;
  for (Work work = 0; found.seeds_tried < seeds && work < kBudget;) {
    UC_ASSIGN_OR_RETURN(const SeedTrial trial, TrySeed(recipe, found.seeds_tried + 1, 0, observer));
    if (absl::IsInternal(trial.failure)) return trial.failure;
    work += trial.work;
    Tally(trial, found);
    searched = searched || !absl::IsInvalidArgument(trial.failure);
    if (trial.dungeon) {
      usage.Add(*trial.dungeon);
      chances.Add(*trial.dungeon);
    }
    if (found.seeds_failed == found.seeds_tried && found.seeds_failed == kHopelessSeeds) break;
  }
  Rank(found.strains);
  if (found.seeds_failed > 0) {
    found.verdict = found.seeds_failed < found.seeds_tried ? Verdict::kHard
                    : searched                             ? Verdict::kConflictSeen
                                                           : Verdict::kRefused;
  }
  UC_ASSIGN_OR_RETURN(found.warnings, chances.Warnings(found.seeds_tried, observer));
  for (Warning& warning : FindUnused(recipe, usage)) {
    if (wanted(warning.key)) found.warnings.push_back(std::move(warning));
  }
  return found;
}

}  // namespace undercroft
