// The entries of each table that a room may draw.
#pragma once

#include <vector>

#include "absl/container/inlined_vector.h"
#include "core/content/quotas.h"

namespace undercroft {

const Table& TableOf(const Population& population, Category category);

// The part of a habitat that is the same for all rooms of one role and cluster kind.
inline bool SuitsKindOfRoom(const Habitat& habitat, const LabelSet& labels, int depth) {
  return (habitat.is.none() || (habitat.is & labels).any()) && (habitat.is_not & labels).none() &&
         habitat.depth.Contains(depth);
}

// The rest of it.
inline bool SuitsRoom(const Habitat& habitat, int tension, bool has_water) {
  return habitat.tension.Contains(tension) && habitat.water.value_or(has_water) == has_water;
}

struct MenuItem {
  const TableEntry* entry;
  RuleSet counters;
};
using Menu = absl::InlinedVector<MenuItem, 16>;

// Reads each table once for each role and cluster kind, and not for each room.
class Menus {
 public:
  Menus(const Recipe& recipe, const Plan& plan);

  // The entries that have weight, suit the room and have not reached a rule's maximum there.
  Menu For(RoomId room, ClusterKindId cluster, Category category, bool has_water,
           const Quotas& quotas);

 private:
  struct Section {
    int first = -1;  // Into `items_`; -1 until it is needed.
    int last = 0;
  };

  const Recipe& recipe_;
  const Plan& plan_;
  std::vector<Section> sections_;  // By cluster kind, role and category.
  std::vector<MenuItem> items_;
};

}  // namespace undercroft
