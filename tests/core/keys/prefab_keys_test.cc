// A prefab's `legend` and `max_uses`, measured in the dungeon.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/formats/recipe/load.h"
#include "tests/core/keys/bases.h"
#include "tests/support/status.h"

namespace undercroft::key_tests {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class PrefabKeys : public OnEachBase {};

constexpr const char* kMarked =
    R"("#+++++#\n+.....+\n+.TT..+\n+.T...+\n+.....+\n+.....+\n#+++++#")";
constexpr const char* kPlain = R"("#+++#\n+...+\n+...+\n+...+\n#+++#")";

// Chambers have three marks T. Nothing else brings the entities named `own_*`.
Settings Marked() {
  return {Set("prefabs.*.map", kMarked),    "roles.chamber.prefabs=[it]",
          "roles.chamber.shapes=[]",        "bestiary.own_enemy={weight: 0, cost: 9}",
          "hazards.own_hazard={weight: 0}", "loot.own_pickup={weight: 0}",
          "props.own_prop={weight: 0}",     "terrains.own_ground={tile: water}"};
}

Settings Tables() {
  return Marked() + Settings{Set("prefabs.*.legend.*.prop", "own_prop", "it", "T")};
}

Settings BesideShapes() {
  return {"shapes.box={weight: 1}", "roles.chamber.shapes=[box]", "prefabs.it.weight=1000",
          "super_rooms.share=0"};
}

Settings Alike(const std::string& names) {
  Settings settings = {"roles.chamber.shapes=[]", "roles.chamber.prefabs=[a, b, c]"};
  for (const char name : names) settings.push_back(Set("prefabs.*.map", kPlain, {name}));
  return settings;
}

int CountIn(const Dungeon& dungeon, const Room& room, const std::string& name) {
  return static_cast<int>(std::ranges::count_if(dungeon.entities, [&](const Entity& entity) {
    return entity.room == room.id && entity.name == name;
  }));
}

int Uses(const Dungeon& dungeon, const std::string& prefab) {
  return static_cast<int>(std::ranges::count(dungeon.rooms, prefab, &Room::prefab));
}

TEST_P(PrefabKeys, AMarkIsFilledWithWhatItNamesAndMovesNoWall) {
  const Settings free = Marked() + Settings{"rules=null"};  // No maximum rules the prefab out.
  const std::vector<Dungeon> empty = With(free + Settings{"prefabs.it.legend={T: {}}"});
  for (const auto& [key, name] : {std::pair("prefabs.*.legend.*.enemy", "own_enemy"),
                                  {"prefabs.*.legend.*.hazard", "own_hazard"},
                                  {"prefabs.*.legend.*.pickup", "own_pickup"},
                                  {"prefabs.*.legend.*.prop", "own_prop"}}) {
    const Settings settings = free + Settings{Set(key, name, "it", "T")};
    ForEach("chamber", settings, [&](const Dungeon& dungeon, const Room& room) {
      EXPECT_EQ(CountIn(dungeon, room, name), 3);
      EXPECT_EQ(dungeon.tiles, std::ranges::find(empty, dungeon.seed, &Dungeon::seed)->tiles);
    });
  }
}

TEST_P(PrefabKeys, AMarkMayHaveATerrainAndAnEntity) {
  const Settings wet = {Set("prefabs.*.legend.*.terrain", "own_ground", "it", "T")};
  ForEach("chamber", Tables() + wet, [](const Dungeon& dungeon, const Room& room) {
    EXPECT_EQ(std::ranges::count(dungeon.terrains, "own_ground", &Terrain::name), 1);
    EXPECT_EQ(CountIn(dungeon, room, "own_prop"), 3);
    for (const Entity& entity : dungeon.entities) {
      EXPECT_TRUE(entity.name != "own_prop" || dungeon.TileAt(entity.position) == tile::kWater);
    }
  });
}

TEST_P(PrefabKeys, DrawnEntitiesCountTowardsAMinimum) {
  for (const int least : {3, 5}) {
    const Settings rule = {
        absl::StrCat("rules.it={rooms: {is: chamber}, content: {is: own_prop, min: ", least,
                     ", max: ", least, "}}")};
    for (const Settings& shapes : {Settings(), BesideShapes()}) {
      ForEach("chamber", Tables() + rule + shapes, [&](const Dungeon& dungeon, const Room& room) {
        EXPECT_EQ(CountIn(dungeon, room, "own_prop"), least);
      });
    }
  }
}

TEST_P(PrefabKeys, AMaximumLimitsThePrefabUnlessItsMarksAreOptional) {
  const Settings rule = {"rules.it={content: {is: own_prop, per: dungeon, max: 4}}"};
  int used = 0;
  for (const Dungeon& dungeon : With(Tables() + rule + BesideShapes())) {
    EXPECT_LE(Uses(dungeon, "it"), 1);
    used += Uses(dungeon, "it");
  }
  EXPECT_GT(used, 0);

  const Settings optional = {Set("prefabs.*.legend.*.optional", "true", "it", "T")};
  int crowded = 0;
  for (const Dungeon& dungeon : With(Tables() + rule + optional)) {
    EXPECT_EQ(std::ranges::count(dungeon.entities, "own_prop", &Entity::name),
              std::min(4, 3 * Uses(dungeon, "it")));
    crowded += Uses(dungeon, "it") > 1 ? 1 : 0;
  }
  EXPECT_GT(crowded, 0);
}

TEST_P(PrefabKeys, NoneIsRepeatedUntilTheOthersAreUsed) {
  int repeats = 0;
  for (const Dungeon& dungeon :
       With(Alike("abc") + Settings{"rules.many={rooms: {is: chamber}, count: {min: 4}}"})) {
    const auto [fewest, most] =
        std::minmax({Uses(dungeon, "a"), Uses(dungeon, "b"), Uses(dungeon, "c")});
    EXPECT_LE(most - fewest, 1);
    repeats += most > 1 ? 1 : 0;
  }
  EXPECT_GT(repeats, 0);
  for (const Dungeon& dungeon : With(Alike("abc") + Settings{"prefabs.a.weight=100"})) {
    EXPECT_EQ(Uses(dungeon, "a"),
              std::max(CountRole(dungeon, "chamber") - 2, Uses(dungeon, "a") > 0 ? 1 : 0));
  }
}

TEST_P(PrefabKeys, MaxUses) {
  const Settings limits = {Set("prefabs.*.max_uses", 1, "a"), Set("prefabs.*.max_uses", 0, "b")};
  const Settings all_limited = {Set("prefabs.*.max_uses", 1, "c")};
  const Settings shapes = {"shapes.box={weight: 1}", "roles.chamber.shapes=[box]",
                           "prefabs.a.weight=1000"};
  for (const Settings& more : {Settings(), all_limited, shapes}) {
    int used = 0;
    for (const Dungeon& dungeon : With(Alike("abc") + limits + more)) {
      EXPECT_LE(Uses(dungeon, "a"), 1);
      EXPECT_EQ(Uses(dungeon, "b"), 0);
      EXPECT_TRUE(more != all_limited || CountRole(dungeon, "chamber") <= 2);
      used += Uses(dungeon, "a");
    }
    EXPECT_GT(used, 0);
  }
}

INSTANTIATE_TEST_SUITE_P(, PrefabKeys, testing::Values(kBare, "crypt", "ruins"), BaseName);

absl::Status StatusOfBare(const Settings& settings) {
  const auto loaded = LoadRecipe({.text = std::string(kBare), .overrides = settings});
  return loaded.ok() ? Generate(loaded->recipe, "1").status() : loaded.status();
}

TEST(PrefabLimits, ARoleThatRunsOutIsRefusedWithTheReason) {
  const Settings three = Alike("abc") + Settings{"prefabs.a.max_uses=1", "prefabs.b.max_uses=1",
                                                 "prefabs.c.max_uses=1"};
  EXPECT_THAT(MessageOf(StatusOfBare(
                  three + Settings{"rules.many={rooms: {is: chamber}, count: {min: 4}}"})),
              HasSubstr("max_uses add up to 3, but the rule many needs 4"));
  EXPECT_THAT(MessageOf(StatusOfBare(three + Settings{"productions.onward.large=null"})),
              HasSubstr("roles.chamber ran out of max_uses"));
  EXPECT_TRUE(
      StatusOfBare(three + Settings{"rules.all={rooms: {is: chamber}, count: {min: 3}}"}).ok());
}

TEST(PrefabLimits, ALegendThatARuleForbidsIsRefusedWithTheReason) {
  EXPECT_THAT(
      MessageOf(StatusOfBare(Tables() + Settings{"productions.onward.large=null",
                                                 "rules.few={content: {is: prop, max: 2}}"})),
      AllOf(HasSubstr("roles.chamber.prefabs"), HasSubstr("the rule few")));
}

TEST(PrefabLimits, AFaultyMarkIsRefused) {
  for (const auto& [legend, message] : {std::pair("{T: {prop: stool, enemy: rat}}", "one entity"),
                                        {"{T: {prop: stool, terrain: scenery}}", "floor or water"},
                                        {"{T: {prop: rat}}", "prop"},
                                        {"{T: {}, TT: {}}", "one ASCII"},
                                        {"{T: {}, \"+\": {}}", "keep their meanings"}}) {
    EXPECT_THAT(
        MessageOf(StatusOfBare(Marked() + Settings{absl::StrCat("prefabs.it.legend=", legend)})),
        AllOf(HasSubstr("prefabs.it.legend"), HasSubstr(message)));
  }
}

}  // namespace
}  // namespace undercroft::key_tests
