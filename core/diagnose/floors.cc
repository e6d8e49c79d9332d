#include "core/diagnose/floors.h"

#include <algorithm>

#include "absl/functional/function_ref.h"
#include "core/diagnose/prove.h"
#include "core/generate/floors.h"
#include "core/recipe/run.h"

namespace undercroft {
namespace {

// Each share runs from what `least` gives to the most that the whole run may have.
Recipe WithShares(const Recipe& recipe, int floor, absl::FunctionRef<int(const RunRule&)> least) {
  Recipe own = FloorRecipe(recipe, kAnySeed, floor);
  for (Rule& rule : own.rules) {
    if (!rule.of_run) continue;
    const RunRule& whole = *std::ranges::find(recipe.run->rules, rule.name, &RunRule::name);
    rule.bounds = {least(whole), whole.total.max};
  }
  return own;
}

}  // namespace

FloorRefusal RefuseAnyFloor(const Recipe& recipe, WorkMeter& meter) {
  if (!recipe.run) return {RefuseProvedConflict(recipe, meter)};
  const auto least = [](const RunRule& rule) {
    return rule.floors.min == rule.floors.max ? rule.total.min : 0;
  };
  for (int floor = 1; floor <= FloorCount(recipe) && !meter.Ask(); ++floor) {
    const absl::Status status = RefuseProvedConflict(WithShares(recipe, floor, least), meter);
    if (!status.ok()) return {OnFloor(floor, status), floor};
  }
  return {meter.cancelled() ? absl::CancelledError("cancelled") : absl::OkStatus()};
}

Recipe FloorAtItsFullest(const Recipe& recipe, int floor) {
  return WithShares(recipe, floor, [](const RunRule& rule) { return std::min(rule.total.min, 1); });
}

}  // namespace undercroft
