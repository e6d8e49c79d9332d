// Each selector and measure, read on a small graph whose values can be seen at a glance:
//
//                    7 vault ------ 8 lair           y = 10
//                    |L             |D
//   1 entry ------- 2 hall ------- 3 shrine          y = 30
//   |S                             |
//   6 cache         5 exit ------- 4 boss            y = 50
//
//   x = 10          x = 30         x = 50            on a map of 70 x 70
#include <gmock/gmock.h>

#include "core/verify/rules.h"
#include "tests/support/recipes.h"

namespace undercroft {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Dungeon Sample() {
  Dungeon dungeon = {.width = 70, .height = 70, .critical_path = {1, 2, 3, 4, 5}};
  dungeon.rooms = {{.id = 1, .role = "entry", .tags = {"safe"}, .center = {10, 30}, .tension = 5},
                   {.id = 2, .role = "hall", .center = {30, 30}, .tension = 20},
                   {.id = 3, .role = "shrine", .tags = {"safe"}, .center = {50, 30}},
                   {.id = 4, .role = "boss", .tags = {"dense"}, .center = {50, 50}, .tension = 99},
                   {.id = 5, .role = "exit", .center = {30, 49}},
                   {.id = 6, .role = "cache", .center = {10, 50}},
                   {.id = 7, .role = "vault", .center = {30, 10}},
                   {.id = 8, .role = "lair", .tags = {"dense"}, .center = {50, 10}}};
  for (const auto& [from, to] :
       {std::pair(1, 2), {2, 3}, {3, 4}, {4, 5}, {1, 6}, {2, 7}, {7, 8}, {8, 3}}) {
    Link& link = dungeon.links.emplace_back();
    link.id = 8 + Count(dungeon.links);
    link.from_room = from;
    link.to_room = to;
  }
  dungeon.links[0].kind = LinkKind::kDoor;
  dungeon.links[3].path = {{46, 50}, {40, 50}, {40, 47}, {34, 47}};
  dungeon.links[4].secret = true;
  dungeon.links[5].keys = {"iron_key"};
  dungeon.links[7].kind = LinkKind::kDrop;
  dungeon.entities = {{.category = Category::kKey, .name = "iron_key", .room = 1},
                      {.category = Category::kPickup, .name = "a", .room = 7},
                      {.category = Category::kPickup, .name = "b", .room = 7},
                      {.category = Category::kEnemy, .name = "c", .room = 4}};
  return dungeon;
}

Recipe WithRule(const std::string& rule) { return TestRecipe("crypt", {"rules.a_probe=" + rule}); }

std::vector<int> Read(const std::string& rule) {
  const Recipe recipe = WithRule(rule);
  WorkMeter meter;
  return ReadRule(recipe, recipe.rules.front(), Sample(), meter);
}

int Selected(const std::string& selector) {
  return Read("{rooms: " + selector + ", count: {min: 0}}").at(0);
}

std::string FaultOf(const std::string& rule) {
  WorkMeter meter;
  return MeasureRules(WithRule(rule), Sample(), meter).front().fault;
}

TEST(Selectors, MatchRolesTagsAndPlaces) {
  EXPECT_EQ(Selected("{is: safe}"), 2);
  EXPECT_EQ(Selected("{is: [vault, dense]}"), 3);
  EXPECT_EQ(Selected("{is: dense, not: boss}"), 1);
  EXPECT_EQ(Selected("{place: path}"), 5);
  EXPECT_EQ(Selected("{place: branch}"), 3);
}

TEST(Selectors, GiveABranchTheProgressOfTheNearestPathRoom) {
  EXPECT_EQ(Selected("{progress: {min: 25, max: 25}}"), 2);
  EXPECT_EQ(Selected("{progress: {min: 50, max: 50}, is: lair}"), 1);
}

TEST(Selectors, LookAlongThePathAndRoundARoom) {
  EXPECT_EQ(Selected("{before: {is: boss, steps: 2}}"), 2);
  EXPECT_EQ(Selected("{after: {is: safe, steps: 1}}"), 2);
  EXPECT_EQ(Selected("{near: {is: vault, steps: 1}}"), 2);
  EXPECT_EQ(Selected("{near: {is: safe, steps: 2}, is: safe}"), 2);
}

TEST(Measures, CountRoomsAndContentByGroup) {
  EXPECT_THAT(Read("{count: {per: quadrant, min: 0}}"), ElementsAre(3, 2, 2, 1));
  EXPECT_THAT(Read("{rooms: {is: [entry, vault]}, content: {is: pickup, min: 0}}"),
              ElementsAre(0, 2));
  EXPECT_THAT(Read("{content: {is: [iron_key, enemy], per: dungeon, min: 0}}"), ElementsAre(2));
  EXPECT_THAT(Read("{content: {is: pickup, per: quadrant, min: 0}}"), ElementsAre(2, 0, 0, 0));
}

TEST(Measures, CompareTheBranchRatioUnrounded) {  // It is 37.5.
  EXPECT_THAT(FaultOf("{branch_ratio: {min: 37, max: 38}}"), IsEmpty());
  EXPECT_THAT(FaultOf("{branch_ratio: {max: 37}}"), HasSubstr("above the maximum of 37"));
  EXPECT_THAT(FaultOf("{branch_ratio: {min: 38}}"), HasSubstr("below the minimum of 38"));
  EXPECT_THAT(FaultOf("{rooms: {is: trial}, branch_ratio: {min: 50}}"), IsEmpty());
}

TEST(Measures, CountOnlyTurnsOfMoreThanARightAngleAsReversals) {
  EXPECT_THAT(Read("{reversals: {min: 0}}"), ElementsAre(1));
  EXPECT_THAT(Read("{rooms: {is: shrine}, reversals: {min: 0}}"), ElementsAre(0));
}

TEST(Measures, WalkLinksWhateverTheirLocksAndDirection) {
  EXPECT_THAT(Read("{rooms: {is: safe}, distance: {to: {is: lair}, min: 0}}"), ElementsAre(3, 1));
  EXPECT_THAT(Read("{rooms: {is: vault}, distance: {to: {is: vault}, min: 0}}"),
              ElementsAre(kEndless));
  EXPECT_THAT(FaultOf("{rooms: {is: cache}, distance: {to: {is: exit}, max: 1}}"),
              HasSubstr("distance is 5 in room 6"));
}

TEST(Measures, TellExitsApart) {
  EXPECT_THAT(Read("{rooms: {is: hall}, exits: {min: 0}}"), ElementsAre(3));
  EXPECT_THAT(Read("{rooms: {is: hall}, exits: {is: corridor, min: 0}}"), ElementsAre(2));
  EXPECT_THAT(Read("{rooms: {is: hall}, exits: {is: [door, locked], min: 0}}"), ElementsAre(2));
  EXPECT_THAT(Read("{rooms: {is: safe}, exits: {is: secret, min: 0}}"), ElementsAre(1, 0));
  EXPECT_THAT(Read("{rooms: {is: safe}, exits: {is: drop, min: 0}}"), ElementsAre(0, 1));
}

TEST(Measures, IncludeTheEdgeOfARadius) {
  EXPECT_THAT(Read("{rooms: {is: hall}, crowding: {radius: 20, min: 0}}"), ElementsAre(4));
  EXPECT_THAT(Read("{rooms: {is: hall}, crowding: {radius: 19, min: 0}}"), ElementsAre(1));
  EXPECT_THAT(Read("{rooms: {is: hall}, walk_to_nearby: {radius: 19, min: 0}}"), ElementsAre(3));
  EXPECT_THAT(Read("{rooms: {is: hall}, walk_to_nearby: {radius: 18, min: 0}}"), ElementsAre(0));
}

TEST(Measures, ReadTensionAndTurns) {
  EXPECT_THAT(Read("{rooms: {is: [hall, boss]}, tension: {min: 0}}"), ElementsAre(20, 99));
  EXPECT_THAT(Read("{rooms: {is: [hall, boss]}, turns: {window: 3, min: 0}}"), ElementsAre(0, 2));
  EXPECT_THAT(Read("{rooms: {is: exit}, turns: {window: 2, min: 0}}"), ElementsAre(1));
}

TEST(CheckRules, NamesEachSizeThatDiffersFromTheRecipe) {
  std::vector<Fault> faults;
  CheckRules(TestRecipe("crypt", {"rules=null", "path.steps=9", "branches.rooms=3",
                                  "branches.loops=2", "locks.count=1", "map.height=71"}),
             Sample(), faults);
  std::vector<std::string> messages;
  for (const Fault& fault : faults) {
    // The sample has no bounds, spawn tiles or landmarks, which are checked too.
    for (const char* key : {"path.steps", "branches.", "locks.", "map."}) {
      if (fault.message.starts_with(key)) messages.push_back(fault.message);
    }
  }
  EXPECT_THAT(messages, ElementsAre("path.steps is 4, not 9", "branches.loops is 1, not 2",
                                    "map.height is 70, not 71"));
}

}  // namespace
}  // namespace undercroft
