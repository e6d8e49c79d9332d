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
constexpr int kTellingCost = 80;  // Within kTellingGap of what is hidden.
constexpr int kCulvertCost = 400;
constexpr int kSwaysPerSide = 8;  // Its course strays this part of the rooms' hull.

constexpr int kDiscPercent = 78;  // Of its square.
constexpr int kLakeTries = 6;     // Of which the fullest, with the most shore, is kept.
constexpr int kTellingGap = 4;    // Water nearer than this to a hidden wall traces it.
constexpr int kTilesPerStep = 64;

BitGrid AllOf(const Standing& standing) {
  return standing.rooms | standing.bridges | standing.hidden | standing.beds;
}

// The cheapest 4-connected way from the map's last column back to its first.
std::vector<Point> CheapestCrossing(const Rect& map, absl::FunctionRef<int(Point)> cost,
                                    WorkMeter& meter) {
  const auto point = [&](int tile) { return Point{tile % map.width, tile / map.width}; };
  std::vector<int> before(map.area(), -1);
  using Entry = std::pair<int64_t, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  // A step costs what its tile does, so the first way to reach a tile is the cheapest.
  const auto reach = [&](Point at, Entry from) {
    const int tile = at.y * map.width + at.x;
    if (!map.Contains(at) || before[tile] >= 0) return;
    before[tile] = from.second;
    open.emplace(from.first + cost(at), tile);
  };
  for (int y = 0; y < map.height; ++y) reach({0, y}, {});
  while (point(open.top().second).x < map.width - 1 && meter.Spend()) {
    const Entry from = open.top();
    open.pop();
    for (const Side side : kSides) reach(point(from.second) + Outward(side), from);
  }
  std::vector<Point> way;
  for (int tile = open.top().second; way.empty() || way.back().x > 0; tile = before[tile]) {
    way.push_back(point(tile));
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

// Where a lake may start: at the edge of the broadest free ground, by a room.
BitGrid SourcesOfLake(int across, const Standing& standing, const BitGrid& taken) {
  const Rect map = taken.bounds();
  BitGrid free(map.width, map.height);
  free.Set(map.Grown(-1));
  free -= taken;
  BitGrid deep = free;
  const auto prefer = [&](const BitGrid& tiles) {
    const bool any = (deep & tiles).Any(map);
    if (any) deep &= tiles;
    return any;
  };
  prefer(standing.hidden.Grown(across / 2).Inverted());
  int depth = 0;
  for (; depth < across / 3; ++depth) {
    free = free.Shrunk();
    if (!prefer(free)) break;
  }
  deep = deep.Grown(depth * 2 / 3);
  prefer(standing.rooms.Grown(depth / 3 + 2));
  return deep;
}

// Off the map if there are no tiles.
Point NearestOf(const BitGrid& tiles, Point to) {
  Point nearest = {-2 * kMaxMapSide, -2 * kMaxMapSide};
  tiles.ForEachTile([&](Point at) {
    if (SquaredDistance(at, to) < SquaredDistance(nearest, to)) nearest = at;
  });
  return nearest;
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

  const BitGrid solid = standing.rooms | standing.beds | standing.hidden.Grown();
  const BitGrid walls = solid.Grown();
  const BitGrid narrows = walls.Grown(river.across / 2);
  const BitGrid telling = standing.hidden.Grown(kTellingGap + river.across / 2);
  const auto cost = [&](Point on) {
    const Point at = TransposedIf(steep, on);
    return kTileCost + std::abs(on.y - course[on.x]) + (solid.Has(at) ? kCulvertCost : 0) +
           (walls.Has(at) ? kWallCost : 0) + (narrows.Has(at) ? kNarrowCost : 0) +
           (standing.bridges.Has(at) ? kBridgeCost : 0) + (telling.Has(at) ? kTellingCost : 0);
  };
  std::vector<Point> way = CheapestCrossing(seen, cost, meter);
  if (meter.cancelled()) return {river.feature};
  for (Point& at : way) at = TransposedIf(steep, at);
  return RiverBed(river.feature, way, river.across, random);
}

int AreaOfLake(int across) { return across * across * kDiscPercent / 100; }

Bed LeadLake(const WantedFeature& lake, const Standing& standing, Random& random,
             WorkMeter& meter) {
  const Rect map = standing.rooms.bounds();
  const int area = AreaOfLake(lake.across);
  if (!meter.Spend(kLakeTries * area + map.area() / kTilesPerStep * lake.across)) return {};
  const BitGrid taken = AllOf(standing).Grown();
  const BitGrid sources = SourcesOfLake(lake.across, standing, taken);
  const BitGrid shore = standing.rooms.Grown(2);
  const BitGrid telling = standing.hidden.Grown(kTellingGap);
  BitGrid best;
  int most = -1;
  for (int tries = 0; tries < kLakeTries; ++tries) {
    const int x = random.Below(standing.hull.width);
    const int y = random.Below(standing.hull.height);
    const Point seed = NearestOf(sources, {standing.hull.x + x, standing.hull.y + y});
    const auto allowed = [&](Point at) { return map.Contains(at) && !taken.Has(at); };
    const std::vector<Point> blob = DrawBlob(seed, area, allowed, random);
    if (2 * Count(blob) < area) continue;
    BitGrid tiles(map.width, map.height);
    for (const Point at : blob) tiles.Add(at);
    const int merit = Count(blob) + (tiles & shore).Area() - (tiles & telling).Area();
    if (merit <= most) continue;
    most = merit;
    best = std::move(tiles);
  }
  return BedOf(lake.feature, best);
}

Bed LeadRing(const WantedFeature& ring, const Standing& standing) {
  const BitGrid inside = Spanned(Spanned(AllOf(standing))).Grown();
  return BedOf(ring.feature, inside.Grown(ring.across) - inside);
}

}  // namespace undercroft
