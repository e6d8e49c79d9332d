#include "core/run/floor_recipe.h"

#include <algorithm>
#include <vector>

#include "core/base/random.h"
#include "core/recipe/run.h"
#include "core/run/shares.h"

namespace undercroft {

int FloorCount(const Recipe& recipe) { return recipe.run ? Count(recipe.run->floors) : 1; }

bool HaveOneSetSize(const MapSpec& one, const MapSpec& other) {
  return one.width && one.height && one.width == other.width && one.height == other.height;
}

Recipe FloorRecipe(const Recipe& recipe, absl::string_view seed, int floor) {
  if (!recipe.run) return recipe;
  const RunSpec& run = *recipe.run;
  const RunFloor& own = run.floors[floor - 1];
  Recipe made = *own.recipe;
  made.name = recipe.name;
  made.overrides = recipe.overrides;
  made.fingerprint = recipe.fingerprint;
  made.floor = {floor, Count(run.floors)};
  made.population.depth = own.depth;

  const std::vector<Shares> shares = DealShares(run, Seed(seed));
  for (Rule& rule : made.rules) {
    if (!rule.of_run) continue;
    const RunRule& whole = *std::ranges::find(run.rules, rule.name, &RunRule::name);
    rule.bounds = ShareOf(whole, shares, floor);
  }
  return made;
}

Recipe FloorRecipe(const Recipe& recipe, absl::string_view seed, const Stairs& stairs) {
  Recipe made = FloorRecipe(recipe, seed, stairs.floor);
  if (!recipe.run || stairs.floor == 1) return made;
  made.floor.stairs = stairs.origin + stairs.exit_point;
  if (HaveOneSetSize(made.map, recipe.run->floors[stairs.floor - 2].recipe->map)) {
    made.path.entry_at = stairs.exit_point;
  }
  return made;
}

}  // namespace undercroft
