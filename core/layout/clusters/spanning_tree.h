// Minimum spanning trees, and the long paths through them.
#pragma once

#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "core/layout/clusters/delaunay.h"

namespace undercroft {

struct WeightedEdge {
  Edge ends;
  int weight = 0;
};

// Kruskal's algorithm: the indexes of the edges of a minimum spanning forest. `take` is asked about
// each edge that would join two trees, lightest first, and may refuse it.
std::vector<int> SpanningTree(int nodes, absl::Span<const WeightedEdge> edges,
                              absl::FunctionRef<bool(int edge)> take);

// A forest seen from one node.
struct RootedTree {
  std::vector<int> parent;  // -1 at the root.
  std::vector<int> depth;   // -1 for a node of another tree.

  // Of the nodes of this tree that are `eligible`, the deepest, then the first; -1 for none.
  int Deepest(absl::FunctionRef<bool(int node)> eligible) const;
  std::vector<int> PathFromRoot(int node) const;
};

RootedTree RootAt(int root, int nodes, absl::Span<const Edge> forest);

}  // namespace undercroft
