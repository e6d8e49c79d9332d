// What reading a rule takes: the facts, the other rules, and the means to look round a room.
#pragma once

#include <array>
#include <cstdint>

#include "core/base/walk.h"
#include "core/base/work_meter.h"
#include "core/recipe/recipe.h"
#include "core/rules/facts.h"

namespace undercroft {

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

  template <typename Visit>
  void ForEachNearby(RoomId room, int radius, Visit visit) const {
    meter_.Spend(facts_.ForEachNearby(room, radius, visit));
  }

  // By all walks so far.
  int64_t rooms_walked() const { return rooms_walked_; }

 private:
  const Recipe& recipe_;
  const Facts& facts_;
  WorkMeter& meter_;
  mutable std::array<Walk<RoomId>, 2> walks_;
  mutable size_t depth_ = 0;
  mutable int64_t rooms_walked_ = 0;
};

}  // namespace undercroft
