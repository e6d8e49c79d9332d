// A puzzle as a party's choices see it: regions that can be roamed freely, and the locks, secrets
// and drops between them.
#pragma once

#include <vector>

#include "core/base/adjacency.h"
#include "core/gates/puzzle.h"

namespace undercroft::gates {

// One way through a link that is locked, secret or a drop.
struct Crossing {
  int link = 0;
  Heading heading = Heading::kForward;
  int from = 0;  // Regions.
  int to = 0;
};

struct RegionMap {
  // `source` must outlive the map.
  explicit RegionMap(const Puzzle& source);

  const Gate& GateOf(const Crossing& crossing) const { return puzzle.links[crossing.link].gate; }
  int RegionOfPickup(int pickup) const { return region_of[puzzle.pickups[pickup].room]; }
  // The most work that one pass over the map can take, for a WorkMeter.
  int StepsOfWalk() const { return regions + Count(crossings) + keys_on_gates; }

  const Puzzle& puzzle;
  int regions = 0;
  std::vector<int> region_of;  // By room.
  int entry = 0;               // Regions.
  int exit = 0;
  std::vector<Crossing> crossings;
  Adjacency<int, int> crossings_from;  // By region, into `crossings`.
  Adjacency<int, int> pickups_in;      // By region.
  Adjacency<int, int> pickups_of;      // By key.
  KeySet switches;
  int keys_on_gates = 0;
  bool has_one_way = false;  // A drop leads from one region to another.
  bool has_secret = false;
  bool has_price = false;  // A gate takes a spent key.

  // Whether nothing that a party has gained is ever lost.
  bool only_gains() const { return !has_price && switches.none(); }
};

}  // namespace undercroft::gates
