// The Delaunay triangulation of integer points, with exact predicates.
#pragma once

#include <vector>

#include "absl/types/span.h"
#include "core/base/geometry.h"
#include "core/base/work_meter.h"

namespace undercroft {

// Two indexes, the lower first.
struct Edge {
  int a = 0;
  int b = 0;
  friend constexpr bool operator==(Edge, Edge) = default;
};

// The edges of a triangulation in which no point lies strictly inside a triangle's circumcircle.
// They connect all the points: points in a line give a chain, and a repeated point gets one edge,
// to its first copy. Exact for points up to 25,000 apart each way.
std::vector<Edge> DelaunayEdges(absl::Span<const Point> points, WorkMeter& meter);

}  // namespace undercroft
