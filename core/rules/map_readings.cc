// Readings of where rooms stand on the map.
#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "absl/container/inlined_vector.h"
#include "core/rules/readings.h"

namespace undercroft {
namespace {

// A search of up to this many rooms is too cheap to be worth avoiding.
constexpr int kShortSearch = 64;

struct FarRoom {
  RoomId room;
  int links = 0;
};

// An outpost within the rule's radius that is at least `links` away, if there is one.
RoomId FarOutpost(const Rule& rule, const RuleReader& reader, RoomId room, int links) {
  const Facts& facts = reader.facts();
  for (const auto& outpost : reader.distances().Outposts()) {
    const RoomId far = outpost->sought().only;
    // Its room may have been taken back.
    if (far.index() < facts.rooms.count() && facts.rooms[far].placed != 0 &&
        outpost->LinksToNearest(room) >= links &&
        IsWithin(rule.tiles, facts.rooms[room].center, facts.rooms[far].center)) {
      return far;
    }
  }
  return {};
}

// The farthest room within the rule's radius, where `horizon` links stand for more. It may pass
// over those that are no more than `harmless` away.
FarRoom FarthestNearby(const Rule& rule, const RuleReader& reader, RoomId room, int harmless,
                       int horizon) {
  if (const RoomId far = FarOutpost(rule, reader, room, horizon); far.valid())
    return {far, horizon};
  const int64_t visits_before = reader.visits();
  absl::InlinedVector<RoomId, kShortSearch> rooms;
  FarRoom likeliest;
  reader.ForEachNearby(room, rule.tiles, [&](RoomId other) {
    const int at_most = reader.facts().MostLinksBetween(room, other);
    if (at_most <= harmless) return;
    rooms.push_back(other);
    if (at_most > likeliest.links) likeliest = {other, at_most};
  });
  if (rooms.empty()) return {};

  FarRoom farthest;
  const auto parts_them = [&](const auto& outpost) {
    return std::abs(outpost->LinksToNearest(room) - outpost->LinksToNearest(likeliest.room)) >=
           horizon;
  };
  if (std::ranges::any_of(reader.distances().Outposts(), parts_them)) {
    farthest = {likeliest.room, horizon};
  } else {
    const Walk<RoomId>& walk = reader.WalkToAll(room, rooms, horizon - 1);
    // On a tie the likeliest wins, as the one that later loops will least often bring too near.
    farthest = {likeliest.room, std::min(walk.DistanceTo(likeliest.room), horizon)};
    for (const RoomId other : rooms) {
      const int links = std::min(walk.DistanceTo(other), horizon);
      if (links > farthest.links) farthest = {other, links};
    }
  }
  const int cost = static_cast<int>(reader.visits() - visits_before);
  if (farthest.links == horizon && cost > kShortSearch) {
    reader.distances().FoundFarRoom(farthest.room, cost);
  }
  return farthest;
}

}  // namespace

Reading ReadCrowding(const Rule& rule, const RuleReader& reader, RoomId room) {
  const Facts& facts = reader.facts();
  if (facts.rooms[room].placed == 0) return {0, kEndless, rule.bounds.min};
  if (rule.bounds.min == 0 && !MayExceed(rule, facts)) return Exactly(0);
  int rooms = 0;
  reader.ForEachNearby(room, rule.tiles, [&](RoomId) { ++rooms; });
  return {rooms, rooms + facts.pending.placements + facts.pending.rooms, rooms};
}

Reading ReadWalkToNearby(const Rule& rule, const RuleReader& reader, RoomId room) {
  const Facts& facts = reader.facts();
  if (facts.rooms[room].placed == 0) return {0, kEndless, rule.bounds.min};
  const auto [min, max] = rule.bounds;
  FarRoom far;
  if (MayExceed(rule, facts)) far = FarthestNearby(rule, reader, room, max, max + 1);
  // Where the maximum holds, the walk need go only as far as the minimum.
  if (far.links <= max) far = min > 0 ? FarthestNearby(rule, reader, room, 0, min) : FarRoom();
  const bool growing = facts.pending.placements > 0 || facts.pending.rooms > 0;
  return {facts.pending.loops > 0 ? std::min(far.links, 1) : far.links,
          growing ? kEndless : far.links, far.links, far.room};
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
