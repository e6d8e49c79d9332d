// What a party meets that follows a dungeon's solution and then leaves, always by the shortest open
// way.
#pragma once

#include "core/base/work_meter.h"
#include "core/model/dungeon.h"

namespace undercroft {

struct SolutionPlayed {
  int links_walked = 0;
  int keys = 0;  // The different keys and levers that it comes to.
  // Those of them that it comes to only after a room with one of their doors, not a secret one.
  int locks_seen_first = 0;
};

// The dungeon must keep the guarantees.
SolutionPlayed PlaySolution(const Dungeon& dungeon, WorkMeter& meter);

}  // namespace undercroft
