// What the built-in recipes hold, and where it stands.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/generate/generate.h"
#include "core/play/playable.h"
#include "tests/support/recipes.h"
#include "tests/support/seeds.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

const TableEntry& CreatureNamed(const Recipe& recipe, const std::string& name) {
  return *std::ranges::find(recipe.population.bestiary, name, [&](const TableEntry& entry) {
    return recipe.entity_kinds[entry.kind].name;
  });
}

std::vector<Entity> EnemiesIn(const Dungeon& dungeon, OwnerId room) {
  std::vector<Entity> enemies = dungeon.entities;
  std::erase_if(enemies, [&](const Entity& entity) {
    return entity.room != room || entity.category != Category::kEnemy;
  });
  return enemies;
}

int TotalOf(const Dungeon& dungeon, int Encounter::* field) {
  int total = 0;
  for (const Room& room : dungeon.rooms) total += room.encounter.*field;
  return total;
}

class BuiltIn : public testing::TestWithParam<const char*> {
 protected:
  template <typename Check>
  void ForEachDungeon(Check check) {
    for (const std::string& seed : SweepSeeds(40)) {
      SCOPED_TRACE("seed " + seed);
      check(Playable(OrFail(Generate(recipe_, seed))));
    }
  }

  const Recipe recipe_ = TestRecipe(GetParam());
};

TEST_P(BuiltIn, LeavesDoorwaysClear) {
  ForEachDungeon([](const Playable& playable) {
    for (const Entity& entity : playable.dungeon().entities) {
      if (!playable.RoomOf(entity.room).prefab.empty()) continue;  // It may mark any tile.
      for (int index = 0; index < 9; ++index) {
        const OwnerId owner =
            playable.OwnerAt(entity.position + Point{index % 3 - 1, index / 3 - 1});
        ASSERT_TRUE(owner == 0 || owner == entity.room) << entity.name << " in " << entity.room;
      }
    }
  });
}

TEST_P(BuiltIn, CanBeWalkedEvenIfEveryEntityIsSolid) {
  ForEachDungeon([](const Playable& playable) {
    const Dungeon& dungeon = playable.dungeon();
    std::string tiles = dungeon.tiles;
    const auto tile_at = [&](Point at) -> char& { return tiles[at.y * dungeon.width + at.x]; };
    for (const Entity& entity : dungeon.entities) {
      // Some prefabs mark a trap on a bridge.
      const bool drawn = !playable.RoomOf(entity.room).prefab.empty();
      if (!drawn || entity.category != Category::kHazard) tile_at(entity.position) = tile::kPillar;
    }
    for (std::vector<Point> open = {dungeon.spawn_tiles[0]}; !open.empty();) {
      const Point at = open.back();
      open.pop_back();
      if (!tile::IsWalkable(tile_at(at))) continue;
      tile_at(at) = '!';
      for (const Side side : kSides) open.push_back(at + Outward(side));
    }
    // Such a trap need not be reached itself.
    for (const Entity& entity : dungeon.entities) {
      if (tile::IsWalkable(tile_at(entity.position))) tile_at(entity.position) = tile::kPillar;
    }
    EXPECT_EQ(std::ranges::count_if(tiles, tile::IsWalkable), 0);
    for (const Entity& entity : dungeon.entities) {
      if (entity.category != Category::kKey && entity.category != Category::kQuest &&
          entity.category != Category::kPickup) {
        continue;
      }
      EXPECT_TRUE(std::ranges::any_of(kSides, [&](Side side) {
        return tile_at(entity.position + Outward(side)) == '!';
      })) << entity.name;
    }
  });
}

TEST_P(BuiltIn, SpendsEachBudgetOnEnemiesThatLiveTogether) {
  ForEachDungeon([&](const Playable& playable) {
    const Dungeon& dungeon = playable.dungeon();
    for (const Room& room : dungeon.rooms) {
      int spent = 0;
      int bosses = 0;
      std::map<int, const TableEntry*> leaders;
      for (const Entity& enemy : EnemiesIn(dungeon, room.id)) {
        const TableEntry& entry = CreatureNamed(recipe_, enemy.name);
        spent += entry.cost;
        bosses += entry.boss ? 1 : 0;
        leaders.emplace(enemy.group, &entry);
        if (entry.spot == Spot::kWater && room.prefab.empty()) {
          EXPECT_EQ(dungeon.TileAt(enemy.position), tile::kWater);
        }
      }
      EXPECT_EQ(spent, room.encounter.spent);
      EXPECT_EQ(bosses, room.role == "boss" || room.role == "miniboss" ? 1 : 0) << room.role;
      for (const auto& [group, one] : leaders) {
        for (const auto& [other_group, other] : leaders) {
          const auto index = other - recipe_.population.bestiary.data();
          EXPECT_TRUE(one == other || std::ranges::count(one->lives_with, index) > 0);
        }
      }
    }
    EXPECT_GT(TotalOf(dungeon, &Encounter::spent) * 10, TotalOf(dungeon, &Encounter::budget) * 6);
  });
}

TEST_P(BuiltIn, StandsGuardsBetweenTheDoorAndThePrize) {
  int guards = 0;
  ForEachDungeon([&](const Playable& playable) {
    const Dungeon& dungeon = playable.dungeon();
    for (const Room& room : dungeon.rooms) {
      const auto ways = playable.ExitsOf(room.id);
      const auto prize = std::ranges::find_if(dungeon.entities, [&](const Entity& entity) {
        return entity.room == room.id && entity.category != Category::kEnemy;
      });
      if (room.encounter.tactic != Tactic::kGuard || ways.size() != 1 || !room.prefab.empty() ||
          playable.LinkOf(ways[0]).path.empty() || prize == dungeon.entities.end() ||
          prize->category == Category::kProp || prize->category == Category::kHazard) {
        continue;
      }
      const Point door = playable.LinkOf(ways[0]).path.back();
      const std::vector<Entity> enemies = EnemiesIn(dungeon, room.id);
      // A room that must have an enemy gets one even if no post is free.
      const Role& role = *std::ranges::find(recipe_.roles, room.role, &Role::name);
      const Chances& chances = role.population.enemy_chances;
      const int chance =
          prize->category == Category::kKey ? chances.key.value_or(chances.usual) : chances.usual;
      if (enemies.size() == 1 && chance == 100) continue;
      for (const Entity& guard : enemies) {
        if (CreatureNamed(recipe_, guard.name).spot == Spot::kWater) continue;
        ++guards;
        EXPECT_LT(SquaredDistance(guard.position, door), SquaredDistance(prize->position, door));
      }
    }
  });
  EXPECT_GT(guards, 5);
}

TEST_P(BuiltIn, HasAQuestAndASkillRoomAtEverySize) {
  if (!recipe_.path.flows.empty()) GTEST_SKIP() << "its size is drawn";
  for (const auto& [steps, branches, seeds] :
       {std::tuple(8, 0, 20), {8, 4, 10}, {16, 24, 10}, {140, 259, 1}}) {
    const Recipe recipe = TestRecipe(GetParam(), {"path.steps=" + std::to_string(steps),
                                                  "branches.rooms=" + std::to_string(branches)});
    for (const std::string& seed : SweepSeeds(seeds)) {
      const Dungeon dungeon = OrFail(Generate(recipe, seed));
      EXPECT_FALSE(dungeon.gameplay.quests.empty()) << steps << " steps, seed " << seed;
      EXPECT_GT(std::ranges::count(dungeon.gameplay.interactions, 0, &Interaction::step), 0);
      EXPECT_GE(Count(dungeon.spawn_tiles), 4);
    }
  }
}

TEST_P(BuiltIn, UsesEveryEntryOfItsTables) {
  std::set<std::string> seen;
  for (const char* depth : {"content.depth=1", "content.depth=4"}) {
    const Recipe recipe = TestRecipe(GetParam(), {depth});
    for (const std::string& seed : SweepSeeds(40)) {
      for (const Entity& entity : OrFail(Generate(recipe, seed)).entities) seen.insert(entity.name);
    }
  }
  for (const EntityKind& kind : recipe_.entity_kinds) {
    EXPECT_TRUE(kind.category == Category::kKey || seen.contains(kind.name)) << kind.name;
  }
}

INSTANTIATE_TEST_SUITE_P(Recipes, BuiltIn,
                         testing::Values("crypt", "caverns", "ruins", "keep", "temple"));

TEST(Budget, FollowsTensionTagsDepthAndPlayers) {
  const Dungeon dungeon = OrFail(
      Generate(TestRecipe("crypt", {"content.depth=3", "content.players=3",
                                    "content.budget={calm: 100, tense: 200, per_depth: 25}"}),
               "1"));
  int checked = 0;
  for (const Room& room : dungeon.rooms) {
    if (room.encounter.tactic == Tactic::kNone) continue;
    if (room.role != "chamber" && room.role != "miniboss") continue;
    const int dense = room.role == "miniboss" ? 2 : 1;
    EXPECT_EQ(room.encounter.budget, (100 + room.tension) * dense * 3);  // 150% of 200%.
    EXPECT_EQ(room.encounter.level, 3);
    ++checked;
  }
  EXPECT_GT(checked, 1);
}

TEST(Habitat, KeepsAKindToItsRoomsAndDepths) {
  const std::string imp = "bestiary.imp={weight: 9000, habitat: {is: hall, depth: {min: 2}}}";
  const Dungeon shallow = OrFail(Generate(TestRecipe("crypt", {imp}), "1"));
  EXPECT_EQ(std::ranges::count(shallow.entities, "imp", &Entity::name), 0);
  const Dungeon deep = OrFail(Generate(TestRecipe("crypt", {imp, "content.depth=2"}), "1"));
  std::set<std::string> roles;
  for (const Entity& entity : deep.entities) {
    if (entity.name == "imp") roles.insert(deep.rooms[entity.room - 1].role);
  }
  EXPECT_EQ(roles, std::set<std::string>{"hall"});
}

TEST(Clusters, ThatNeverHaveEnemiesHazardsOrPickupsHoldNone) {
  const Recipe recipe = TestRecipe(
      "ruins", {"clusters.outskirts={enemy_chance: 0, hazard_chance: 0, pickup_chance: 0}"});
  const Dungeon dungeon = OrFail(Generate(recipe, "1"));
  for (const Entity& entity : dungeon.entities) {
    const Room& room = dungeon.rooms[entity.room - 1];
    if (dungeon.clusters[room.cluster - 1].kind != "outskirts" || room.role == "miniboss") continue;
    EXPECT_GT(entity.category, Category::kPickup) << entity.name;
  }
}

}  // namespace
}  // namespace undercroft
