// Finds a way for one link among the boxes and corridors that are there.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "core/base/bit_grid.h"
#include "core/base/polyline.h"
#include "core/base/random.h"
#include "core/layout/drawn/brief.h"
#include "core/layout/drawn/stand.h"

namespace undercroft {

struct RouteEnd {
  Stand stand;
  bool moved = false;  // If not, the link may keep any part of its old route from this end.
};

// The cheapest route that it finds for at most `budget`, or an empty one. It adds a straight run,
// an L, a Z or a U to what it keeps of `old`. `taken` has both boxes, and a wall round its edge.
Polyline FindRoute(const LinkBrief& link, const std::array<RouteEnd, 2>& ends, const Polyline& old,
                   const BitGrid& taken, int budget, Random& random);

// About the least that a link between the two can cost, with nothing in its way.
int LeastLinkCost(const LinkBrief& link, const Stand& from, const Stand& to);

}  // namespace undercroft
