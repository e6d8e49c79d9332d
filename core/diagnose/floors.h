// What can be said of a run's floors whatever the seed, which deals them their shares.
#pragma once

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "core/base/work_meter.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// Deals the shares where any seed's will do.
inline constexpr absl::string_view kAnySeed = "1";

struct FloorRefusal {
  absl::Status status;
  int floor = 1;
};

// RefuseProvedConflict for a run: an error where it is proved that every seed leaves some floor
// impossible. It is about the first such floor of kAnySeed. A recipe with no run is its own one
// floor.
FloorRefusal RefuseAnyFloor(const Recipe& recipe, WorkMeter& meter);

// A floor's recipe that asks for and allows all that some seed's shares may.
Recipe FloorAtItsFullest(const Recipe& recipe, int floor);

}  // namespace undercroft
