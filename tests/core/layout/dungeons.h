// Whole dungeons, for tests of the layouts. Generate proves each before it returns it.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "core/generate/generate.h"
#include "tests/support/recipes.h"

namespace undercroft {

using Overrides = std::vector<std::string>;

// Plain rooms and no rules, in a recipe that inherits nothing.
inline constexpr absl::string_view kPlainRooms = R"(
extends: []
roles: {entry: {}, exit: {}, room: {}}
productions: {onward: {only: {rooms: [room]}}}
arc: {whole: {production: onward}}
path: {steps: 9}
branches: {rooms: 7, production: onward}
)";

// The seeds from 1. One that gives no dungeon fails the test.
inline std::vector<Dungeon> DungeonsOf(absl::string_view name_or_yaml, const Overrides& overrides,
                                       int seeds) {
  const Recipe recipe = TestRecipe(name_or_yaml, overrides);
  std::vector<Dungeon> dungeons;
  for (int seed = 1; seed <= seeds; ++seed) {
    absl::StatusOr<Dungeon> dungeon = Generate(recipe, std::to_string(seed));
    EXPECT_EQ(dungeon.status(), absl::OkStatus())
        << name_or_yaml << testing::PrintToString(overrides) << " seed " << seed;
    if (dungeon.ok()) dungeons.push_back(*std::move(dungeon));
  }
  return dungeons;
}

}  // namespace undercroft
