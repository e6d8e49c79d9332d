// `content` rules, and what editing the population may and may not change. Generate proves every
// rule on the finished dungeon, so a dungeon that comes back has met them.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "core/formats/recipe/load.h"
#include "core/generate/generate.h"
#include "tests/support/recipes.h"
#include "tests/support/seeds.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

using ::testing::HasSubstr;

Recipe CryptWith(const std::string& rules, const std::vector<std::string>& overrides = {}) {
  return TestRecipe("extends: crypt\nrules: {" + rules + "}", overrides);
}

// The percent of seeds that need no second attempt. Every seed must give a dungeon.
int PercentAtOnce(const Recipe& recipe) {
  const std::vector<std::string> seeds = SweepSeeds(50);
  int at_once = 0;
  for (const std::string& seed : seeds) {
    Effort effort;
    EXPECT_EQ(Generate(recipe, seed, {.effort = &effort}).status(), absl::OkStatus()) << seed;
    at_once += effort.attempts == 1 ? 1 : 0;
  }
  return 100 * at_once / Count(seeds);
}

class Steering : public testing::TestWithParam<const char*> {};

TEST_P(Steering, MeetsTheRulesOnEverySeedAndCostsFewAttempts) {
  static const int kPlain = PercentAtOnce(TestRecipe("crypt"));
  const int steered = PercentAtOnce(CryptWith(GetParam()));
  RecordProperty("percent_at_first_attempt", steered);
  EXPECT_GE(steered, kPlain - 8);
}

INSTANTIATE_TEST_SUITE_P(
    Content, Steering,
    testing::Values("a: {rooms: {is: vault}, content: {is: pickup, min: 2, max: 2}}",
                    "a: {rooms: {is: vault}, content: {is: pickup, min: 6}}",
                    "a: {content: {is: enemy, per: dungeon, min: 200}}",
                    "a: {content: {is: enemy, per: dungeon, max: 10}}",
                    "a: {content: {is: enemy, per: dungeon, min: 33, max: 33}}",
                    "a: {content: {is: enemy, per: quadrant, min: 25}}",
                    "a: {content: {is: enemy, per: quadrant, max: 4}}",
                    "a: {content: {is: enemy, max: 2}}",
                    "a: {rooms: {not: safe}, content: {is: enemy, min: 2}}",
                    "a: {rooms: {is: dense}, content: {is: enemy, min: 8}}",
                    "a: {content: {is: hazard, per: dungeon, min: 50}}",
                    "a: {content: {is: hazard, per: dungeon, max: 0}}",
                    "a: {content: {is: hazard, per: quadrant, min: 6, max: 7}}",
                    "a: {content: {is: prop, min: 1}}",
                    "a: {content: {is: wraith, per: dungeon, min: 3}}",
                    "a: {content: {is: skeleton, per: dungeon, max: 0}}",
                    "a: {content: {is: quest, per: dungeon, min: 14}}",
                    "a: {content: {is: quest, per: dungeon, max: 0}}",
                    "a: {rooms: {is: shrine}, content: {is: quest, min: 1}}",
                    "a: {content: {is: funeral_bell, per: dungeon, min: 1}}",
                    "a: {content: {is: [enemy, hazard, pickup, key, quest, prop], max: 1}}",
                    "a: {content: {is: [pickup, key], per: dungeon, min: 12, max: 12}}",
                    "a: {content: {is: enemy, per: dungeon, min: 20, max: 20}},"
                    "b: {content: {is: ghoul, per: dungeon, min: 15}},"
                    "c: {rooms: {place: path}, content: {is: enemy, per: dungeon, max: 6}}",
                    "a: {content: {is: [enemy, quest], per: dungeon, max: 8}},"
                    "b: {content: {is: enemy, per: dungeon, min: 7}}",
                    "a: {content: {is: [enemy, hazard], max: 3}},"
                    "b: {rooms: {is: dense}, content: {is: enemy, min: 2}},"
                    "c: {content: {is: hazard, per: dungeon, min: 60}}"));

TEST(Minimums, HoldInEveryCluster) {
  const Recipe recipe = TestRecipe(
      "extends: ruins\nrules: {a: {content: {is: hazard, per: cluster, min: 7, max: 8}}}");
  for (const std::string& seed : SweepSeeds(20)) {
    EXPECT_EQ(Generate(recipe, seed).status(), absl::OkStatus()) << seed;
  }
}

TEST(Minimums, PutANamedMonsterInItsHabitat) {
  const Recipe recipe = CryptWith("a: {content: {is: lich, per: dungeon, min: 1}}");
  for (const std::string& seed : SweepSeeds(20)) {
    const Dungeon dungeon = OrFail(Generate(recipe, seed));
    ASSERT_EQ(std::ranges::count(dungeon.entities, "lich", &Entity::name), 1) << seed;
    const Entity& lich = *std::ranges::find(dungeon.entities, "lich", &Entity::name);
    EXPECT_EQ(dungeon.rooms[lich.room - 1].role, "boss") << seed;
  }
}

TEST(Minimums, ThatNoFloorCanHoldAreRefusedAsUnmet) {
  const Recipe recipe = CryptWith("horde: {content: {is: enemy, per: dungeon, min: 25000}}");
  Effort effort;
  EXPECT_FALSE(Generate(recipe, "1", {.effort = &effort}).ok());
  EXPECT_GT(
      effort.unpaid[std::ranges::find(recipe.rules, "horde", &Rule::name) - recipe.rules.begin()],
      0);
}

TEST(Maximums, GoToTheBossFirst) {
  const Recipe recipe = CryptWith("a: {content: {is: enemy, per: dungeon, max: 1}}");
  const Dungeon dungeon = OrFail(Generate(recipe, "1"));
  EXPECT_EQ(std::ranges::count(dungeon.entities, "lich", &Entity::name), 1);
}

TEST(Layout, IsTheSameWhateverTheEnemiesAndLoot) {
  const std::string rules =
      "a: {content: {is: enemy, per: quadrant, min: 9}},"
      "b: {rooms: {is: vault}, content: {is: pickup, min: 3}},"
      "c: {content: {is: ghoul, per: dungeon, min: 4}}";
  for (const std::string& extra : {std::string(), rules}) {
    const Recipe plain = CryptWith(extra);
    for (const char* edit :
         {"content.depth=9", "content.players=6", "content.budget.tense=40", "loot.gold=null",
          "loot.amulet={weight: 90}", "bestiary.ant={cost: 1, weight: 500}",
          "bestiary.ghoul.habitat.is=gallery", "roles.hall.loot.chance=100",
          "roles.boss.enemies.tactic=roam", "hazards.abyss={weight: 900}", "props.urn=null"}) {
      const Recipe edited = CryptWith(extra, {edit});
      int changed = 0;
      for (const std::string& seed : SweepSeeds(8)) {
        const Dungeon before = OrFail(Generate(plain, seed));
        const Dungeon after = OrFail(Generate(edited, seed));
        ASSERT_EQ(before.layout_digest, after.layout_digest) << edit << ", seed " << seed;
        changed += before.digest != after.digest ? 1 : 0;
      }
      EXPECT_GT(changed, 0) << edit;
    }
  }
}

TEST(Limit, OnEntitiesHoldsWhateverTheBudgets) {
  const Recipe recipe =
      TestRecipe("crypt", {"path.steps=700", "branches.rooms=1299", "content.players=64",
                           "content.budget.calm=1000", "roles.chamber.props.draws=32",
                           "roles.hall.props.draws=32", "roles.gallery.props.draws=32"});
  EXPECT_EQ(Count(OrFail(Generate(recipe, "1")).entities), kMaxEntities);
}

TEST(Quests, ThatFindNoRoomAreRefusedUnlessOptional) {
  const std::string text =
      "extends: crypt\nquests: {errand: {steps: [{thing: bell, rooms: {is: boss, place: "
      "branch}}]}}";
  EXPECT_THAT(MessageOf(Generate(TestRecipe(text), "1").status()), HasSubstr("quests.errand"));
  const Dungeon dungeon = OrFail(Generate(TestRecipe(text, {"quests.errand.optional=true"}), "1"));
  EXPECT_EQ(std::ranges::count(dungeon.gameplay.quests, "errand", &Quest::name), 0);
}

TEST(Loading, NamesWhatIsWrongWithAPopulation) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"bestiary: {imp: {followers: {skelton: 2}}}", "skeleton"},
      {"bestiary: {imp: {habitat: {is: liar}}}", "lair"},
      {"bestiary: {imp: {spot: water, habitat: {water: false}}}", "habitat.water"},
      {"loot: {rat: {weight: 1}}", "rename one"},
      {"quests: {q: {steps: [{thing: a, takes: cup}, {thing: b, gives: cup}]}}", "no earlier step"},
      {"quests: {q: {steps: [{thing: a, gives: cup}, {thing: b, takes: cup}, "
       "{thing: c, needs: cup}]}}",
       "no earlier step"},
      {"quests: {q: {steps: [{thing: a, needs: jewels}]}}", "no earlier step"},
      {"quests: {q: {steps: [{thing: a, gives: iron_key}]}}", "named like the key"},
      {"quests: {q: {steps: [{thing: a, rooms: {near: {is: boss, steps: 1}}}]}}", "takes only"},
      {"quests: {q: {chance: 5}}", "steps"},
      {"skills: {s: {thing: a, needs: jewls}}", "jewels"},
  };
  for (const auto& [text, words] : cases) {
    EXPECT_THAT(MessageOf(LoadRecipe({.text = "extends: crypt\n" + text}).status()),
                HasSubstr(words))
        << text;
  }
}

}  // namespace
}  // namespace undercroft
