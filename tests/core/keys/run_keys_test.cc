// `run`, by measuring the floors.
#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "tests/support/recipes.h"
#include "tests/support/runs.h"
#include "tests/support/seeds.h"

namespace undercroft {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::Ge;
using testing::Gt;
using testing::Le;

// Sets `key`, in which a rule's name is *, to `value`.
std::string Set(std::string key, absl::string_view value) {
  if (const size_t star = key.find('*'); star != std::string::npos) key.replace(star, 1, "mine");
  return absl::StrCat(key, "=", value);
}

template <typename Measure>
std::vector<int> ByFloor(const Recipe& recipe, const std::string& seed, Measure measure) {
  std::vector<int> values;
  for (const Dungeon& floor : FloorsOf(recipe, seed)) values.push_back(measure(floor));
  return values;
}

int Sum(const std::vector<int>& values, int first, int last) {
  return std::reduce(values.begin() + first - 1, values.begin() + last);
}

int StepsOf(const Dungeon& floor) { return Count(floor.critical_path) - 1; }

struct Base {
  absl::string_view recipe;
  std::string role;  // One that it proposes, and needs none of.
  std::string loot;  // One that its tables drop.
};

class RunKeys : public testing::TestWithParam<int> {
 protected:
  static Base base() {
    return GetParam() == 0 ? Base{kSmallFloor, "shop", "amulet"} : Base{"crypt", "lair", "scroll"};
  }
  static int Rooms(const Dungeon& floor) { return CountRole(floor, base().role); }
  static int Loot(const Dungeon& floor) { return CountNamed(floor, base().loot); }
};
INSTANTIATE_TEST_SUITE_P(BareAndBuiltIn, RunKeys, testing::Values(0, 1));

TEST_P(RunKeys, FloorsAreANumberOrAList) {
  const auto number = [](const Dungeon& floor) { return floor.floor * 10 + floor.floors; };
  EXPECT_THAT(ByFloor(TestRecipe(base().recipe, {Set("run.floors", "3")}), "1", number),
              ElementsAre(13, 23, 33));
  const Recipe listed = TestRecipe(
      base().recipe,
      {Set("run.floors", "[{path: {steps: 15}}, {path: {steps: 17}}, {like: 1}, {like: 2}]"),
       "run.floors.4.path.steps=16"});
  EXPECT_THAT(ByFloor(listed, "1", StepsOf), ElementsAre(15, 17, 15, 16));
}

TEST_P(RunKeys, OneOfAThingIsOnOneFloorThoughEveryTableDropsIt) {
  const Recipe recipe = TestRecipe(
      base().recipe, {"run.floors=4", Set("run.rules.*.content.is", base().loot),
                      Set("run.rules.*.content.min", "1"), Set("run.rules.*.content.max", "1"),
                      Set("run.rules.*.description", "The only one.")});
  std::set<std::vector<int>> seen;
  for (const std::string& seed : SweepSeeds(20)) {
    const std::vector<int> found = ByFloor(recipe, seed, Loot);
    EXPECT_EQ(Sum(found, 1, 4), 1) << seed;
    seen.insert(found);
  }
  EXPECT_EQ(seen.size(), 4U);
}

TEST_P(RunKeys, RoomsAreCountedOverTheRulesFloorsAlone) {
  const Recipe recipe = TestRecipe(
      base().recipe, {"run.floors=5", Set("run.rules.*.rooms", "{is: " + base().role + "}"),
                      Set("run.rules.*.floors", "{min: 2, max: 4}"),
                      Set("run.rules.*.count.min", "2"), Set("run.rules.*.count.max", "2")});
  int outside = 0;
  for (const std::string& seed : SweepSeeds(10)) {
    const std::vector<int> found = ByFloor(recipe, seed, Rooms);
    EXPECT_EQ(Sum(found, 2, 4), 2) << seed;
    outside += found[0] + found[4];
  }
  EXPECT_THAT(outside, Gt(5));
}

TEST_P(RunKeys, RulesOnTheSameThingHoldTogether) {
  const std::string rooms = "rooms: {is: " + base().role + "}";
  const Recipe recipe = TestRecipe(
      base().recipe, {"run.floors=4", "run.rules.all={" + rooms + ", count: {min: 5, max: 6}}",
                      "run.rules.early={" + rooms + ", floors: {max: 2}, count: {max: 1}}"});
  for (const std::string& seed : SweepSeeds(10)) {
    const std::vector<int> found = ByFloor(recipe, seed, Rooms);
    EXPECT_THAT(Sum(found, 1, 4), AllOf(Ge(5), Le(6))) << seed;
    EXPECT_THAT(Sum(found, 1, 2), Le(1)) << seed;
  }
}

TEST_P(RunKeys, DepthIsTheFloorsNumberUnlessItIsSet) {
  const auto level = [](const Dungeon& floor) {
    int most = 0;
    for (const Room& room : floor.rooms) most = std::max(most, room.encounter.level);
    return most;
  };
  const std::string floors = Set("run.floors", "[{}, {}, {content: {depth: 9}}, {}]");
  EXPECT_THAT(ByFloor(TestRecipe(base().recipe, {floors}), "1", level), ElementsAre(1, 2, 9, 4));
  EXPECT_THAT(ByFloor(TestRecipe(base().recipe, {floors, "content.depth=7"}), "1", level), Each(7));
}

}  // namespace
}  // namespace undercroft
