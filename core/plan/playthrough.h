// Plays a puzzle as a thorough player would: every side trip first, back to a locked door as soon
// as its keys are in hand, and down a drop only when nothing is left above it.
#pragma once

#include <vector>

#include "absl/types/span.h"
#include "core/base/work_meter.h"
#include "core/gates/region_map.h"

namespace undercroft {

inline constexpr int kNeverReached = -1;

struct Playthrough {
  // A key taken or a lever thrown.
  struct Step {
    int pickup = 0;
    std::vector<int> opens;  // Links.
  };

  std::vector<int> rooms;    // In the order of first visits.
  std::vector<int> pickups;  // In the order found.
  std::vector<Step> steps;
  // By room: how many drops with no way back come before it, or kNeverReached. A player may have to
  // choose between two drops, or between two doors for one key.
  std::vector<int> stages;
};

// The puzzle must be sound, and its rooms from 0 to the exit are the path. `ways_in` gives the link
// by which each room is best entered; its other links are tried later.
Playthrough PlayThoroughly(const gates::RegionMap& map, absl::Span<const int> ways_in,
                           WorkMeter& meter);

}  // namespace undercroft
