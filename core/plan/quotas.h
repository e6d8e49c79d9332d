// Rules that count rooms whatever their roles, read as limits on the branches of some steps. They
// can be planned for before there is any geometry.
#pragma once

#include <algorithm>
#include <vector>

#include "core/plan/draft.h"

namespace undercroft {

struct Quota {
  int rule = 0;
  Bounds steps;
  Bounds branch_rooms;
  int allotted = 0;
};

std::vector<Quota> QuotasFor(const Recipe& recipe, int steps);

// The branch rooms that the quotas turn away, which must hang from the steps that have none.
struct Overflow {
  absl::InlinedVector<Bounds, 2> capped_steps;
  int rooms = 0;

  bool Capped(int step) const {
    return std::ranges::any_of(capped_steps, [step](Bounds steps) { return steps.Contains(step); });
  }
};
Overflow OverflowOf(const Recipe& recipe, const RoomCounts& counts);

// Whether the path, as it lies, leaves those rooms and all the others sites that they can reach.
bool LeavesSpace(const Overflow& overflow, const Draft& draft);

}  // namespace undercroft
