// The tiles of a candidate's corridor.
#pragma once

#include <algorithm>

#include "core/base/bit_grid.h"
#include "core/base/polyline.h"
#include "core/layout/sites.h"

namespace undercroft {

template <typename Visit>
void ForEachRectOf(const Candidate& candidate, Visit visit) {
  ForEachCorridorRect(candidate.route, candidate.width, visit);
}

// Whether any of `tiles` is in the corridor or beside it, even at a corner.
inline bool Touches(const Candidate& candidate, const BitGrid& tiles) {
  // Most are far from all of them, which the hull shows at one look.
  Point least = candidate.route.front();
  Point most = least;
  for (const Point at : candidate.route) {
    least = {std::min(least.x, at.x), std::min(least.y, at.y)};
    most = {std::max(most.x, at.x), std::max(most.y, at.y)};
  }
  const int across = candidate.width + 2;
  if (!tiles.Any(Hull(Brush(least, across), Brush(most, across)))) return false;
  bool touches = false;
  ForEachRectOf(candidate,
                [&](const Rect& rect) { touches = touches || tiles.Any(rect.Grown(1)); });
  return touches;
}

}  // namespace undercroft
