#include "core/run/shares.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"

namespace undercroft {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::Ge;
using testing::Le;

RunSpec RunOf(int floors, std::vector<RunRule> rules) {
  return {std::vector<RunFloor>(floors), std::move(rules), {{}}, {{}}};
}

bool Keeps(const std::vector<RunRule>& rules, const std::vector<int>& amounts) {
  return std::ranges::all_of(rules, [&](const RunRule& rule) {
    int total = 0;
    for (int floor = rule.floors.min; floor <= rule.floors.max; ++floor)
      total += amounts[floor - 1];
    return rule.total.Contains(total);
  });
}

constexpr int kFloors = 4;
constexpr int kMost = 4;  // Of any bound, and so of any amount worth trying.

bool SomeAmountsKeep(const std::vector<RunRule>& rules, std::vector<int> amounts = {}) {
  if (Count(amounts) == kFloors) return Keeps(rules, amounts);
  for (amounts.push_back(0); amounts.back() <= kMost; ++amounts.back()) {
    if (SomeAmountsKeep(rules, amounts)) return true;
  }
  return false;
}

std::vector<RunRule> RandomRules(Random& random) {
  std::vector<RunRule> rules(random.Between(1, 4));
  for (RunRule& rule : rules) {
    rule.floors.min = random.Between(1, kFloors);
    rule.floors.max = random.Between(rule.floors.min, kFloors);
    rule.total.min = random.Between(0, kMost);
    if (random.Chance(70)) rule.total.max = random.Between(rule.total.min, kMost);
  }
  return rules;
}

void ExpectSmallestClash(const RunSpec& run, const std::vector<int>& clash) {
  for (int spared = -1; spared < Count(clash); ++spared) {
    std::vector<RunRule> rules;
    for (int i = 0; i < Count(clash); ++i) {
      if (i != spared) rules.push_back(run.rules[clash[i]]);
    }
    EXPECT_EQ(SomeAmountsKeep(rules), spared >= 0);
  }
}

TEST(Shares, KeepEveryRuleWhereverAnyAmountsDo) {
  Random random(1);
  int clashes = 0;
  for (int round = 0; round < 2000; ++round) {
    SCOPED_TRACE(round);
    const RunSpec run = RunOf(kFloors, RandomRules(random));
    const std::vector<int> clash = FindClash(run);
    ASSERT_EQ(clash.empty(), SomeAmountsKeep(run.rules));
    if (!clash.empty()) {
      ++clashes;
      ExpectSmallestClash(run, clash);
      continue;
    }
    const std::vector<Shares> shares = DealShares(run, Seed(absl::StrCat(round)));
    for (const Bounds share : shares[0]) EXPECT_THAT(share.min, AllOf(Ge(0), Le(share.max)));
    for (const RunRule& rule : run.rules) {
      Bounds total = {0, 0};
      for (int floor = rule.floors.min; floor <= rule.floors.max; ++floor) {
        total.min += ShareOf(rule, shares, floor).min;
        total.max = std::min(kEndless, total.max + ShareOf(rule, shares, floor).max);
      }
      EXPECT_GE(total.min, rule.total.min);
      EXPECT_LE(total.max, rule.total.max);
    }
  }
  EXPECT_THAT(clashes, AllOf(Ge(200), Le(1800)));
}

TEST(Shares, OfOneThingGoToEachFloorAsOften) {
  const RunSpec run = RunOf(5, {{"one", {1, 5}, {1, 1}}, {"not_first", {1, 1}, {0, 0}}});
  std::vector<int> times(5);
  for (int seed = 0; seed < 1000; ++seed) {
    const Shares shares = DealShares(run, Seed(absl::StrCat(seed)))[0];
    for (int index = 0; index < 5; ++index) times[index] += shares[index].min;
  }
  const auto quarter = AllOf(Ge(200), Le(300));
  EXPECT_THAT(times, ElementsAre(0, quarter, quarter, quarter, quarter));
}

TEST(Shares, AreEvenAndUseAllOfAMaximum) {
  const RunSpec run = RunOf(100, {{"gold", {1, 100}, {250, 999'950}}});
  const Shares shares = DealShares(run, Seed("1"))[0];
  Bounds total = {0, 0};
  for (const Bounds share : shares) {
    EXPECT_THAT(share.min, AllOf(Ge(2), Le(3)));
    EXPECT_THAT(share.max, AllOf(Ge(9999), Le(10'000)));
    total = {total.min + share.min, total.max + share.max};
  }
  EXPECT_EQ(total, run.rules[0].total);
}

TEST(Shares, OfAWholeLeaveRoomForItsPart) {
  RunSpec run = RunOf(6, {{"amulet", {1, 6}, {1, 1}, 0}, {"any_loot", {1, 6}, {0, 2}, 1}});
  run.within = {{}, {0}};
  run.hosts = {{}, {}};
  for (int seed = 0; seed < 50; ++seed) {
    const std::vector<Shares> shares = DealShares(run, Seed(absl::StrCat(seed)));
    std::vector<int> spare;
    spare.reserve(6);
    for (int index = 0; index < 6; ++index) {
      spare.push_back(shares[1][index].max - shares[0][index].min);
    }
    EXPECT_THAT(spare, Each(Ge(0)));
  }
}

}  // namespace
}  // namespace undercroft
