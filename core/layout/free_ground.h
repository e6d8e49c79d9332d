// Finds features a place among rooms that already stand, where no layout has kept one for them.
#pragma once

#include "core/base/bit_grid.h"
#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/layout/beds.h"
#include "core/layout/landscape.h"

namespace undercroft {

// What stands on the map, without its walls.
struct Standing {
  BitGrid rooms;    // And whatever else water cannot pass: doors, and other features.
  BitGrid bridges;  // Corridors that may become bridges.
  BitGrid hidden;   // Rooms and links.
  Rect hull;        // Of the rooms and links.
};

// From one edge of the map to the other, among the rooms. Where there is no way round something, it
// passes underneath.
Bed LeadRiver(const WantedFeature& river, const Standing& standing, Random& random,
              WorkMeter& meter);

// In the free ground that is nearest to the middle. Has no rects if under half of it would fit.
Bed LeadLake(const WantedFeature& lake, const Standing& standing, Random& random, WorkMeter& meter);

// A ring that follows the rooms and links, but bridges their bays. It is cut by the map's edge.
Bed LeadRing(const WantedFeature& ring, const Standing& standing);

}  // namespace undercroft
