// The tiles of a candidate's corridor, in few rectangles.
#pragma once

#include <algorithm>
#include <cstdlib>

#include "core/base/bit_grid.h"
#include "core/base/polyline.h"
#include "core/layout/sites.h"

namespace undercroft {

// Covers what ForEachSegmentRect does of a slant, with a rectangle for each straight run of its
// steps rather than for each step.
template <typename Visit>
void ForEachSlantRun(Point from, Point to, int width, Visit visit) {
  // From the top down, so that a tie goes across.
  if (from.y > to.y) std::swap(from, to);
  const int columns = std::abs(to.x - from.x);
  const int rows = to.y - from.y;
  const int onward = to.x > from.x ? 1 : -1;
  const bool steep = rows > columns;
  Point start = from;
  const auto end_run = [&](Point end) {
    const Rect first = Brush({std::min(start.x, end.x), start.y}, width);
    visit(Rect{first.x, first.y, width + std::abs(end.x - start.x), width + end.y - start.y});
  };
  int lead = columns - rows;  // How much nearer to the line a step across ends than one down.
  for (Point at = from; at != to;) {
    const bool across = lead >= 0;
    const Point next = across ? Point{at.x + onward, at.y} : Point{at.x, at.y + 1};
    lead += across ? -2 * rows : 2 * columns;
    if (across == steep) {
      end_run(at);
      start = next;
    }
    at = next;
  }
  end_run(to);
}

// The same tiles as ForEachCorridorRect gives for its route.
template <typename Visit>
void ForEachRectOf(const Candidate& candidate, Visit visit) {
  const absl::Span<const Point> route = candidate.route;
  const int width = candidate.width;
  const size_t last = route.size() - 1;
  for (size_t i = 0; i < last; ++i) {
    const Point from = route[i];
    const Point to = route[i + 1];
    if (from.x != to.x && from.y != to.y) {
      ForEachSlantRun(from, to, width, visit);
      continue;
    }
    const Rect first = Brush({std::min(from.x, to.x), std::min(from.y, to.y)}, width);
    Rect rect = {first.x, first.y, width + std::abs(to.x - from.x),
                 width + std::abs(to.y - from.y)};
    // One tile across, its ends are flat already.
    if (width > 1 && i == 0) rect = CutFlat(rect, from, Sign(to - from));
    if (width > 1 && i + 1 == last) rect = CutFlat(rect, to, Sign(from - to));
    visit(rect);
  }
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
  const Rect first = Brush(least, candidate.width + 2);
  if (!tiles.Any(
          {first.x, first.y, first.width + most.x - least.x, first.height + most.y - least.y})) {
    return false;
  }
  bool touches = false;
  ForEachRectOf(candidate,
                [&](const Rect& rect) { touches = touches || tiles.Any(rect.Grown(1)); });
  return touches;
}

}  // namespace undercroft
