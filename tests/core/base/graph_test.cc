// Walk, Adjacency and DisjointSets on seeded random graphs, against brute force.

#include <gmock/gmock.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "core/base/adjacency.h"
#include "core/base/disjoint_sets.h"
#include "core/base/id.h"
#include "core/base/random.h"
#include "core/base/walk.h"

namespace undercroft {
namespace {

using ::testing::ElementsAre;
using ::testing::ElementsAreArray;
using NodeId = Id<struct NodeTag>;

constexpr int kSeeds = 200;

// Directed, with loops, repeated edges and nodes that have none.
struct Graph {
  explicit Graph(Random& random) : nodes(random.Between(1, 20)) {
    for (int left = random.Between(0, 2 * nodes); left > 0; --left) {
      const int from = random.Below(nodes);
      edges.emplace_back(from, random.Below(nodes));
    }
  }

  std::vector<int> Neighbours(int node) const {
    std::vector<int> neighbours;
    for (const auto& [from, to] : edges) {
      if (from == node) neighbours.push_back(to);
    }
    return neighbours;
  }

  // Relaxes every edge once for each node.
  std::vector<int> Distances(const std::vector<int>& starts) const {
    std::vector<int> distances(nodes, kEndless);
    for (const int start : starts) distances[start] = 0;
    for (int round = 0; round < nodes; ++round) {
      for (const auto& [from, to] : edges) {
        distances[to] = std::min(distances[to], distances[from] + 1);
      }
    }
    return distances;
  }

  int nodes;
  std::vector<std::pair<int, int>> edges;
};

TEST(Walk, FindsTheShortestDistancesAfterEachRestart) {
  for (int seed = 0; seed < kSeeds; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Graph graph(random);
    Walk<int> walk(graph.nodes);
    for (int round = 0; round < 3; ++round) {
      const std::vector<int> starts = {random.Below(graph.nodes), random.Below(graph.nodes)};
      EXPECT_TRUE(walk.Reach(starts[0]));
      EXPECT_EQ(walk.Reach(starts[1]), starts[1] != starts[0]);
      std::vector<int> expanded;
      walk.Run([&](int node) {
        expanded.push_back(node);
        for (const int next : graph.Neighbours(node)) walk.Reach(next);
      });
      const std::vector<int> distances = graph.Distances(starts);
      for (int node = 0; node < graph.nodes; ++node) {
        EXPECT_EQ(walk.DistanceTo(node), distances[node]);
        EXPECT_EQ(walk.Reached(node), distances[node] != kEndless);
        EXPECT_EQ(std::ranges::count(expanded, node), distances[node] != kEndless ? 1 : 0);
      }
      EXPECT_THAT(walk.reached(), ElementsAreArray(expanded));
      EXPECT_TRUE(std::ranges::is_sorted(expanded, {}, [&](int node) { return distances[node]; }));
      walk.Restart();
    }
  }
}

TEST(Walk, GoesOnFromWhereItWasStopped) {
  for (int seed = 0; seed < kSeeds; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Graph graph(random);
    Walk<int> walk(graph.nodes);
    walk.Reach(0);
    for (int run = 1, expanded = 0; expanded < Count(walk.reached()); ++run) {
      walk.Run([&](int node) {
        ++expanded;
        for (const int next : graph.Neighbours(node)) walk.Reach(next);
        return false;
      });
      ASSERT_EQ(expanded, run);
    }
    const std::vector<int> distances = graph.Distances({0});
    for (int node = 0; node < graph.nodes; ++node)
      EXPECT_EQ(walk.DistanceTo(node), distances[node]);
  }
}

TEST(Walk, KeepsTheOrderOfTiesAndCountsALaterStartFromZero) {
  Walk<NodeId> walk(4);
  walk.Reach(NodeId(2));
  walk.Run([&](NodeId) {
    walk.Reach(NodeId(3));
    walk.Reach(NodeId(0));
  });
  walk.Reach(NodeId(1));
  EXPECT_THAT(walk.reached(), ElementsAre(NodeId(2), NodeId(3), NodeId(0), NodeId(1)));
  EXPECT_EQ(walk.DistanceTo(NodeId(0)), 1);
  EXPECT_EQ(walk.DistanceTo(NodeId(1)), 0);
}

TEST(Adjacency, ListsEachNodesItemsInTheOrderOfAdding) {
  for (int seed = 0; seed < kSeeds; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Graph graph(random);
    const Adjacency<NodeId, int> adjacency(graph.nodes, [&](auto add) {
      for (const auto& [from, to] : graph.edges) add(NodeId(from), to);
    });
    for (int node = 0; node < graph.nodes; ++node) {
      EXPECT_THAT(adjacency[NodeId(node)], ElementsAreArray(graph.Neighbours(node)));
    }
  }
}

TEST(DisjointSets, FindsTheLeastNodeThatIsConnected) {
  for (int seed = 0; seed < kSeeds; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Graph graph(random);
    DisjointSets sets(graph.nodes);
    DisjointSets in_order(graph.nodes);
    for (const auto& [from, to] : std::vector(graph.edges)) {
      sets.Join(from, to);
      graph.edges.emplace_back(to, from);
    }
    for (int last = 0; last < graph.nodes; ++last) {
      for (const int earlier : graph.Neighbours(last)) {
        if (earlier < last) in_order.JoinLast(earlier, last);
      }
    }
    for (int node = 0; node < graph.nodes; ++node) {
      const std::vector<int> distances = graph.Distances({node});
      int least = 0;
      while (distances[least] == kEndless) ++least;
      EXPECT_EQ(sets.Earlier(node) == node, least == node);
      EXPECT_EQ(sets.Find(node), least);
      EXPECT_EQ(in_order.Find(node), least);
    }
  }
}

TEST(IdVectorDeathTest, AssertsItsBounds) {
#ifdef NDEBUG
  GTEST_SKIP() << "assertions are off";
#else
  IdVector<NodeId, int> values(3);
  EXPECT_EQ(values[NodeId(2)], 0);
  EXPECT_DEATH(values[NodeId(3)] = 1, "count");
  EXPECT_DEATH(values[NodeId()] = 1, "valid");
  EXPECT_DEATH(std::as_const(values)[NodeId(3)], "count");
#endif
}

}  // namespace
}  // namespace undercroft
