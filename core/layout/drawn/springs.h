// Places things on a line, at the least cost that bounds on their distances allow.
#pragma once

#include <vector>

#include "core/base/bounds.h"
#include "core/base/work_meter.h"

namespace undercroft {

// `after` should be at least `gap` past `before`, and each tile short of that costs `weight`.
struct Spring {
  int before = 0;
  int after = 0;
  int gap = 0;
  int weight = kEndless;  // kEndless is never broken, and must hold at the start.
};

// Moves `places` to where the springs cost least. If it is cancelled, the unbreakable ones still
// hold.
void Relax(const std::vector<Spring>& springs, std::vector<int>& places, WorkMeter& meter);

}  // namespace undercroft
