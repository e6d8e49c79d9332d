// The entries of each table that a room may draw.
#pragma once

#include <vector>

#include "absl/container/inlined_vector.h"
#include "core/base/random.h"
#include "core/content/habitat.h"
#include "core/plan/plan.h"

namespace undercroft {

// Keys and quests have no table.
const Table& TableOf(const Population& population, Category category);

struct Choice {
  const TableEntry* entry;
  RuleSet counters;
};
using Choices = absl::InlinedVector<Choice, 16>;

// The index of one, drawn by `weight(Choice)`; -1 if none has any. For a place that is `dry`, it is
// one that needs no water or terrain, where there is such a one.
template <typename Weight>
int DrawChoice(const Choices& choices, bool dry, Random& random, Weight weight) {
  const int drawn = random.Weighted(
      choices, [&](Choice choice) { return dry && choice.entry->tied() ? 0 : weight(choice); });
  return drawn >= 0 || !dry ? drawn : random.Weighted(choices, weight);
}

// Reads each table once for each role and cluster kind, and not for each room.
class ChoiceCache {
 public:
  ChoiceCache(const Recipe& recipe, const Plan& plan);

  // The entries that have weight, suit the room and have not reached a rule's maximum there.
  Choices For(RoomId room, ClusterKindId cluster, Category category, const RoomGround& ground,
              const ContentAllowance& allowance);

 private:
  struct Section {
    int first = -1;  // Into `choices_`; -1 until it is needed.
    int last = 0;
  };

  const Recipe& recipe_;
  const Plan& plan_;
  std::vector<ByCategory<Section>> sections_;  // By cluster kind, then role.
  std::vector<Choice> choices_;
};

}  // namespace undercroft
