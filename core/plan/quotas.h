// Rules that count rooms whatever their roles, read as limits on the branches of some steps. They
// can be planned for before there is any geometry.
#pragma once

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

Overflow OverflowOf(std::vector<Quota> quotas, int branch_rooms);

// Whether the path, as it lies, leaves the overflow and all the other branch rooms sites that they
// can reach.
bool LeavesSpace(const Draft& draft);

}  // namespace undercroft
