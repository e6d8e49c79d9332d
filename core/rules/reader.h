// What reading a rule takes: the facts, the other rules, and the means to look round a room.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/base/walk.h"
#include "core/base/work_meter.h"
#include "core/recipe/recipe.h"
#include "core/rules/facts.h"

namespace undercroft {

// A walk of up to this many links is so cheap that nothing is done to avoid it.
inline constexpr int kShortWalk = 16;

// All that it looks at is spent on the meter. It changes only its own scratch space, so it is
// passed as const, but one thread at a time may use it.
class RuleReader {
 public:
  RuleReader(const Recipe& recipe, const Facts& facts, int most_rooms, WorkMeter& meter)
      : recipe_(recipe),
        facts_(facts),
        meter_(meter),
        walks_{Walk<RoomId>(most_rooms), Walk<RoomId>(most_rooms)} {}

  const Recipe& recipe() const { return recipe_; }
  const Facts& facts() const { return facts_; }
  WorkMeter& meter() const { return meter_; }

  // Calls `visit(RoomId, int links)` for each room 1 to `radius` links from `start`, nearest first,
  // until it returns false. It ignores locks, secrets and direction. `visit` may start one walk of
  // its own, as a selector does while a measure walks.
  template <typename Visit>
  void WalkFrom(RoomId start, int radius, Visit visit) const {
    Walk<RoomId>& walk = walks_.at(depth_++);
    walk.Restart();
    walk.Reach(start);
    walk.Run([&](RoomId room) {
      const int links = walk.DistanceTo(room) + 1;
      bool going = links <= radius;
      if (!going) return false;
      facts_.ForEachExit(room, [&](LinkId, RoomId other) {
        if (going && walk.Reach(other)) going = visit(other, links);
      });
      return going;
    });
    --depth_;
    rooms_walked_ += Count(walk.reached());
    meter_.Spend(Count(walk.reached()));
  }

  // As Facts::ForEachNearby, but in no set order.
  template <typename Visit>
  void ForEachNearby(RoomId room, int radius, Visit visit) const {
    // Past this part of the map's side, going through the rooms is quicker than through the
    // buckets.
    constexpr int kWideDivisor = 4;
    if (kWideDivisor * radius < std::max(facts_.map.width, facts_.map.height)) {
      meter_.Spend(facts_.ForEachNearby(room, radius, visit));
      return;
    }
    const Point center = facts_.rooms[room].center;
    for (const RoomId id : facts_.rooms.ids()) {
      const RoomFacts& other = facts_.rooms[id];
      if (other.placed != 0 && IsWithin(radius, center, other.center) && id != room) visit(id);
    }
    meter_.Spend(facts_.rooms.count());
  }

  // Links from the room to the nearest with one of the labels, itself included. Only for a finished
  // dungeon, where one walk answers for every room.
  int LinksTo(const LabelSet& labels, RoomId room) const;

  // A long search for a room mostly ends where the last one did. Recalls tells, with no walk,
  // whether one that was found lately is `wanted` and surely 1 to `links` links away. False proves
  // nothing.
  template <typename Wanted>
  bool Recalls(RoomId room, int links, Wanted wanted) const {
    return links > kShortWalk && std::ranges::any_of(found_, [&](RoomId other) {
             return other.valid() && other != room && other.index() < facts_.rooms.count() &&
                    facts_.MostLinksBetween(room, other) <= links && wanted(other);
           });
  }
  void Remember(RoomId found, int links) const {
    if (links > kShortWalk) found_[finds_++ % found_.size()] = found;
  }

  // By all walks so far.
  int64_t rooms_walked() const { return rooms_walked_; }

 private:
  const Recipe& recipe_;
  const Facts& facts_;
  WorkMeter& meter_;
  mutable std::array<Walk<RoomId>, 2> walks_;
  mutable size_t depth_ = 0;
  mutable std::vector<std::pair<LabelSet, Walk<RoomId>>> walks_from_;  // For LinksTo.
  mutable std::array<RoomId, 4> found_;  // Enough for a few far-reaching rules at once.
  mutable size_t finds_ = 0;
  mutable int64_t rooms_walked_ = 0;
};

}  // namespace undercroft
