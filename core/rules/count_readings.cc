// Readings of how many rooms a group has, and how many of them are off the path.
#include <algorithm>

#include "core/rules/readings.h"

namespace undercroft {
namespace {

int Percent(int branch, int path, Bounds bounds) {
  const int total = branch + path;
  if (total == 0) return bounds.min;  // An empty selection has no ratio, so the rule holds.
  const bool above = 100 * int64_t{branch} > int64_t{bounds.max} * total;
  return (100 * branch + (above ? total - 1 : 0)) / total;
}

}  // namespace

int RoomsToCome(const Rule& rule, const Facts& facts) {
  return (PathOnly(rule.rooms) ? 0 : facts.pending.rooms) +
         (rule.per == Per::kQuadrant ? facts.pending.placements : 0);
}

Reading ReadRoomCount(const Rule& rule, const Facts& facts, const GroupTally& tally) {
  return tally.path + tally.branches + Reading{.hi = RoomsToCome(rule, facts)};
}

Reading ReadBranchRatio(const Rule& rule, const Facts& facts, const GroupTally& tally) {
  const auto& [path, branches] = tally;
  Reading reading = {Percent(branches.lo, path.hi, rule.bounds),
                     Percent(branches.hi + RoomsToCome(rule, facts), path.lo, rule.bounds),
                     Percent(branches.now, path.now, rule.bounds)};
  if (path.lo + branches.lo == 0) {
    reading.lo = std::min(reading.lo, rule.bounds.min);
    reading.hi = std::max(reading.hi, rule.bounds.min);
  }
  return reading;
}

// In rooms, because in a large dungeon one more need not move the percent.
int BranchRatioDebt(Bounds bounds, const GroupTally& tally) {
  const int branch = tally.branches.now;
  const int total = tally.path.now + branch;
  const int64_t short_by = int64_t{bounds.min} * total - 100 * int64_t{branch};
  if (short_by > 0) return static_cast<int>((short_by - 1) / std::max(100 - bounds.min, 1) + 1);
  return 100 * int64_t{branch} > int64_t{bounds.max} * total ? branch : 0;
}

Bounds BranchRoomsForRatio(Bounds bounds, int path_rooms) {
  const auto [min, max] = bounds;
  if (path_rooms == 0) return {0, max >= 100 ? kEndless : 0};
  return {min >= 100 ? kEndless : (min * path_rooms + 99 - min) / (100 - min),
          max >= 100 ? kEndless : max * path_rooms / (100 - max)};
}

}  // namespace undercroft
