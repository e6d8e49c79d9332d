// The built-in recipes pay for the walk: in their dead ends, at their keys and in their set pieces.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/analysis/sample.h"
#include "core/generate/generate.h"
#include "core/model/holdings.h"
#include "tests/support/recipes.h"
#include "tests/support/seeds.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

constexpr int kSeeds = 40;

struct Share {
  int part = 0;
  int whole = 0;

  void Add(bool counts) {
    part += counts ? 1 : 0;
    ++whole;
  }
  bool IsUnder(int percent) const { return 100 * part < percent * whole; }
};

// Calls `visit(dungeon, room, holdings)`.
template <typename Visit>
void ForEachRoom(const Recipe& recipe, Visit visit) {
  for (const std::string& seed : SweepSeeds(kSeeds)) {
    const Dungeon dungeon = OrFail(Generate(recipe, seed));
    const std::vector<RoomHoldings> holdings = HoldingsOf(dungeon);
    for (const Room& room : dungeon.rooms) visit(dungeon, room, holdings[room.id]);
  }
}

bool GivesSomething(const Room& room, const RoomHoldings& held) {
  return room.role == "shrine" || held.entities[Category::kPickup] > 0 ||
         held.entities[Category::kKey] > 0 || held.entities[Category::kQuest] > 0;
}

class Worth : public testing::TestWithParam<const char*> {};

TEST_P(Worth, EveryKindOfDeadEndGivesSomething) {
  std::map<std::string, Share> bare;
  ForEachRoom(TestRecipe(GetParam()),
              [&](const Dungeon&, const Room& room, const RoomHoldings& held) {
                if (held.dead_end) bare[room.role].Add(!GivesSomething(room, held));
              });
  EXPECT_GE(bare.size(), 5U);
  for (const auto& [role, share] : bare) EXPECT_TRUE(share.IsUnder(5)) << role;
}

// So that a role which is seldom a dead end, or is added later, is not missed.
TEST_P(Worth, EveryRoleHasLootForADeadEndAndAGuardForAKey) {
  const Recipe recipe = TestRecipe(GetParam());
  for (const Role& role : recipe.roles) {
    if ((role.labels & recipe.population.safe).any() || role.name == "exit") continue;
    const Chances& loot = role.population.loot.chances;
    const Chances& enemies = role.population.enemy_chances;
    EXPECT_EQ(loot.dead_end.value_or(loot.usual), 100) << role.name;
    EXPECT_EQ(enemies.key.value_or(enemies.usual), 100) << role.name;
  }
}

TEST_P(Worth, AKeyIsGuardedUnlessItsRoomIsSafeAndFewAre) {
  Share unguarded;
  ForEachRoom(TestRecipe(GetParam()),
              [&](const Dungeon&, const Room& room, const RoomHoldings& held) {
                if (held.entities[Category::kKey] == 0) return;
                const bool safe = std::ranges::count(room.tags, "safe") > 0;
                EXPECT_EQ(held.entities[Category::kEnemy] == 0, safe) << room.role;
                unguarded.Add(safe);
              });
  EXPECT_TRUE(unguarded.IsUnder(5)) << unguarded.part << " of " << unguarded.whole;
}

TEST_P(Worth, AllGrowthAndAllThatLivesOnTerrainIsSeenAndSeedsDifferInIt) {
  const Recipe recipe = TestRecipe(GetParam());
  std::set<std::set<std::string>> mixes;
  std::set<std::string> terrains;
  std::set<std::string> entities;
  for (const std::string& seed : SweepSeeds(kSeeds)) {
    const Dungeon dungeon = OrFail(Generate(recipe, seed));
    std::set<std::string> mix;
    for (const Terrain& terrain : dungeon.terrains) mix.insert(terrain.name);
    terrains.insert(mix.begin(), mix.end());
    mixes.insert(mix);
    for (const Entity& entity : dungeon.entities) entities.insert(entity.name);
  }
  EXPECT_GE(mixes.size(), 8U);
  EXPECT_GE(recipe.population.growth.size(), 4U);
  for (const Growth& growth : recipe.population.growth) {
    EXPECT_TRUE(terrains.contains(recipe.terrains[growth.terrain].name)) << growth.name;
  }
  for (const TableEntry& prop : recipe.population.props) {
    const std::string& name = recipe.entity_kinds[prop.kind].name;
    EXPECT_TRUE(!prop.habitat.names_terrain() || entities.contains(name)) << name;
  }
}

TEST_P(Worth, AllThatNamesATerrainGoesWithIt) {
  const Recipe recipe = TestRecipe(GetParam(), {"terrains=null"});
  EXPECT_TRUE(recipe.population.growth.empty());
  EXPECT_TRUE(OrFail(Generate(recipe, "1")).terrains.empty());
}

INSTANTIATE_TEST_SUITE_P(BuiltIn, Worth,
                         testing::Values("crypt", "caverns", "ruins", "keep", "temple"));

TEST(SetPieces, RemovingAPrefabsTerrainLeavesItsPillarsAndChasms) {
  const std::vector<std::string> drawn = {"roles.boss={shapes: [], prefabs: idol_court}"};
  std::vector<std::string> bare = drawn;
  bare.insert(bare.end(), {"terrains.statue=null", "terrains.lava=null"});
  const Dungeon with = OrFail(Generate(TestRecipe("temple", drawn), "1"));
  const Dungeon without = OrFail(Generate(TestRecipe("temple", bare), "1"));
  EXPECT_EQ(without.layout_digest, with.layout_digest);
  EXPECT_EQ(std::ranges::count(with.terrains, "statue", &Terrain::name), 1);
  EXPECT_EQ(std::ranges::count(without.terrains, "statue", &Terrain::name), 0);
}

TEST(SetPieces, AnArmouryHoldsLootAndAMoatBridgeCrossesAChasm) {
  Share empty;
  Share dry;
  ForEachRoom(TestRecipe("keep"),
              [&](const Dungeon& dungeon, const Room& room, const RoomHoldings& held) {
                if (room.role == "armoury") empty.Add(held.entities[Category::kPickup] == 0);
                if (room.role != "moat_bridge") return;
                bool chasm = false;
                for (int y = room.bounds.y; y < room.bounds.bottom(); ++y) {
                  for (int x = room.bounds.x; x < room.bounds.right(); ++x) {
                    chasm = chasm || dungeon.TileAt({x, y}) == tile::kChasm;
                  }
                }
                dry.Add(!chasm);
              });
  EXPECT_TRUE(empty.IsUnder(1)) << empty.part << " of " << empty.whole;
  EXPECT_TRUE(dry.IsUnder(10)) << dry.part << " of " << dry.whole;
}

TEST(SetPieces, NoArenaIsInAThirdOfTheCaverns) {
  std::map<std::string, int> arenas;
  int dungeons = 0;
  ForEachRoom(TestRecipe("caverns"), [&](const Dungeon&, const Room& room, const RoomHoldings&) {
    if (room.role == "boss") ++dungeons;
    if (room.role == "boss" || room.role == "miniboss") ++arenas[room.shape + room.prefab];
  });
  EXPECT_GE(arenas.size(), 10U);
  for (const auto& [arena, count] : arenas) EXPECT_LT(3 * count, dungeons) << arena;
}

TEST(Analysis, CountsBareDeadEndsAndUnguardedKeys) {
  const auto percent = [](Metric metric, const std::vector<std::string>& overrides) {
    const Recipe recipe = TestRecipe(R"(
extends: []
roles: {entry: {}, exit: {}, room: {}}
path: {steps: 8}
arc: {all: {production: any}}
branches: {rooms: 14, production: any}
productions: {any: {plain: {rooms: room}}}
locks: {count: 1, keys: [iron_key]}
bestiary: {rat: {}}
loot: {coin: {}}
)",
                                     overrides);
    Sample sample;
    WorkMeter meter = MeterFor(nullptr);
    ReadDungeon(recipe, OrFail(Generate(recipe, "1")), meter, sample);
    return sample.values[IndexOf(metric)];
  };
  EXPECT_GT(percent(Metric::kBareDeadEnds, {"roles.room.loot.chance=0"}), 50);
  EXPECT_EQ(percent(Metric::kBareDeadEnds, {"roles.room.loot.chance=100"}), 0);
  EXPECT_EQ(percent(Metric::kBareDeadEnds,
                    {"roles.room.loot.chance=0", "tags.safe={}", "roles.room.tags=safe"}),
            0);
  EXPECT_EQ(percent(Metric::kUnguardedKeys, {"roles.room.enemies.chance=0"}), 100);
  EXPECT_EQ(percent(Metric::kUnguardedKeys, {"roles.room.enemies.chance=100"}), 0);
}

}  // namespace
}  // namespace undercroft
