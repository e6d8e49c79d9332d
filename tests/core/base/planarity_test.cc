#include "core/base/planarity.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "core/base/disjoint_sets.h"
#include "core/base/id.h"
#include "core/base/random.h"
#include "gtest/gtest.h"

namespace undercroft {
namespace {

using Edges = std::vector<GraphEdge>;

// Euler's formula holds for each piece only if the embedding has no crossing.
bool IsFlat(const Edges& edges, const Embedding& embedding) {
  std::set<std::pair<int, int>> left;  // A vertex, and an edge by which to leave it.
  DisjointSets pieces(embedding.size());
  for (int edge = 0; edge < Count(edges); ++edge) {
    pieces.Join(edges[edge][0], edges[edge][1]);
    for (const int end : edges[edge]) {
      if (std::ranges::count(embedding[end], edge) != 1) return false;
      left.emplace(end, edge);
    }
  }
  int sum = -Count(edges);
  for (int vertex = 0; vertex < Count(embedding); ++vertex) {
    if (!embedding[vertex].empty()) sum += pieces.Find(vertex) == vertex ? -1 : 1;
  }
  for (; !left.empty(); ++sum) {
    for (auto [vertex, edge] = *left.begin(); left.erase({vertex, edge}) > 0;) {
      vertex = edges[edge][0] + edges[edge][1] - vertex;
      const std::vector<int>& round = embedding[vertex];
      edge = round[(std::ranges::find(round, edge) - round.begin() + 1) % Count(round)];
    }
  }
  return sum == 0;
}

// Whether the edges are K5 or K3,3, with any vertices along their edges.
bool IsKuratowskiGraph(const Edges& edges) {
  std::map<int, std::set<int>> next;
  for (const auto [a, b] : edges) {
    next[a].insert(b);
    next[b].insert(a);
  }
  for (auto at = next.begin(); at != next.end();) {
    if (at->second.size() != 2) {
      ++at;
      continue;
    }
    const int a = *at->second.begin();
    const int b = *at->second.rbegin();
    next[a].erase(at->first);
    next[b].erase(at->first);
    next[a].insert(b);
    next[b].insert(a);
    at = next.erase(at);
  }
  return std::ranges::all_of(next, [&](const auto& vertex) {
    const std::set<int>& others = vertex.second;
    if (next.size() == 5) return others.size() == 4;
    return next.size() == 6 && others.size() == 3 && std::ranges::all_of(others, [&](int other) {
             return next.at(other) == next.at(*others.begin());
           });
  });
}

// Either answer comes with its own proof, so no second test of planarity is needed.
TEST(Planarity, RandomGraphsGetAFlatEmbeddingOrAKuratowskiGraph) {
  Random random(1);
  int planar = 0;
  constexpr int kGraphs = 3000;
  for (int graph = 0; graph < kGraphs; ++graph) {
    const int vertices = random.Between(2, 24);
    Edges edges(random.Between(vertices, 5 * vertices / 2));
    for (auto& [a, b] : edges) {
      a = random.Below(vertices);
      b = (a + random.Between(1, vertices - 1)) % vertices;
    }
    Edges crossing;
    WorkMeter meter;
    for (const int edge : EdgesThatMustCross(vertices, edges, meter))
      crossing.push_back(edges[edge]);
    if (const auto embedding = Embed(vertices, edges)) {
      ++planar;
      ASSERT_TRUE(IsFlat(edges, *embedding)) << graph;
      ASSERT_TRUE(crossing.empty()) << graph;
    } else {
      ASSERT_FALSE(crossing.empty()) << graph;
      ASSERT_TRUE(IsKuratowskiGraph(crossing)) << graph;
    }
  }
  EXPECT_GT(planar, kGraphs / 4);
  EXPECT_LT(planar, 3 * kGraphs / 4);
}

TEST(Planarity, ATriangulationTakesNoFurtherEdge) {
  constexpr int kVertices = 2000;
  Random random(2);
  Edges edges = {{0, 1}, {1, 2}, {2, 0}};
  std::vector<std::array<int, 3>> faces = {{0, 1, 2}, {0, 1, 2}};
  for (int vertex = 3; vertex < kVertices; ++vertex) {
    const int face = random.Below(Count(faces));
    const auto [a, b, c] = faces[face];
    edges.insert(edges.end(), {{a, vertex}, {b, vertex}, {c, vertex}});
    faces[face] = {a, b, vertex};
    faces.insert(faces.end(), {{b, c, vertex}, {a, c, vertex}});
  }
  // The last vertex has three neighbours, so one of any four others is new to it.
  int stranger = 0;
  while (std::ranges::count(edges, GraphEdge{stranger, kVertices - 1}) > 0) ++stranger;
  random.Shuffle(edges);
  EXPECT_TRUE(IsFlat(edges, Embed(kVertices, edges).value_or(Embedding(kVertices))));
  edges.push_back({stranger, kVertices - 1});
  EXPECT_FALSE(Embed(kVertices, edges).has_value());
}

}  // namespace
}  // namespace undercroft
