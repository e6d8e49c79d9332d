#include <algorithm>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "core/plan/passes.h"
#include "core/plan/quotas.h"

namespace undercroft {
namespace {

constexpr int kRolls = 32;
constexpr int kUsualSpare = 20;
constexpr int kSparePerAttempt = 7;
constexpr int kSparePerDebt = 10;
constexpr int kMostSpare = 150;

// Deals up to `rooms` evenly over `steps`, within every quota, and returns how many it dealt.
int Deal(int rooms, Bounds steps, std::vector<Quota>& quotas, std::vector<int>& share) {
  const int span = steps.max - steps.min + 1;
  if (span <= 0) return 0;
  // A stride near the golden section visits every step, and spreads a partial round evenly.
  int stride = std::max(1, span * 618 / 1000);
  while (std::gcd(stride, span) != 1) ++stride;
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
RuleSet ShareBranches(const Recipe& recipe, RoomCounts& counts) {
  const int steps = *counts.steps;
  std::vector<Quota> quotas = QuotasFor(recipe, steps);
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

// Rules that keep rooms apart leave sites unused, or need them farther apart.
void MakeElbowRoom(const Recipe& recipe, const Effort& effort, RoomCounts& counts) {
  const int pitch = recipe.map.cell + recipe.map.spacing;
  const int64_t tiles_per_room = int64_t{pitch} * pitch * 18 / 10;
  const int rooms = counts.steps.value_or(20) + counts.branch_rooms.value_or(20);
  // Many branches from a few steps are easily hemmed in.
  const Overflow overflow = OverflowOf(recipe, counts);
  int open_steps = counts.steps.value_or(0) + 1;
  for (const Bounds steps : overflow.capped_steps) open_steps -= steps.max - steps.min + 1;
  int spare = std::clamp(15 * overflow.rooms / std::max(open_steps, 1) - 25, 0, 25);
  if (rooms > kMaxRooms / 10) spare /= 3;
  int minimums = 0;
  for (int i = 0; i < Count(recipe.rules); ++i) {
    const Rule& rule = recipe.rules[i];
    if (rule.bounds.min > 0 && rule.measure != Measure::kTension) ++minimums;
    // Quadrants hold unequal numbers of sites, so to even their rooms out takes more of them.
    if (rule.measure == Measure::kCount && rule.per == Per::kQuadrant && !ReadsRoles(rule.rooms)) {
      spare = std::max(spare, 40);
    }
    const bool crowding = rule.measure == Measure::kCrowding;
    if (!crowding && rule.measure != Measure::kWalkToNearby) continue;
    if (rule.bounds.max >= rooms) continue;
    // In hundredths: the rooms usually within the radius, and how many of them the rule can bear.
    const int64_t usual = 314 * int64_t{rule.tiles} * rule.tiles / tiles_per_room;
    const int64_t bearable = crowding ? 50 + 75 * int64_t{rule.bounds.max}
                                      : 30 + 16 * int64_t{rule.bounds.max} * rule.bounds.max;
    const bool few = ReadsRoles(rule.rooms) && rule.rooms.is.any();
    const int pressure = static_cast<int>(std::min<int64_t>(100 * usual / bearable, 10'000));
    if (pressure <= 70) continue;
    spare = std::max(spare, std::min(few ? 25 : 50, pressure - 70));
    const int stretch = SquareRoot(100 * int64_t{pressure} / (few ? 2 : 1) * 100 / 130);
    const int retries = effort.vetoes[i] > 0 ? std::min(effort.attempts - 1, 10) : 0;
    counts.stretch_percent = std::max(counts.stretch_percent, stretch * (100 + 5 * retries) / 100);
  }
  // A debt is paid from among the free sites. Every recipe has a few that cost nothing.
  spare = std::max(spare, std::min(kSparePerDebt * (minimums - 2), 2 * kSparePerDebt));
  counts.stretch_percent = std::min(counts.stretch_percent, 400);
  // A large dungeon's attempts differ enough without much more space, and must keep to the limits.
  const int growth = rooms > kMaxRooms / 5 ? kSparePerAttempt / 2 : kSparePerAttempt;
  counts.spare_percent = std::min(kMostSpare, kUsualSpare + spare + growth * (effort.attempts - 1));
}

}  // namespace

absl::StatusOr<RoomCounts> PlaceLandmarks(const Recipe& recipe, Random random, Effort& effort) {
  RoomCounts counts;
  RuleSet broken = 0;
  for (int roll = 0; roll < kRolls; ++roll) {
    if (recipe.path.steps) counts.steps = random.Within(*recipe.path.steps);
    if (recipe.branches.rooms) {
      counts.branch_rooms = random.Within(*recipe.branches.rooms);
    } else if (counts.steps) {
      const int most = std::min(*counts.steps, kMaxRooms - 1 - *counts.steps);
      counts.branch_rooms =
          roll == 0 ? most : random.Between(0, std::min(3 * most, kMaxRooms - 1 - *counts.steps));
    }
    broken = counts.steps ? ShareBranches(recipe, counts) : 0;
    if (broken == 0) {
      MakeElbowRoom(recipe, effort, counts);
      return counts;
    }
  }
  AllRules(broken, [&](int rule) { return ++effort.unpaid[rule] > 0; });
  return absl::AbortedError(absl::StrCat("the rules do not allow ", *counts.steps, " steps with ",
                                         *counts.branch_rooms, " branch rooms"));
}

}  // namespace undercroft
