// The recipes and the dungeons that the sections time.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/formats/recipe/load.h"
#include "core/generate/generate.h"
#include "tests/bench/measure.h"

namespace undercroft::bench {

inline Recipe LoadBuiltIn(const std::string& name, std::vector<std::string> overrides = {}) {
  return Must(LoadRecipe({.name = name, .overrides = std::move(overrides)})).recipe;
}

// Makes and frees the dungeon: plan, tiles, content, verification and digests.
inline void MakeDungeon(const Recipe& recipe, int seed) {
  Must(Generate(recipe, absl::StrCat(seed)).status());
}

inline Job DungeonsOf(Recipe recipe, int seeds) {
  return {seeds, [recipe = std::move(recipe)](int seed) { MakeDungeon(recipe, seed); }};
}

// The overrides for exactly 40, 400 or 2,000 rooms.
inline std::vector<std::string> WithRooms(int rooms) {
  const int steps = rooms * 35 / 100;
  return {absl::StrCat("path.steps=", steps), absl::StrCat("branches.rooms=", rooms - steps - 1)};
}

}  // namespace undercroft::bench
