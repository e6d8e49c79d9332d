#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <set>
#include <vector>

#include "core/base/id.h"
#include "core/base/random.h"
#include "core/layout/clusters/delaunay.h"
#include "core/layout/clusters/spanning_tree.h"

namespace undercroft {
namespace {

using Points = std::vector<Point>;
using Wide = __int128_t;

std::vector<Edge> EdgesOf(const Points& points) {
  WorkMeter meter;
  return DelaunayEdges(points, meter);
}

Points RandomPoints(int count, int side, Random& random) {
  Points points(count);
  for (Point& point : points) {
    point.x = random.Below(side);
    point.y = random.Below(side);
  }
  return points;
}

// By the circle's centre, which is not how the product decides it.
bool InsideCircumcircle(Point a, Point b, Point c, Point p) {
  const Point u = b - a;
  const Point v = c - a;
  const Wide scale = 2 * Wide{Cross(u, v)};
  const Wide x = Wide{v.y} * Dot(u, u) - Wide{u.y} * Dot(v, v);
  const Wide y = Wide{u.x} * Dot(v, v) - Wide{v.x} * Dot(u, u);
  const Wide dx = (p.x - a.x) * scale - x;
  const Wide dy = (p.y - a.y) * scale - y;
  return dx * dx + dy * dy < x * x + y * y;
}

bool InTriangle(Point a, Point b, Point c, Point p) {
  return Cross(b - a, p - a) >= 0 && Cross(c - b, p - b) >= 0 && Cross(a - c, p - c) >= 0;
}

int64_t TwiceHullArea(Points points) {
  std::ranges::sort(points, {}, [](Point p) { return std::pair(p.x, p.y); });
  int64_t area = 0;
  for (int side = 0; side < 2; ++side, std::ranges::reverse(points)) {
    Points chain;
    for (const Point p : points) {
      while (chain.size() > 1 && Cross(chain.back() - chain.end()[-2], p - chain.back()) <= 0) {
        chain.pop_back();
      }
      chain.push_back(p);
    }
    for (size_t i = 1; i < chain.size(); ++i) area += Cross(chain[i - 1], chain[i]);
  }
  return area;
}

bool Connects(int nodes, const std::vector<Edge>& edges) {
  return std::ranges::count(RootAt(0, nodes, edges).depth, -1) == 0;
}

// The edges connect the points, and their triangles fill the hull and have empty circumcircles.
void ExpectDelaunay(const Points& points) {
  const std::vector<Edge> edges = EdgesOf(points);
  ASSERT_TRUE(Connects(Count(points), edges));
  std::set<std::pair<int, int>> joined;
  for (const Edge edge : edges) {
    ASSERT_LT(edge.a, edge.b);
    ASSERT_TRUE(joined.emplace(edge.a, edge.b).second);
  }
  int64_t area = 0;
  int triangles = 0;
  for (const Edge edge : edges) {
    for (int third = edge.b + 1; third < Count(points); ++third) {
      if (!joined.contains({edge.a, third}) || !joined.contains({edge.b, third})) continue;
      const Point a = points[edge.a];
      Point b = points[edge.b];
      Point c = points[third];
      if (Cross(b - a, c - a) < 0) std::swap(b, c);
      const auto within = [&](Point p) {
        return p != a && p != b && p != c && InTriangle(a, b, c, p);
      };
      if (std::ranges::any_of(points, within)) continue;  // Three edges round other triangles.
      ++triangles;
      area += Cross(b - a, c - a);
      for (const Point p : points) ASSERT_FALSE(InsideCircumcircle(a, b, c, p));
    }
  }
  EXPECT_EQ(area, TwiceHullArea(points));
  EXPECT_EQ(Count(points) - Count(edges) + triangles, 1) << "Euler's formula: no edges cross";
}

TEST(Delaunay, ScatteredPointsHaveEmptyCircumcircles) {
  Random random(1);
  for (int count = 1; count <= 60; ++count) ExpectDelaunay(RandomPoints(count, 200, random));
}

TEST(Delaunay, IsExactAcrossTheLargestMap) {
  Random random(2);
  for (int i = 0; i < 20; ++i) {
    Points points = RandomPoints(20, 25'000, random);
    points.insert(points.end(), {{0, 0}, {25'000, 0}, {0, 25'000}, {25'000, 24'999}});
    ExpectDelaunay(points);
  }
}

TEST(Delaunay, CrowdedPointsThatLineUpAndCoincideAreTriangulated) {
  Random random(3);
  for (int i = 0; i < 300; ++i) ExpectDelaunay(RandomPoints(2 + i % 30, 2 + i % 7, random));
}

TEST(Delaunay, PointsInALineGiveAChain) {
  Random random(4);
  for (const Point step : {Point{3, 0}, Point{0, 2}, Point{5, -3}}) {
    Points points;
    for (int i = 0; i < 20; ++i) points.push_back(step * i);
    random.Shuffle(points);
    ExpectDelaunay(points);
    for (const Edge edge : EdgesOf(points)) {
      EXPECT_EQ(SquaredDistance(points[edge.a], points[edge.b]), Dot(step, step));
    }
    points.push_back({500, 77});
    ExpectDelaunay(points);
  }
}

TEST(Delaunay, PointsOnACircleAreTriangulated) {
  Points points;
  for (int x = -65; x <= 65; ++x) {
    for (int y = -65; y <= 65; ++y) {
      if (x * x + y * y == 65 * 65) points.push_back({x, y});
    }
  }
  ASSERT_EQ(points.size(), 36);
  ExpectDelaunay(points);
  points.push_back({0, 0});
  ExpectDelaunay(points);
}

TEST(Delaunay, NoPointsOrOneGiveNoEdgesAndCopiesAreJoined) {
  EXPECT_TRUE(EdgesOf({}).empty());
  EXPECT_TRUE(EdgesOf({{4, 4}}).empty());
  EXPECT_EQ(EdgesOf({{4, 4}, {4, 4}, {4, 4}}), (std::vector<Edge>{{0, 1}, {0, 2}}));
}

// Over every subset of the edges.
int LightestTreeWeight(int nodes, const std::vector<WeightedEdge>& edges) {
  int lightest = kEndless;
  for (unsigned subset = 0; subset < 1U << edges.size(); ++subset) {
    if (std::popcount(subset) != nodes - 1) continue;
    std::vector<Edge> chosen;
    int weight = 0;
    for (size_t i = 0; i < edges.size(); ++i) {
      if ((subset >> i & 1U) == 0) continue;
      chosen.push_back(edges[i].ends);
      weight += edges[i].weight;
    }
    if (weight < lightest && Connects(nodes, chosen)) lightest = weight;
  }
  return lightest;
}

TEST(SpanningTree, OfTheDelaunayEdgesIsAsLightAsAnyTreeOfThePoints) {
  Random random(5);
  for (int i = 0; i < 100; ++i) {
    const Points points = RandomPoints(2 + i % 5, i % 2 == 0 ? 5 : 100, random);
    const auto weighted = [&](Edge edge) {
      return WeightedEdge{edge, static_cast<int>(SquaredDistance(points[edge.a], points[edge.b]))};
    };
    std::vector<WeightedEdge> all;
    for (int b = 0; b < Count(points); ++b) {
      for (int a = 0; a < b; ++a) all.push_back(weighted({a, b}));
    }
    std::vector<WeightedEdge> delaunay;
    for (const Edge edge : EdgesOf(points)) delaunay.push_back(weighted(edge));

    int weight = 0;
    std::vector<Edge> tree;
    for (const int edge : SpanningTree(Count(points), delaunay, [](int) { return true; })) {
      weight += delaunay[edge].weight;
      tree.push_back(delaunay[edge].ends);
    }
    EXPECT_TRUE(Connects(Count(points), tree));
    EXPECT_EQ(weight, LightestTreeWeight(Count(points), all));
  }
}

TEST(SpanningTree, GoesRoundAnEdgeThatIsRefused) {
  const std::vector<WeightedEdge> edges = {{{0, 1}, 1}, {{1, 2}, 2}, {{0, 2}, 3}};
  EXPECT_EQ(SpanningTree(3, edges, [](int edge) { return edge != 0; }), (std::vector<int>{1, 2}));
}

}  // namespace
}  // namespace undercroft
