// What a prefab's drawing asks of its content, and what a larger party changes.
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "core/generate/generate.h"
#include "core/recipe/prefab.h"
#include "tests/support/recipes.h"
#include "tests/support/seeds.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

// Calls `visit(room, glyph, entity or null)` for each tile of each prefab's drawing.
template <typename Visit>
void ForEachDrawnTile(const Recipe& recipe, const Dungeon& dungeon, Visit visit) {
  for (const Room& room : dungeon.rooms) {
    if (room.prefab.empty()) continue;
    const Prefab& prefab =
        *std::ranges::find(recipe.architecture.prefabs, room.prefab, &Prefab::name);
    const PrefabPose& pose = *std::ranges::find_if(prefab.poses, [&](const PrefabPose& each) {
      return each.quarter_turns == room.quarter_turns && each.mirrored == room.mirrored;
    });
    ASSERT_EQ(room.bounds.area(), pose.width * pose.height);
    for (int i = 0; i < pose.width * pose.height; ++i) {
      const char glyph = pose.At({i % pose.width, i / pose.width});
      if (glyph == tile::kFloor) continue;
      const Point at = {room.bounds.x + i % pose.width, room.bounds.y + i / pose.width};
      const auto entity = std::ranges::find(dungeon.entities, at, &Entity::position);
      visit(room, glyph, entity == dungeon.entities.end() ? nullptr : &*entity);
    }
  }
}

constexpr absl::string_view kNarrows = R"(
extends: caverns
content: {budget: {calm: 1, tense: 1}}
roles: {chamber: {shapes: [], prefabs: [narrows], hazards: {chance: 0}}}
prefabs:
  narrows:
    map: |
      #+++++#
      +e...*+
      #::h::#
      +p...e+
      #+++++#
)";

TEST(Markers, AreFilledOnBridgesInDoorwaysAndPastTheBudget) {
  for (const absl::string_view text : {kNarrows, absl::string_view("caverns")}) {
    const Recipe recipe = TestRecipe(text, {"rules=null"});
    int hazards = 0;
    for (const std::string& seed : SweepSeeds(20)) {
      const Dungeon dungeon = OrFail(Generate(recipe, seed));
      ForEachDrawnTile(recipe, dungeon, [&](const Room& room, char glyph, const Entity* entity) {
        if (!MarkerOf(glyph)) return;
        EXPECT_TRUE(entity != nullptr && entity->category == MarkerOf(glyph))
            << glyph << " of " << room.prefab << ", seed " << seed;
        hazards += glyph == 'h' ? 1 : 0;
      });
    }
    EXPECT_GT(hazards, 3);
  }
}

TEST(Markers, LeaveTheFocusToTheBoss) {
  const Recipe recipe = TestRecipe("caverns", {"prefabs.maw.weight=100"});
  int bosses = 0;
  for (const std::string& seed : SweepSeeds(20)) {
    const Dungeon dungeon = OrFail(Generate(recipe, seed));
    ForEachDrawnTile(recipe, dungeon, [&](const Room& room, char glyph, const Entity* entity) {
      if (glyph != kFocusGlyph || room.encounter.tactic != Tactic::kBoss) return;
      ASSERT_NE(entity, nullptr) << seed;
      EXPECT_TRUE(std::ranges::any_of(recipe.population.bestiary, [&](const TableEntry& entry) {
        return entry.boss && recipe.entity_kinds[entry.kind].name == entity->name;
      })) << seed;
      ++bosses;
    });
  }
  EXPECT_GT(bosses, 3);
}

TEST(Players, OnlyAddEnemies) {
  const auto all_of = [](const Entity& entity) {
    return std::tuple(entity.id, entity.name, entity.room, entity.position.x, entity.position.y,
                      entity.group);
  };
  constexpr const char* kRuled =
      "{extends: crypt, rules: {few: {content: {is: [enemy, prop], per: dungeon, max: 250}},"
      " some: {content: {is: enemy, per: quadrant, min: 4}}}}";
  for (const char* text : {"crypt", "caverns", "ruins", "keep", "temple", kRuled}) {
    for (const auto& [fewer, more] : {std::pair(1, 2), {2, 3}, {3, 64}}) {
      const Recipe small = TestRecipe(text, {absl::StrCat("content.players=", fewer)});
      const Recipe large = TestRecipe(text, {absl::StrCat("content.players=", more)});
      int added = 0;
      for (const std::string& seed : SweepSeeds(4)) {
        const std::vector<Entity> before = OrFail(Generate(small, seed)).entities;
        const std::vector<Entity> after = OrFail(Generate(large, seed)).entities;
        ASSERT_GE(after.size(), before.size());
        for (size_t i = 0; i < after.size(); ++i) {
          if (i < before.size()) {
            ASSERT_EQ(all_of(after[i]), all_of(before[i])) << text << ", seed " << seed;
          } else {
            ASSERT_EQ(after[i].category, Category::kEnemy) << text << ", seed " << seed;
            ++added;
          }
        }
      }
      EXPECT_GT(added, 0) << text << ", " << more << " players";
    }
  }
}

}  // namespace
}  // namespace undercroft
