// Readings of where rooms stand on the map.
#include <algorithm>

#include "core/rules/readings.h"

namespace undercroft {

Reading ReadCrowding(const Rule& rule, const RuleReader& reader, RoomId room) {
  const Facts& facts = reader.facts();
  if (facts.rooms[room].placed == 0) return {0, kEndless, rule.bounds.min};
  int rooms = 0;
  reader.ForEachNearby(room, rule.tiles, [&](RoomId) { ++rooms; });
  return {rooms, rooms + facts.pending.placements + facts.pending.rooms, rooms};
}

Reading ReadWalkToNearby(const Rule& rule, const RuleReader& reader, RoomId room) {
  const Facts& facts = reader.facts();
  if (facts.rooms[room].placed == 0) return {0, kEndless, rule.bounds.min};
  int unmet = 0;
  int at_most = 0;
  reader.ForEachNearby(room, rule.tiles, [&](RoomId other) {
    ++unmet;
    at_most = std::max(at_most, facts.MostLinksBetween(room, other));
  });
  // Where the maximum is sure to hold, a long walk need go only as far as the minimum.
  const bool within = rule.bounds.max > kShortWalk && at_most <= rule.bounds.max;
  const int horizon = Horizon(within ? Bounds{rule.bounds.min} : rule.bounds);
  int farthest = 0;
  if (unmet > 0) {
    const Point center = facts.rooms[room].center;
    farthest = horizon;
    reader.WalkFrom(room, horizon - 1, [&](RoomId id, int links) {
      const RoomFacts& other = facts.rooms[id];
      if (other.placed != 0 && IsWithin(rule.tiles, center, other.center) && --unmet == 0) {
        farthest = links;
      }
      return unmet > 0;
    });
  }
  const bool growing = facts.pending.placements > 0 || facts.pending.rooms > 0;
  return {facts.pending.loops > 0 ? std::min(farthest, 1) : farthest, growing ? kEndless : farthest,
          farthest};
}

Reading ReadReversal(const Rule& /*rule*/, const RuleReader& reader, RoomId room) {
  const Facts& facts = reader.facts();
  if (room.index() == 0 || room.index() >= facts.steps) return Exactly(0);
  const RoomFacts& before = facts.rooms[RoomId(room.index() - 1)];
  const RoomFacts& at = facts.rooms[room];
  const RoomFacts& after = facts.rooms[RoomId(room.index() + 1)];
  if (before.placed == 0 || at.placed == 0 || after.placed == 0) return {.hi = 1};
  return Exactly(Reverses(before.center, at.center, after.center) ? 1 : 0);
}

}  // namespace undercroft
