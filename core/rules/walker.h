// Breadth-first walks over the room graph, each costing only the rooms that it meets.
#pragma once

#include <cstdint>
#include <vector>

#include "core/recipe/recipe.h"
#include "core/rules/facts.h"

namespace undercroft {

// Ignores locks, secrets and direction. A walk must end before the same walker starts another.
class Walker {
 public:
  explicit Walker(int most_rooms) : slots_(most_rooms) {}

  // Calls `visit(RoomId, int links)` for each room 1 to `radius` links from `start`, nearest first,
  // until it returns false.
  template <typename Visit>
  void Walk(const Facts& facts, RoomId start, int radius, Visit visit) {
    ++stamp_;
    slots_[start.index()].seen = stamp_;
    slots_[0].queued = start;
    int head = 0;
    int tail = 1;
    bool going = true;
    for (int links = 1; going && links <= radius && head < tail; ++links) {
      for (const int level_end = tail; going && head < level_end; ++head) {
        facts.ForEachExit(slots_[head].queued, [&](LinkId, RoomId other) {
          if (!going || slots_[other.index()].seen == stamp_) return;
          slots_[other.index()].seen = stamp_;
          slots_[tail++].queued = other;
          going = visit(other, links);
        });
      }
    }
    visits_ += tail;
  }

  // Rooms met by all walks so far.
  int64_t visits() const { return visits_; }

 private:
  struct Slot {
    uint32_t seen = 0;  // By room.
    RoomId queued;      // By place in the queue.
  };
  std::vector<Slot> slots_;
  uint32_t stamp_ = 0;
  int64_t visits_ = 0;
};

// What reading a rule takes: the facts, the other rules, and a walker for each level of nesting.
struct Survey {
  Survey(const Recipe& of_recipe, const Facts& of_facts, int most_rooms)
      : recipe(of_recipe), facts(of_facts), for_selectors(most_rooms), for_measures(most_rooms) {}

  const Recipe& recipe;
  const Facts& facts;
  Walker for_selectors;
  Walker for_measures;
};

}  // namespace undercroft
