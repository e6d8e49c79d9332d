// Whether a graph can be drawn with no two edges crossing, and how.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "absl/types/span.h"
#include "core/base/work_meter.h"

namespace undercroft {

// Two different vertices, each counted from 0. Several edges may join the same two.
using GraphEdge = std::array<int, 2>;

// For each vertex: the places in `edges` of those that meet it, in their order round it.
using Embedding = std::vector<std::vector<int>>;

// Unset where some edges must cross. The order of `edges` decides which embedding it is.
std::optional<Embedding> Embed(int vertices, absl::Span<const GraphEdge> edges);

// The places in `edges`, rising, of a part that cannot be drawn without a crossing, but can with
// any one edge fewer. Empty where the graph is planar. Costs an Embed for each edge, at most.
std::vector<int> EdgesThatMustCross(int vertices, absl::Span<const GraphEdge> edges,
                                    WorkMeter& meter);

}  // namespace undercroft
