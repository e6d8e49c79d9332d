#include "core/diagnose/floors.h"

#include <algorithm>

#include "absl/functional/function_ref.h"
#include "core/diagnose/prove.h"
#include "core/generate/floors.h"
#include "core/recipe/run.h"
#include "core/run/shares.h"

namespace undercroft {
namespace {

Recipe WithShares(const Recipe& recipe, int floor,
                  absl::FunctionRef<Bounds(const RunRule&)> share_of) {
  Recipe own = FloorRecipe(recipe, kAnySeed, floor);
  for (Rule& rule : own.rules) {
    if (!rule.of_run) continue;
    rule.bounds = share_of(*std::ranges::find(recipe.run->rules, rule.name, &RunRule::name));
  }
  return own;
}

int FloorsOf(const RunRule& rule) { return rule.floors.max - rule.floors.min + 1; }

// Of its floors, some one has a minimum of at least `min`, and some one a maximum of at most `max`.
Bounds Averages(const RunRule& rule) {
  const int floors = FloorsOf(rule);
  return {(rule.total.min + floors - 1) / floors,
          rule.total.max < kEndless ? rule.total.max / floors : kEndless};
}

// Holds every share that any seed deals.
Bounds WidestShare(const RunSpec& run, const RunRule& rule) {
  const int floors = FloorsOf(rule);
  if (!IsDealtEvenly(run, rule) && floors > 1) return {0, rule.total.max};
  return {rule.total.min / floors,
          rule.total.max < kEndless ? (rule.total.max + floors - 1) / floors : kEndless};
}

// How many floors of `rule` are proved impossible once its share is also within `bounds`.
int CountConflicts(const Recipe& recipe, const RunRule& rule, Bounds bounds, WorkMeter& meter) {
  const auto share_of = [&](const RunRule& each) {
    const Bounds widest = WidestShare(*recipe.run, each);
    if (&each != &rule) return widest;
    return Bounds{std::max(widest.min, bounds.min), std::min(widest.max, bounds.max)};
  };
  int conflicts = 0;
  for (int floor = rule.floors.min; floor <= rule.floors.max && !meter.Ask(); ++floor) {
    if (ProveConflict(WithShares(recipe, floor, share_of), meter)) ++conflicts;
  }
  return conflicts;
}

// Whether it is proved that every seed leaves some floor impossible.
bool NoSeedHelps(const Recipe& recipe, WorkMeter& meter) {
  const auto widest = [&](const RunRule& rule) { return WidestShare(*recipe.run, rule); };
  for (int floor = 1; floor <= FloorCount(recipe) && !meter.Ask(); ++floor) {
    if (ProveConflict(WithShares(recipe, floor, widest), meter)) return true;
  }
  return std::ranges::any_of(recipe.run->rules, [&](const RunRule& rule) {
    const auto [min, max] = Averages(rule);
    // No floor can take the largest share, or too many need more than the smallest.
    return (min > 0 && CountConflicts(recipe, rule, {min, kEndless}, meter) == FloorsOf(rule)) ||
           (max < kEndless &&
            CountConflicts(recipe, rule, {0, max}, meter) > rule.total.max / (max + 1));
  });
}

}  // namespace

FloorRefusal RefuseAnyFloor(const Recipe& recipe, WorkMeter& meter) {
  if (!recipe.run) return {RefuseProvedConflict(recipe, meter)};
  FloorRefusal refusal;
  for (int floor = 1; floor <= FloorCount(recipe) && refusal.status.ok() && !meter.Ask(); ++floor) {
    const absl::Status status = RefuseProvedConflict(FloorRecipe(recipe, kAnySeed, floor), meter);
    if (!status.ok()) refusal = {OnFloor(floor, status), floor};
  }
  const bool proved = !refusal.status.ok() && NoSeedHelps(recipe, meter);
  if (meter.cancelled()) return {absl::CancelledError("cancelled")};
  return proved ? refusal : FloorRefusal();
}

Recipe FloorAtItsFullest(const Recipe& recipe, int floor) {
  return WithShares(recipe, floor, [](const RunRule& rule) {
    return Bounds{std::min(rule.total.min, 1), rule.total.max};
  });
}

}  // namespace undercroft
