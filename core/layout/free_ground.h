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
  BitGrid rooms;    // And the doors between them, which water cannot pass either.
  BitGrid bridges;  // Corridors that may become bridges.
  BitGrid hidden;   // Rooms and links.
  BitGrid beds;     // Of the features that the next one is to keep off.
  Rect hull;        // Of the rooms and links.
};

// From one edge of the map to the other, among the rooms. Where there is no way round something, it
// passes underneath.
Bed LeadRiver(const WantedFeature& river, const Standing& standing, Random& random,
              WorkMeter& meter);

// The tiles of a lake of this size. Half of them will do where the ground is tight.
int AreaOfLake(int across);

// In free ground, beside rooms and away from what is hidden. Has no rects if it does not fit.
Bed LeadLake(const WantedFeature& lake, const Standing& standing, Random& random, WorkMeter& meter);

// A ring that follows the rooms and links, but bridges their bays. It is cut by the map's edge.
Bed LeadRing(const WantedFeature& ring, const Standing& standing);

}  // namespace undercroft
