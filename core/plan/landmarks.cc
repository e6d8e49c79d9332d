// The `landmarks` pass: the counts, and how much space the layout must find for them.
#include <algorithm>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "core/plan/elbow_room.h"
#include "core/plan/passes.h"
#include "core/plan/quotas.h"
#include "core/recipe/fixed_roles.h"

namespace undercroft {
namespace {

// Rolls are cheap, and this many all but surely find counts that the quotas allow, if any do.
constexpr int kRolls = 32;
// Where branches.rooms is unset and the usual number breaks a quota: up to this many for each step.
constexpr int kMostBranchesPerStep = 3;
// In thousandths. A stride near the golden section spreads a partial round evenly.
constexpr int kGoldenSection = 618;

// Deals up to `rooms` evenly over `steps`, within every quota, and returns how many it dealt.
int Deal(int rooms, Bounds steps, std::vector<Quota>& quotas, std::vector<int>& share) {
  const int span = steps.max - steps.min + 1;
  if (span <= 0) return 0;
  int stride = std::max(1, span * kGoldenSection / 1000);
  while (std::gcd(stride, span) != 1) ++stride;  // So that it visits every step.
  stride %= span;
  int dealt = 0;
  for (int at = 0, refusals = 0; dealt < rooms && refusals < span;) {
    const int step = steps.min + at;
    at += at + stride < span ? stride : stride - span;
    const auto full = [step](const Quota& quota) {
      return quota.steps.Contains(step) && quota.allotted >= quota.branch_rooms.max;
    };
    if (std::ranges::any_of(quotas, full)) {
      ++refusals;
      continue;
    }
    for (Quota& quota : quotas) quota.allotted += quota.steps.Contains(step) ? 1 : 0;
    ++share[step];
    ++dealt;
    refusals = 0;
  }
  return dealt;
}

// Fills in the branch shares, and returns the rules that these counts cannot keep.
RuleSet ShareBranches(std::vector<Quota> quotas, RoomCounts& counts) {
  const int steps = *counts.steps;
  counts.branch_share.assign(steps + 1, 0);
  int left = *counts.branch_rooms;
  // A narrow quota's rooms count towards the wider ones round it.
  std::ranges::stable_sort(quotas, {}, [](const Quota& q) { return q.steps.max - q.steps.min; });
  for (const Quota& quota : quotas) {
    const int owed = std::min(left, quota.branch_rooms.min - quota.allotted);
    left -= Deal(owed, quota.steps, quotas, counts.branch_share);
  }
  left -= Deal(left, {0, steps}, quotas, counts.branch_share);
  RuleSet broken = 0;
  for (const Quota& quota : quotas) {
    const bool in_the_way = left > 0 && quota.allotted >= quota.branch_rooms.max;
    if (in_the_way || !quota.branch_rooms.Contains(quota.allotted)) broken |= RuleBit(quota.rule);
  }
  return broken;
}

// The part of the range that does not pass `most`, or else its least.
Bounds UpTo(int most, Bounds range) { return {range.min, std::clamp(most, range.min, range.max)}; }

// Keeps within `most_rooms`, as far as the recipe's ranges allow.
void RollCounts(const Recipe& recipe, bool first_roll, int most_rooms, Random& random,
                RoomCounts& counts) {
  const int most_steps = most_rooms - 1 - recipe.branches.rooms.value_or(Bounds{}).min;
  if (recipe.path.steps) {
    // The loader has seen that the landmarks fit some length.
    const Bounds allowed = *recipe.path.steps;
    int steps = random.Within(UpTo(most_steps, allowed));
    while (!LandmarksFit(recipe, steps)) steps = steps < allowed.max ? steps + 1 : allowed.min;
    counts.steps = steps;
  }
  const int most_branches = most_rooms - 1 - counts.steps.value_or(most_rooms / 2);
  if (recipe.branches.rooms) {
    counts.branch_rooms = random.Within(UpTo(most_branches, *recipe.branches.rooms));
  } else if (counts.steps) {
    const int limit = std::clamp(most_branches, 0, kMaxRooms - 1 - *counts.steps);
    const int usual = std::min(*counts.steps, limit);
    counts.branch_rooms =
        first_roll ? usual : random.Between(0, std::min(kMostBranchesPerStep * usual, limit));
  }
}

}  // namespace

absl::StatusOr<RoomCounts> PlaceLandmarks(const Recipe& recipe, Random random, Effort& effort) {
  RoomCounts counts;
  RuleSet broken = 0;
  const int most_rooms = MostRoomsOnMap(recipe, effort);
  for (int roll = 0; roll < kRolls; ++roll) {
    // What the map holds is an estimate, so in the end the quotas come first.
    RollCounts(recipe, roll == 0, roll < kRolls / 2 ? most_rooms : kEndless, random, counts);
    if (counts.steps) {
      const std::vector<Quota> quotas = QuotasFor(recipe, *counts.steps);
      broken = ShareBranches(quotas, counts);
      if (broken != 0) continue;
      counts.overflow = OverflowOf(quotas, *counts.branch_rooms);
    }
    MakeElbowRoom(recipe, effort, counts);
    return counts;
  }
  ForEachRule(broken, [&](int rule) { ++effort.unpaid[rule]; });
  return absl::AbortedError(absl::StrCat("the rules do not allow ", *counts.steps, " steps with ",
                                         *counts.branch_rooms, " branch rooms"));
}

}  // namespace undercroft
