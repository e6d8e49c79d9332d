// Every key of `content` and of the four tables, and those of a role that say what its rooms hold,
// measured in the dungeon.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "tests/core/keys/bases.h"

namespace undercroft::key_tests {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Ge;
using testing::Le;

struct TableKeys {
  Category category;
  std::string chance, draws, description, weight, is, is_not, water, depth, tension, spot, group,
      properties;
};

std::array<TableKeys, 4> Tables() {
  return {
      {{Category::kEnemy, "roles.*.enemies.chance", "", "bestiary.*.description",
        "bestiary.*.weight", "bestiary.*.habitat.is", "bestiary.*.habitat.not",
        "bestiary.*.habitat.water", "bestiary.*.habitat.depth", "bestiary.*.habitat.tension",
        "bestiary.*.spot", "bestiary.*.group", "bestiary.*.properties.*"},
       {Category::kHazard, "roles.*.hazards.chance", "roles.*.hazards.draws",
        "hazards.*.description", "hazards.*.weight", "hazards.*.habitat.is",
        "hazards.*.habitat.not", "hazards.*.habitat.water", "hazards.*.habitat.depth",
        "hazards.*.habitat.tension", "hazards.*.spot", "hazards.*.group", "hazards.*.properties.*"},
       {Category::kPickup, "roles.*.loot.chance", "roles.*.loot.draws", "loot.*.description",
        "loot.*.weight", "loot.*.habitat.is", "loot.*.habitat.not", "loot.*.habitat.water",
        "loot.*.habitat.depth", "loot.*.habitat.tension", "loot.*.spot", "loot.*.group",
        "loot.*.properties.*"},
       {Category::kProp, "roles.*.props.chance", "roles.*.props.draws", "props.*.description",
        "props.*.weight", "props.*.habitat.is", "props.*.habitat.not", "props.*.habitat.water",
        "props.*.habitat.depth", "props.*.habitat.tension", "props.*.spot", "props.*.group",
        "props.*.properties.*"}}};
}

std::vector<Entity> EntitiesOf(const Dungeon& dungeon, const Room& room, Category category) {
  std::vector<Entity> found;
  for (const Entity& entity : dungeon.entities) {
    if (entity.room == room.id && entity.category == category) found.push_back(entity);
  }
  return found;
}

int CountNamed(const Dungeon& dungeon, const Room& room, const std::string& name) {
  return static_cast<int>(std::ranges::count_if(dungeon.entities, [&](const Entity& entity) {
    return entity.room == room.id && entity.name == name;
  }));
}

bool HasIt(const Dungeon& dungeon, const Room& room) { return CountNamed(dungeon, room, "it") > 0; }

class ContentKeys : public OnEachBase {
 protected:
  // Plain, roomy chambers, which nothing but their role keeps empty.
  static Settings Roomy() {
    Settings settings = {"roles.chamber.shapes=[]", "roles.chamber.size={min: 7, max: 13}",
                         "super_rooms.share=0", "rules=null"};
    for (const ClusterKind& kind : TestRecipe(GetParam()).cluster_kinds) {
      settings.push_back(Set(
          "clusters.*", "{enemy_chance: 100, hazard_chance: 100, pickup_chance: 100}", kind.name));
    }
    return settings;
  }

  // Every chamber draws from the table, in which `it` is the only entry with any weight.
  static Settings OnlyIt(const TableKeys& table) {
    Settings settings = Roomy();
    for (const EntityKind& kind : TestRecipe(GetParam()).entity_kinds) {
      if (kind.category == table.category) settings.push_back(Set(table.weight, 0, kind.name));
    }
    if (!table.draws.empty()) settings.push_back(Set(table.draws, 1, "chamber"));
    return settings + Settings{Set(table.weight, 1), Set(table.chance, 100, "chamber")};
  }

  // Every chamber has enemies, all of the kind `it`, for this budget.
  static Settings Fights(int budget) {
    return OnlyIt(Tables()[0]) +
           Settings{Set("content.budget.calm", budget), Set("content.budget.tense", budget)};
  }

  static void ExpectBudget(const Settings& settings, int budget, const char* role = "chamber") {
    ForEach(role, settings,
            [&](const Dungeon&, const Room& room) { EXPECT_EQ(room.encounter.budget, budget); });
  }
};

TEST_P(ContentKeys, AChanceOfNoneIsNeverAndOfAllAlways) {
  for (const TableKeys& table : Tables()) {
    const auto percent = [&](int chance, const Settings& more = {}) {
      return PercentOfChambers(
          Roomy() + more + Settings{Set(table.chance, chance, "chamber")},
          [&](const Dungeon& dungeon, const Room& room) {
            return !EntitiesOf(dungeon, room, table.category).empty();
          },
          chance == 50 ? 30 : kSeeds);
    };
    EXPECT_EQ(percent(0), 0) << table.chance;
    EXPECT_THAT(percent(50), AllOf(Ge(33), Le(67))) << table.chance;
    EXPECT_EQ(percent(100), 100) << table.chance;
    // Where the floor is least, and all of the rest wants it too.
    Settings crowded = {"shapes.it={pillars: grid, chasm: moat}", "roles.chamber.shapes=[it]"};
    for (const TableKeys& each : Tables()) crowded.push_back(Set(each.chance, 100, "chamber"));
    EXPECT_EQ(percent(100, crowded), 100) << table.chance;
    EXPECT_EQ(percent(100, crowded + Settings{"roles.chamber.size={min: 3, max: 4}"}), 100);
  }
}

TEST_P(ContentKeys, ADeadEndAndAKeysRoomHaveChancesOfTheirOwn) {
  const std::array<std::pair<std::string, std::string>, 4> keys = {
      {{"roles.*.enemies.dead_end_chance", "roles.*.enemies.key_chance"},
       {"roles.*.hazards.dead_end_chance", "roles.*.hazards.key_chance"},
       {"roles.*.loot.dead_end_chance", "roles.*.loot.key_chance"},
       {"roles.*.props.dead_end_chance", "roles.*.props.key_chance"}}};
  const Settings locked = Roomy() + Settings{"locks.count=2", "locks.keys=[red, blue]"};
  const std::string layout = With(locked, 1).at(0).layout_digest;
  for (size_t index = 0; index < keys.size(); ++index) {
    const TableKeys table = Tables()[index];
    for (const auto& [usual, by_key] :
         {std::pair(0, false), {0, true}, {100, false}, {100, true}}) {
      const std::string& key = by_key ? keys[index].second : keys[index].first;
      const Settings settings =
          locked + Settings{Set(table.chance, usual, "chamber"), Set(key, 100 - usual, "chamber")};
      int exceptions = 0;
      const bool for_keys = by_key;
      const bool filled = usual == 100;
      ForEach(
          "chamber", settings,
          [&](const Dungeon& dungeon, const Room& room) {
            const auto has = [&](Category category) {
              return !EntitiesOf(dungeon, room, category).empty();
            };
            const bool exception = for_keys ? has(Category::kKey)
                                            : LinksAt(dungeon, room.id) == 1 &&
                                                  !has(Category::kKey) && !has(Category::kQuest);
            exceptions += exception ? 1 : 0;
            EXPECT_EQ(has(table.category), exception != filled);
          },
          2 * kSeeds);
      EXPECT_GT(exceptions, 0) << key;
      EXPECT_EQ(With(settings, 1).at(0).layout_digest, layout) << key;
    }
  }
}

TEST_P(ContentKeys, EachDrawBringsAGroup) {
  for (const TableKeys& table : Tables()) {
    if (table.draws.empty()) continue;
    for (const auto& [draws, group] : {std::pair(0, 1), {1, 1}, {3, 2}, {32, 1}, {1, 32}}) {
      ForEach("chamber",
              OnlyIt(table) + Settings{"roles.chamber.size={min: 11, max: 13}",
                                       Set(table.draws, draws, "chamber"), Set(table.group, group)},
              [&](const Dungeon& dungeon, const Room& room) {
                EXPECT_EQ(CountNamed(dungeon, room, "it"), draws * group);
              });
    }
  }
}

TEST_P(ContentKeys, EntriesAreDrawnByWeight) {
  for (const TableKeys& table : Tables()) {
    const auto percent = [&](int weight, int other) {
      return PercentOfChambers(
          OnlyIt(table) + Settings{Set(table.weight, weight), Set(table.weight, other, "other")},
          HasIt, 25);
    };
    EXPECT_EQ(percent(0, 1), 0) << table.weight;
    EXPECT_EQ(percent(10'000, 0), 100) << table.weight;
    EXPECT_THAT(percent(3, 1), AllOf(Ge(60), Le(90))) << table.weight;
  }
}

TEST_P(ContentKeys, AnEntryKeepsToItsHabitat) {
  const Settings wet = {"shapes.wet={water: center}", "roles.chamber.shapes=[wet]"};
  for (const TableKeys& table : Tables()) {
    const auto percent = [&](const Settings& settings) {
      // A muddy shore would make a chamber wet, whatever its shape.
      return PercentOfChambers(OnlyIt(table) + settings + Settings{"features=null"}, HasIt);
    };
    SCOPED_TRACE(table.is);
    EXPECT_EQ(percent({Set(table.is, "chamber")}), 100);
    EXPECT_EQ(percent({Set(table.is, "[hall, exit]")}), 0);
    EXPECT_EQ(percent({Set(table.is_not, "hall")}), 100);
    EXPECT_EQ(percent({Set(table.is_not, "[hall, chamber]")}), 0);
    EXPECT_EQ(percent({Set(table.water, "false")}), 100);
    EXPECT_EQ(percent({Set(table.water, "true")}), 0);
    EXPECT_EQ(percent(wet + Settings{Set(table.water, "false")}), 0);
    EXPECT_EQ(percent(wet + Settings{Set(table.water, "true")}), 100);
    EXPECT_EQ(percent({Set(table.depth, "{min: 2}")}), 0);
    EXPECT_EQ(percent({Set(table.depth, 100), "content.depth=100"}), 100);
    ForEach("chamber", OnlyIt(table) + Settings{Set(table.tension, "{min: 30, max: 50}")},
            [](const Dungeon& dungeon, const Room& room) {
              EXPECT_EQ(HasIt(dungeon, room), room.tension >= 30 && room.tension <= 50);
            });
  }
}

// For a plain rectangle.
bool StandsAt(const std::string& spot, const Dungeon& dungeon, const Room& room, Point at) {
  const Rect inner = room.bounds.Grown(-1);
  const bool east_or_west = at.x < inner.x || at.x >= inner.right();
  const bool north_or_south = at.y < inner.y || at.y >= inner.bottom();
  if (spot == "wall") return east_or_west || north_or_south;
  if (spot == "corner") return east_or_west && north_or_south;
  if (spot == "water") return dungeon.TileAt(at) == tile::kWater;
  if (spot == "focus") return Chebyshev(at, room.bounds.center()) <= 1;
  return std::ranges::any_of(dungeon.links, [&](const Link& link) {
    if (link.from_room != room.id && link.to_room != room.id) return false;
    const Point door = link.from_room == room.id ? link.path.front() : link.path.back();
    return Rect::Spanning(door, room.center).Grown(1).Contains(at);
  });
}

TEST_P(ContentKeys, AnEntryStandsAtItsSpot) {
  for (const TableKeys& table : Tables()) {
    for (const std::string spot : {"wall", "corner", "focus", "way", "water"}) {
      const auto percent = [&](const std::string& set) {
        // A lake would take the walls that make a corner.
        Settings settings = {"shapes.wet={water: center}", "roles.chamber.shapes=[wet]",
                             "content.budget={calm: 1, tense: 1}", "features=null"};
        for (const TableKeys& each : Tables()) {
          if (each.category != table.category) settings.push_back(Set(each.chance, 0, "chamber"));
        }
        return PercentOfChambers(
            OnlyIt(table) + settings + Settings{Set(table.spot, set)},
            [&](const Dungeon& dungeon, const Room& room) {
              // Guards stand where they must.
              return (table.category == Category::kEnemy &&
                      room.encounter.tactic == Tactic::kGuard) ||
                     StandsAt(spot, dungeon, room,
                              EntitiesOf(dungeon, room, table.category).at(0).position);
            });
      };
      EXPECT_EQ(percent(spot), 100) << table.spot << spot;
      EXPECT_LT(percent("anywhere"), 100) << table.spot << spot;
    }
  }
}

TEST_P(ContentKeys, AnEntityCarriesItsPropertiesAndNotItsDescription) {
  for (const TableKeys& table : Tables()) {
    ForEach("chamber", OnlyIt(table) + Settings{Set(table.properties, "1d4")},
            [&](const Dungeon& dungeon, const Room& room) {
              EXPECT_EQ(EntitiesOf(dungeon, room, table.category).at(0).properties,
                        (Properties{{"note", "1d4"}}));
            });
    ExpectChangesNothing(OnlyIt(table), table.description);
  }
}

TEST_P(ContentKeys, TheBudgetFollowsItsFormula) {
  ExpectBudget(Fights(0), 0);
  ExpectBudget(Fights(10'000), 10'000);
  ForEach("chamber", Fights(100) + Settings{"content.budget.tense=200"},
          [](const Dungeon&, const Room& room) {
            EXPECT_EQ(room.encounter.budget, 100 + room.tension);
          });
  for (const int percent : {0, 50, 10'000}) {
    ExpectBudget(Fights(10) + Settings{Set("roles.*.enemies.budget", percent, "chamber")},
                 percent / 10);
    ExpectBudget(
        Fights(10) + Settings{"roles.chamber.tags=[dense]", Set("content.budget.dense", percent)},
        percent / 10);
    ExpectBudget(
        Fights(10) + Settings{Set("content.depth", 100), Set("content.budget.per_depth", percent)},
        10 + 99 * percent / 10);
    ExpectBudget(Fights(10) + Settings{Set("content.players", 64),
                                       Set("content.budget.per_player", percent)},
                 10 + 63 * percent / 10);
  }
  ForEach("chamber", {"content.depth=7"},
          [](const Dungeon&, const Room& room) { EXPECT_EQ(room.encounter.level, 7); });
}

TEST_P(ContentKeys, ABudgetBuysGroupsAtTheirCost) {
  for (const auto& [budget, cost, group] : {std::tuple(4, 1, 1), {4000, 1000, 2}, {9, 2, 4}}) {
    ForEach("chamber",
            Fights(budget) + Settings{Set("bestiary.*.cost", cost), Set("bestiary.*.group", group)},
            [&](const Dungeon& dungeon, const Room& room) {
              if (room.encounter.tactic == Tactic::kGuard) return;  // Posts may run out.
              std::map<int, int> groups;
              for (const Entity& enemy : EntitiesOf(dungeon, room, Category::kEnemy)) {
                ++groups[enemy.group];
              }
              EXPECT_EQ(room.encounter.spent, 4 * cost);
              EXPECT_EQ(Count(groups), 4 / group);
            });
  }
}

TEST_P(ContentKeys, ALeaderBringsItsFollowers) {
  for (const int count : {0, 3}) {
    ForEach("chamber",
            Fights(10 + count) + Settings{"bestiary.it.cost=10", "bestiary.pup={weight: 0}",
                                          Set("bestiary.*.followers.*", count, "it", "pup")},
            [&](const Dungeon& dungeon, const Room& room) {
              if (room.encounter.tactic == Tactic::kGuard) return;
              EXPECT_EQ(CountNamed(dungeon, room, "it"), 1);
              EXPECT_EQ(CountNamed(dungeon, room, "pup"), count);
            });
  }
}

TEST_P(ContentKeys, OnlyKindsThatLiveTogetherShareARoom) {
  const auto percent = [](const char* company) {
    return PercentOfChambers(
        Fights(8) + Settings{"bestiary.other.weight=1", Set("bestiary.*.lives_with", company)},
        [](const Dungeon& dungeon, const Room& room) {
          return HasIt(dungeon, room) && CountNamed(dungeon, room, "other") > 0;
        });
  };
  EXPECT_EQ(percent("[]"), 0);
  EXPECT_GT(percent("[other]"), 70);
}

TEST_P(ContentKeys, TheTacticSaysWhetherThereIsAFightAndABoss) {
  for (const auto& [word, tactic] :
       {std::pair("none", Tactic::kNone), {"guard", Tactic::kGuard}, {"boss", Tactic::kBoss}}) {
    ForEach("chamber",
            Fights(4) + Settings{Set("bestiary.*.boss", "true", "chief"),
                                 Set("roles.*.enemies.tactic", word, "chamber")},
            [&](const Dungeon& dungeon, const Room& room) {
              EXPECT_EQ(room.encounter.tactic, tactic);
              EXPECT_EQ(CountNamed(dungeon, room, "chief"), tactic == Tactic::kBoss ? 1 : 0);
              EXPECT_EQ(room.encounter.spent > 0, tactic != Tactic::kNone);
            });
  }
  std::set<Tactic> tactics;
  ForEach("chamber", Fights(4) + Settings{"roles.chamber.enemies.tactic=roam"},
          [&](const Dungeon&, const Room& room) { tactics.insert(room.encounter.tactic); });
  tactics.erase(Tactic::kGuard);  // Of a key or a quest's thing.
  EXPECT_THAT(tactics, ElementsAre(Tactic::kRoam));
}

INSTANTIATE_TEST_SUITE_P(Recipes, ContentKeys, Bases(), BaseName);

}  // namespace
}  // namespace undercroft::key_tests
