// Long walks are cut short where the bounds cannot tell. Their verdicts must still be exact.
#include <gtest/gtest.h>

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "core/base/walk.h"
#include "core/generate/generate.h"
#include "core/model/room_graph.h"
#include "core/verify/rules.h"
#include "tests/support/recipes.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

constexpr int kRadius = 40;

class LongWalks : public testing::TestWithParam<int> {
 protected:
  LongWalks()
      : dungeon_(OrFail(Generate(TestRecipe("crypt", {"path.steps=60", "map.chain=spiral"}),
                                 absl::StrCat(GetParam())))) {
    const RoomGraph graph(dungeon_);
    for (const Room& room : dungeon_.rooms) {
      Walk<OwnerId> walk(dungeon_.rooms.size() + 1);
      walk.Reach(room.id);
      walk.Run([&](OwnerId at) {
        for (const ExitId exit : graph.ExitsOf(at)) walk.Reach(RoomBeyond(dungeon_, exit));
      });
      int to_boss = kEndless;
      int to_nearby = 0;
      for (const Room& other : dungeon_.rooms) {
        const int links = walk.DistanceTo(other.id);
        if (other.role == "boss") to_boss = links;
        if (IsWithin(kRadius, room.center, other.center)) to_nearby = std::max(to_nearby, links);
      }
      if (to_boss > 0) to_boss_.push_back(to_boss);
      to_nearby_.push_back(to_nearby);
    }
  }

  RuleReport Report(const std::string& rule) const {
    WorkMeter meter;
    return MeasureRules(TestRecipe("crypt", {"rules.a_probe=" + rule}), dungeon_, meter).front();
  }

  Dungeon dungeon_;
  std::vector<int> to_boss_;
  std::vector<int> to_nearby_;
};

INSTANTIATE_TEST_SUITE_P(Seeds, LongWalks, testing::Values(1, 2, 3));

TEST_P(LongWalks, KeepAMaximumOnlyDownToTheTrueValue) {
  for (const auto& [rule, values] :
       {std::pair(std::string("{rooms: {not: boss}, distance: {to: {is: boss}"), &to_boss_),
        std::pair(absl::StrCat("{walk_to_nearby: {radius: ", kRadius), &to_nearby_)}) {
    const int most = std::ranges::max(*values);
    ASSERT_GT(most, 20);
    EXPECT_EQ(Report(absl::StrCat(rule, ", max: ", most, "}}")).fault, "");
    EXPECT_NE(Report(absl::StrCat(rule, ", max: ", most - 1, "}}"))
                  .fault.find(absl::StrCat(" is ", most)),
              std::string::npos);
    const int least = std::ranges::min(*values);
    EXPECT_EQ(Report(absl::StrCat(rule, ", min: ", least, ", max: 999}}")).fault, "");
    EXPECT_NE(Report(absl::StrCat(rule, ", min: ", least + 1, ", max: 999}}")).fault, "");
  }
}

TEST_P(LongWalks, SelectExactlyTheRoomsThatAreNear) {
  for (int steps = 15; steps <= 60; steps += 9) {
    EXPECT_EQ(
        Report(absl::StrCat("{rooms: {near: {is: boss, steps: ", steps, "}}, count: {min: 0}}"))
            .selected,
        std::ranges::count_if(to_boss_, [&](int links) { return links <= steps; }));
  }
}

TEST(WideRadius, LeavesTheMapAloneWhereItsMaximumIsOutOfReach) {
  const Dungeon plain = OrFail(Generate(TestRecipe("crypt"), "1"));
  const Dungeon ruled = OrFail(
      Generate(TestRecipe("crypt", {"rules.far={walk_to_nearby: {radius: 20000, max: 33}}"}), "1"));
  EXPECT_EQ(ruled.width, plain.width);
  EXPECT_EQ(ruled.height, plain.height);
}

}  // namespace
}  // namespace undercroft
