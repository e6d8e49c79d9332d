#include "core/layout/clusters/spanning_tree.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "core/base/adjacency.h"
#include "core/base/disjoint_sets.h"
#include "core/base/id.h"
#include "core/base/walk.h"

namespace undercroft {

std::vector<int> SpanningTree(int nodes, absl::Span<const WeightedEdge> edges,
                              absl::FunctionRef<bool(int edge)> take) {
  std::vector<int> order(edges.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](int i) {
    return std::tuple(edges[i].weight, edges[i].ends.a, edges[i].ends.b, i);
  });

  DisjointSets joined(nodes);
  std::vector<int> tree;
  tree.reserve(nodes);
  for (const int edge : order) {
    const auto [a, b] = edges[edge].ends;
    if (joined.Find(a) == joined.Find(b) || !take(edge)) continue;
    joined.Join(a, b);
    tree.push_back(edge);
  }
  return tree;
}

int RootedTree::Deepest(absl::FunctionRef<bool(int node)> eligible) const {
  int deepest = -1;
  for (int node = 0; node < Count(depth); ++node) {
    if (depth[node] > (deepest < 0 ? -1 : depth[deepest]) && eligible(node)) deepest = node;
  }
  return deepest;
}

std::vector<int> RootedTree::PathFromRoot(int node) const {
  std::vector<int> path(depth[node] + 1);
  for (; node >= 0; node = parent[node]) path[depth[node]] = node;
  return path;
}

RootedTree RootAt(int root, int nodes, absl::Span<const Edge> forest) {
  const Adjacency<int, int> neighbours(nodes, [&](auto add) {
    for (const auto [a, b] : forest) {
      add(a, b);
      add(b, a);
    }
  });
  RootedTree tree = {std::vector<int>(nodes, -1), std::vector<int>(nodes, -1)};
  Walk<int> walk(nodes);
  walk.Reach(root);
  walk.Run([&](int node) {
    tree.depth[node] = walk.DistanceTo(node);
    for (const int child : neighbours[node]) {
      if (walk.Reach(child)) tree.parent[child] = node;
    }
  });
  return tree;
}

}  // namespace undercroft
