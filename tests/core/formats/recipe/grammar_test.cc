// Rules, productions and the path, from text to the compiled recipe.
#include <gmock/gmock.h>

#include <map>

#include "absl/strings/str_cat.h"
#include "core/generate/generate.h"
#include "core/rules/measure.h"
#include "tests/core/formats/recipe/loading.h"

namespace undercroft {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

LabelSet LabelOf(const Recipe& recipe, const std::string& name) {
  return LabelSet().set(std::ranges::find(recipe.labels, name) - recipe.labels.begin());
}

// These names sort first.
std::string WithProduction(const std::string& options) {
  return Small() + "roles: {A: {}, B: {}}\nproductions:\n  P: " + options + "\n";
}

std::map<std::string, double> Chances(const Recipe& recipe) {
  std::map<std::string, double> chances;
  double total = 0;
  for (const Phrase& phrase : recipe.productions.front().phrases) total += phrase.weight;
  EXPECT_LE(total, 1 << 20);
  for (const Phrase& phrase : recipe.productions.front().phrases) {
    std::string rooms;
    for (const PhraseRoom& room : phrase.rooms) rooms += recipe.roles[room.role].name;
    chances[rooms] += phrase.weight / total;
  }
  return chances;
}

auto Chance(const std::string& rooms, double chance) {
  return Pair(rooms, DoubleNear(chance, 1e-4));
}

TEST(Rules, EverySelectorKeyIsCompiled) {
  const Recipe recipe = Load(Small() + R"(rules:
  A:
    rooms: {is: [safe, vault], not: entry, place: branch, progress: {min: 20},
            before: {is: boss, steps: 2}, after: {is: entry, steps: 3}, near: {is: dense, steps: 4}}
    distance: {to: {place: path}, min: 1, max: 5})")
                            .recipe;
  const Rule& rule = recipe.rules[0];
  EXPECT_EQ(rule.rooms.is, LabelOf(recipe, "safe") | LabelOf(recipe, "vault"));
  EXPECT_EQ(rule.rooms.is_not, LabelOf(recipe, "entry"));
  EXPECT_EQ(rule.rooms.place, Place::kBranch);
  EXPECT_EQ(rule.rooms.progress, (Bounds{20, 100}));
  EXPECT_EQ(rule.rooms.before->is, LabelOf(recipe, "boss"));
  EXPECT_EQ(rule.rooms.after->steps, 3);
  EXPECT_EQ(rule.rooms.near->steps, 4);
  EXPECT_EQ(rule.to.place, Place::kPath);
  EXPECT_EQ(rule.bounds, (Bounds{1, 5}));
}

TEST(Rules, EachMeasureHasItsArgumentsAndScope) {
  const auto rule = [](const std::string& text) {
    return Load(Small(), {"rules.A=" + text}).recipe.rules[0];
  };
  EXPECT_EQ(rule("{count: {max: 1}}").per, Per::kDungeon);
  EXPECT_EQ(rule("{count: {per: cluster, max: 1}}").per, Per::kCluster);
  EXPECT_EQ(rule("{reversals: {max: 1}}").per, Per::kDungeon);
  EXPECT_EQ(rule("{branch_ratio: {max: 1}}").measure, FindMeasure("branch_ratio"));
  EXPECT_EQ(rule("{exits: {max: 1}}").links, kAnyTrait);
  EXPECT_EQ(rule("{exits: {is: [locked, drop], max: 1}}").links,
            kLockedTrait | TraitOf(LinkKind::kDrop));
  EXPECT_EQ(rule("{walk_to_nearby: {radius: 7, max: 1}}").tiles, 7);
  EXPECT_EQ(rule("{turns: {window: 9, max: 1}}").tiles, 9);
  const Rule content = rule("{content: {is: [hazard, iron_key], max: 1}}");
  EXPECT_EQ(content.per, Per::kRoom);
  EXPECT_TRUE(content.content.categories[Category::kHazard]);
  EXPECT_FALSE(content.content.categories[Category::kKey]);
  EXPECT_EQ(content.content.kinds.size(), 1);
}

TEST(Productions, ReferencesAreExpandedWithTheirChances) {
  const Recipe recipe =
      Load(WithProduction("{a: {weight: 3, rooms: A}, b: {rooms: [Q, Q]}}") +
           "  Q: {a: {weight: 1, rooms: A}, b: {weight: 4, rooms: B}, c: {weight: 0, rooms: hall}}")
          .recipe;
  EXPECT_THAT(Chances(recipe),
              ElementsAre(Chance("A", 0.75), Chance("AA", 0.01), Chance("AB", 0.04),
                          Chance("BA", 0.04), Chance("BB", 0.16)));
}

TEST(Productions, RecursionIsCutAtTheLongestChain) {
  for (const char* more : {"[A, P]", "[P, A]"}) {
    const auto chances = Chances(
        Load(WithProduction(absl::StrCat("{end: {rooms: B}, more: {rooms: ", more, "}}"))).recipe);
    EXPECT_EQ(chances.size(), kMaxPhraseRooms);
    EXPECT_NEAR(chances.at("B"), 128.0 / 255, 1e-4);
  }
}

TEST(Productions, AConditionAndALinkBindTheFirstRoom) {
  const Recipe recipe = Load(WithProduction("{a: {rooms: [Q, B], when: {is: B}, link: secret}}") +
                             "  Q: {a: {rooms: A, when: {place: path}, link: door}}")
                            .recipe;
  const std::vector<PhraseRoom>& rooms = recipe.productions.front().phrases.at(0).rooms;
  EXPECT_EQ(rooms[0].when.size(), 2);
  EXPECT_EQ(rooms[0].link, LinkWish::kSecret);
  EXPECT_TRUE(rooms[1].when.empty());
  EXPECT_EQ(rooms[1].link, LinkWish::kAny);
}

TEST(Productions, ThoseThatCannotWorkAreRefused) {
  for (const auto& [options, message] : std::vector<std::pair<std::string, std::string>>{
           {"{a: {rooms: [A, P]}}", "5: productions.P: never ends"},
           {"{a: {rooms: A}, b: {rooms: P}}", "never ends"},
           {"{a: {rooms: A}, b: {rooms: B}, c: {rooms: [P, P]}}", "limit of 1024"},
           {"{a: {rooms: [A, A, A, A, A, A, A, A, A]}}", "limit of 8 rooms"},
           {"{a: {rooms: A, weight: 0}}", "needs an option"},
           {"{a: {rooms: []}}", "the list is empty"},
           {"{a: {weight: 1}}", "needs \"rooms\""},
           {"{a: {rooms: boss}}", "cannot be in a production"},
           {"{a: {rooms: A}}\n  hall: {a: {rooms: A}}", "has the name of the role"},
       }) {
    EXPECT_THAT(Refusal(WithProduction(options)), HasSubstr(message));
  }
}

TEST(Grammar, WhatCannotWorkIsRefusedWithItsCause) {
  for (const auto& [override, message] : std::vector<std::pair<std::string, std::string>>{
           {"arc=null", "arc: needs at least one phase"},
           {"arc.compression.until=90", "must end at 100"},
           {"arc.escalation.until=100", "also ends at 100"},
           {"branches.production=null", "branches: needs \"production\""},
           {"path.steps=null", "path.steps: must be set in the grid layout"},
           {"path.steps=2", "too few for path.landmarks, which need 3"},
           {"path.steps={min: 9, max: 8}", "min 9 is above max 8"},
           {"path.landmarks.exit.progress=5", "always the path's ends"},
           {"path.landmarks.boss.progress=80", "either progress or before_exit"},
           {"roles.entry=null", "needs \"entry\" and \"exit\""},
           {"tags.hall={}", "has the name of the"},
           {"locks.keys=[a, a]", "repeated name \"a\""},
           {"locks.keys=[key]", "has the name of the category"},
           {"rules.r={rooms: {is: boss}}", "needs a measure"},
           {"rules.r={count: {per: cluster}}", "needs min, max or both"},
           {"rules.r={count: {min: 1}, exits: {min: 1}}", "has the measures count and exits"},
           {"rules.r={crowding: {max: 1}}", "needs \"radius\""},
           {"rules.r={rooms: {is: []}, count: {max: 1}}", "the list is empty"},
           {"rules.r={count: {per: room, max: 1}}", "unknown choice \"room\""},
       }) {
    EXPECT_THAT(Refusal(Small(), {override}), HasSubstr(message));
  }
}

TEST(Grammar, AnItemNeverHasTheNameOfAKey) {
  const auto giving = [](const std::string& item) {
    return "extends: crypt\nquests:\n  errand:\n    steps:\n      - thing: bell\n        gives: " +
           item;
  };
  const auto at_its_line =
      testing::StartsWith("recipe_yaml:6: quests.errand.steps.gives: the item");
  EXPECT_THAT(Refusal(giving("iron_key")), at_its_line);
  EXPECT_THAT(Refusal(giving("iron_key_2")), at_its_line);
  EXPECT_THAT(Refusal(giving("key_1"), {"locks.keys=[]"}), at_its_line);
  EXPECT_THAT(Refusal(giving("a"), {"skills.pick={thing: latch, gives: iron_key}"}),
              HasSubstr("is named like the key"));
  EXPECT_EQ(Refusal(giving("key_4"), {"locks.keys=[]"}), "(not refused)");
  EXPECT_EQ(Refusal(giving("key_1"), {"locks={keys: [], count: 0}"}), "(not refused)");

  // The keys that a rule adds, and those of an entity's name, take the next number instead.
  const Recipe recipe =
      Load(giving("key_2"), {"locks={keys: [], rooms_per_key: 99}", "loot.key_1={}",
                             "rules.a={content: {is: key, per: dungeon, min: 2}}"})
          .recipe;
  const Dungeon dungeon = OrFail(Generate(recipe, "1"));
  ASSERT_GE(dungeon.solution.size(), 2);
  EXPECT_EQ(dungeon.solution[0].key, "key_3");
}

}  // namespace
}  // namespace undercroft
