#include "core/layout/free_ground.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

#include "core/base/limits.h"
#include "core/base/polyline.h"
#include "core/layout/axes.h"

namespace undercroft {
namespace {

// What a tile of a river costs, beside its distance from the course that was drawn for it.
constexpr int kTileCost = 4;
constexpr int kNarrowCost = 4;  // Where its full width does not fit.
constexpr int kWallCost = 24;
constexpr int kBridgeCost = 8;
constexpr int kCulvertCost = 400;
constexpr int kSwaysPerSide = 8;  // Its course strays this part of the rooms' hull.

constexpr int kDiscPercent = 78;  // Of its square.
constexpr int kTilesPerStep = 64;

BitGrid AllOf(const Standing& standing) {
  return standing.rooms | standing.bridges | standing.hidden;
}

// The cheapest 4-connected way, from `to` back to `from`.
std::vector<Point> CheapestWay(Point from, Point to, const Rect& map,
                               absl::FunctionRef<int(Point)> cost, WorkMeter& meter) {
  const auto index = [&](Point at) { return at.y * map.width + at.x; };
  std::vector<int> before(map.area(), -1);
  using Entry = std::pair<int64_t, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  before[index(from)] = index(from);
  // A step costs what its tile does, so the first way to reach a tile is the cheapest.
  for (open.emplace(0, index(from)); before[index(to)] < 0;) {
    if (!meter.Spend()) return {to, from};
    const auto [spent, tile] = open.top();
    open.pop();
    for (const Side side : kSides) {
      const Point next = Point{tile % map.width, tile / map.width} + Outward(side);
      if (!map.Contains(next) || before[index(next)] >= 0) continue;
      before[index(next)] = tile;
      open.emplace(spent + cost(next), index(next));
    }
  }
  std::vector<Point> way = {to};
  while (way.back() != from) {
    const int tile = before[index(way.back())];
    way.push_back({tile % map.width, tile / map.width});
  }
  return way;
}

// The tiles that have one of `tiles` to both sides of them, in their row or in their column.
BitGrid Spanned(const BitGrid& tiles) {
  const Rect map = tiles.bounds();
  std::vector<Rect> lines(map.width + map.height);
  tiles.ForEachTile([&](Point at) {
    for (Rect* line : {&lines[at.x], &lines[map.width + at.y]}) {
      *line = line->empty() ? Brush(at, 1) : Hull(*line, Brush(at, 1));
    }
  });
  BitGrid spanned(map.width, map.height);
  for (const Rect& line : lines) spanned.Set(line);
  return spanned;
}

}  // namespace

Bed LeadRiver(const WantedFeature& river, const Standing& standing, Random& random,
              WorkMeter& meter) {
  const Rect map = standing.rooms.bounds();
  // Seen so that it runs from side to side.
  const bool steep = random.Chance(50);
  const Rect seen = TransposedIf(steep, map);
  const Rect hull = TransposedIf(steep, standing.hull);
  const int first = hull.y + hull.height / 4 + random.Below(hull.height / 2 + 1);
  const int last = 2 * hull.center().y - first;
  const Point from = {0, first};
  const Point to = {seen.width - 1, std::clamp(last, 0, seen.height - 1)};
  std::vector<int> course(seen.width);
  for (const Point at : DrawCourse(from, to, hull.height / kSwaysPerSide, seen, random)) {
    course[at.x] = at.y;
  }

  const BitGrid solid = standing.rooms | standing.hidden.Grown();
  const BitGrid walls = solid.Grown();
  const BitGrid narrows = walls.Grown(river.across / 2);
  const auto cost = [&](Point at) {
    const Point on = TransposedIf(steep, at);
    return kTileCost + std::abs(on.y - course[on.x]) + (solid.Has(at) ? kCulvertCost : 0) +
           (walls.Has(at) ? kWallCost : 0) + (narrows.Has(at) ? kNarrowCost : 0) +
           (standing.bridges.Has(at) ? kBridgeCost : 0);
  };
  const std::vector<Point> way =
      CheapestWay(TransposedIf(steep, from), TransposedIf(steep, to), map, cost, meter);
  return RiverBed(river.feature, way, river.across, random);
}

Bed LeadLake(const WantedFeature& lake, const Standing& standing, Random& random,
             WorkMeter& meter) {
  const Rect map = standing.rooms.bounds();
  const int area = lake.across * lake.across * kDiscPercent / 100;
  if (!meter.Spend(area + map.area() / kTilesPerStep * lake.across)) return {};
  BitGrid free(map.width, map.height);
  free.Set(map.Grown(-1));
  free -= AllOf(standing).Grown();
  // Far enough from what is hidden that the shore does not trace its wall.
  const BitGrid apart = free - standing.hidden.Grown(lake.across / 2);
  BitGrid deep = apart.Any(map) ? apart : free;
  const auto prefer = [&](const BitGrid& tiles) {
    const bool any = (deep & tiles).Any(map);
    if (any) deep &= tiles;
    return any;
  };
  int depth = 0;
  for (; depth < lake.across / 3; ++depth) {
    free = free.Shrunk();
    if (!prefer(free)) break;
  }
  // It starts from the edge of that ground, by a room, so that it has a shore.
  deep = deep.Grown(depth * 2 / 3);
  prefer(standing.rooms.Grown(depth / 3 + 3));
  const int x = random.Below(standing.hull.width / 2 + 1) + standing.hull.width / 4;
  const int y = random.Below(standing.hull.height / 2 + 1) + standing.hull.height / 4;
  const Point wish = {standing.hull.x + x, standing.hull.y + y};
  Point seed = {-kMaxMapSide, -kMaxMapSide};
  deep.ForEachTile([&](Point at) {
    if (SquaredDistance(at, wish) < SquaredDistance(seed, wish)) seed = at;
  });

  const BitGrid taken = AllOf(standing).Grown();
  const auto allowed = [&](Point at) { return map.Contains(at) && !taken.Has(at); };
  const std::vector<Point> blob = DrawBlob(seed, area, allowed, random);
  if (2 * Count(blob) < area) return {};
  BitGrid tiles(map.width, map.height);
  for (const Point at : blob) tiles.Add(at);
  return BedOf(lake.feature, tiles);
}

Bed LeadRing(const WantedFeature& ring, const Standing& standing) {
  const BitGrid inside = Spanned(Spanned(AllOf(standing))).Grown();
  return BedOf(ring.feature, inside.Grown(ring.across) - inside);
}

}  // namespace undercroft
