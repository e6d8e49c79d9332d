// What reading a rule takes: the facts, the other rules, and the means to look round a room.
#pragma once

#include <algorithm>
#include <cstdint>

#include "absl/types/span.h"
#include "core/base/walk.h"
#include "core/base/work_meter.h"
#include "core/recipe/recipe.h"
#include "core/rules/distances.h"
#include "core/rules/facts.h"

namespace undercroft {

// All that it looks at is spent on the meter. It changes only its own scratch space, so it is
// passed as const, but one thread at a time may use it. Unless a RuleLedger is told of each change,
// the facts must stay as they are while it reads them.
class RuleReader {
 public:
  RuleReader(const Recipe& recipe, const Facts& facts, int most_rooms, WorkMeter& meter)
      : recipe_(recipe), facts_(facts), most_rooms_(most_rooms), meter_(meter), walk_(most_rooms) {}
  RuleReader(const RuleReader&) = delete;
  RuleReader& operator=(const RuleReader&) = delete;

  const Recipe& recipe() const { return recipe_; }
  const Facts& facts() const { return facts_; }
  int most_rooms() const { return most_rooms_; }
  WorkMeter& meter() const { return meter_; }
  Distances& distances() const { return distances_; }

  // Calls `visit(RoomId, int links)` for each room 1 to `radius` links from `start`, nearest first,
  // until it returns false. It ignores locks, secrets and direction. The walk that it returns lasts
  // until the next one, which `visit` must not start.
  template <typename Visit>
  const Walk<RoomId>& WalkFrom(RoomId start, int radius, Visit visit) const {
    walk_.Restart();
    walk_.Reach(start);
    walk_.Run([&](RoomId room) {
      const int links = walk_.DistanceTo(room) + 1;
      bool going = links <= radius;
      if (!going) return false;
      facts_.ForEachExit(room, [&](LinkId, RoomId other) {
        if (going && walk_.Reach(other)) going = visit(other, links);
      });
      return going;
    });
    Spend(Count(walk_.reached()));
    return walk_;
  }

  // The same walk, which ends as soon as it has come to all of the rooms.
  const Walk<RoomId>& WalkToAll(RoomId start, absl::Span<const RoomId> rooms, int radius) const {
    return WalkFrom(start, radius, [&](RoomId, int) {
      while (!rooms.empty() && walk_.Reached(rooms.front())) rooms.remove_prefix(1);
      return !rooms.empty();
    });
  }

  // As Facts::ForEachNearby, but in no set order.
  template <typename Visit>
  void ForEachNearby(RoomId room, int radius, Visit visit) const {
    // Past this part of the map's side, going through the rooms is quicker than through the
    // buckets.
    constexpr int kWideDivisor = 4;
    // This many looks at a centre take as long as one step of a walk.
    constexpr int kLooksPerVisit = 3;
    if (kWideDivisor * radius < std::max(facts_.map.width, facts_.map.height)) {
      return Spend(facts_.ForEachNearby(room, radius, visit) / kLooksPerVisit);
    }
    const Point center = facts_.rooms[room].center;
    for (const RoomId id : facts_.rooms.ids()) {
      const RoomFacts& other = facts_.rooms[id];
      if (other.placed != 0 && IsWithin(radius, center, other.center) && id != room) visit(id);
    }
    Spend(facts_.rooms.count() / kLooksPerVisit);
  }

  // Counts rooms that were visited, here and on the meter.
  void Spend(int rooms) const {
    visits_ += rooms;
    meter_.Spend(rooms);
  }
  int64_t visits() const { return visits_; }

 private:
  const Recipe& recipe_;
  const Facts& facts_;
  int most_rooms_;
  WorkMeter& meter_;
  mutable Walk<RoomId> walk_;
  mutable Distances distances_{*this};
  mutable int64_t visits_ = 0;
};

}  // namespace undercroft
