#include "core/layout/clusters/spanning_tree.h"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "core/base/id.h"

namespace undercroft {

std::vector<int> SpanningTree(int nodes, absl::Span<const WeightedEdge> edges,
                              absl::FunctionRef<bool(int edge)> take) {
  std::vector<int> order(edges.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](int i) {
    return std::tuple(edges[i].weight, edges[i].ends.a, edges[i].ends.b, i);
  });

  std::vector<int> leader(nodes);
  std::iota(leader.begin(), leader.end(), 0);
  const auto find = [&](int node) {
    for (; leader[node] != node; node = leader[node]) leader[node] = leader[leader[node]];
    return node;
  };

  std::vector<int> tree;
  tree.reserve(nodes);
  for (const int edge : order) {
    const int a = find(edges[edge].ends.a);
    const int b = find(edges[edge].ends.b);
    if (a == b || !take(edge)) continue;
    leader[std::max(a, b)] = std::min(a, b);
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
  // Each node's edge ends, as a linked list: end 2e is at edge e's `a`, and 2e + 1 at its `b`.
  std::vector<int> first_end(nodes, -1);
  std::vector<int> next_end(2 * forest.size());
  const auto node_at = [&](int end) {
    return end % 2 == 0 ? forest[end / 2].a : forest[end / 2].b;
  };
  for (int end = 0; end < Count(next_end); ++end) {
    next_end[end] = std::exchange(first_end[node_at(end)], end);
  }

  RootedTree tree = {std::vector<int>(nodes, -1), std::vector<int>(nodes, -1)};
  tree.depth[root] = 0;
  std::vector<int> stack = {root};
  while (!stack.empty()) {
    const int node = stack.back();
    stack.pop_back();
    for (int end = first_end[node]; end >= 0; end = next_end[end]) {
      const int child = node_at(end ^ 1);
      if (tree.depth[child] >= 0) continue;
      tree.parent[child] = node;
      tree.depth[child] = tree.depth[node] + 1;
      stack.push_back(child);
    }
  }
  return tree;
}

}  // namespace undercroft
