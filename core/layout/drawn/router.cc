#include "core/layout/drawn/router.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "core/base/limits.h"
#include "core/layout/drawn/drawing.h"
#include "core/layout/room_edges.h"

namespace undercroft {
namespace {

constexpr int kLeastRun = 2;  // A shorter one between two bends looks like a mistake.
constexpr int kUTurns = 3;    // Tried for each pair of lanes, each farther out.

// Where a straight link can leave one box for another.
struct Facing {
  Side side = Side::kNorth;
  uint64_t ports = 0;
  int tiles = 0;
};

Facing FacingOf(const Stand& from, const Stand& to, int width) {
  const Rect& a = from.box;
  const Rect& b = to.box;
  const int gap = Gap(a, b);
  Side side = Side::kNorth;
  if (b.x - a.right() == gap) side = Side::kEast;
  if (b.y - a.bottom() == gap) side = Side::kSouth;
  if (a.x - b.right() == gap) side = Side::kWest;
  const int shift = IsHorizontal(side) ? b.y - a.y : b.x - a.x;
  if (std::abs(shift) >= kMostPorts) return {};
  const uint64_t far = PortsOf(to, Opposite(side), width);
  return {side, PortsOf(from, side, width) & (shift < 0 ? far >> -shift : far << shift), gap};
}

// A line along which a route can leave one of its ends: from a port, or from a bend that it keeps.
struct Lane {
  Point from;
  Point onward;
  int least = 0;  // Tiles to the next bend.
  int off_axis_cost = 0;
  int kept = 0;  // Points of the old route before `from`.
  int kept_tiles = 0;
  int free = 0;            // A bend this far along is known to be clear,
  int blocked = kEndless;  // and one this far is known not to be.

  Point At(int tiles) const { return from + onward * tiles; }
  int Along(Point at) const { return static_cast<int>(Dot(at - from, onward)); }
};
using Lanes = absl::InlinedVector<Lane, 24>;

class Router {
 public:
  Router(const LinkBrief& link, const std::array<RouteEnd, 2>& ends, const Polyline& old,
         const BitGrid& taken, int budget)
      : link_(link), ends_(ends), old_(old), taken_(taken), limit_(budget + 1) {}

  Polyline Run(Random& random) {
    TryStraight();
    const int gap = Gap(ends_[0].stand.box, ends_[1].stand.box);
    if (!best_.empty() || RunCost(link_, gap, 1) >= limit_) return best_;
    Lanes firsts = LanesOf(0, random);
    Lanes lasts = LanesOf(1, random);
    for (Lane& a : firsts) {
      for (Lane& b : lasts) TryPair(a, b);
    }
    return best_;
  }

 private:
  // The corridor from `from` to `to` and the tiles round it, without those behind `from`.
  Rect Swept(Point from, Point to) const {
    const Rect rect = Hull(Brush(from, link_.width), Brush(to, link_.width)).Grown(1);
    return CutFlat(rect, from, Sign(to - from));
  }

  bool Reaches(Lane& lane, int tiles) const {
    if (tiles < lane.least || tiles >= lane.blocked) return false;
    if (tiles <= lane.free) return true;
    const bool free = !taken_.Any(Swept(lane.from, lane.At(tiles)));
    (free ? lane.free : lane.blocked) = tiles;
    return free;
  }

  void TryStraight() {
    const auto [side, all_ports, tiles] = FacingOf(ends_[0].stand, ends_[1].stand, link_.width);
    const Point out = Outward(side);
    for (uint64_t ports = all_ports; ports != 0; ports &= ports - 1) {
      const Point from = PortAt(ends_[0].stand.box, side, std::countr_zero(ports));
      const Point to = from + out * (tiles - 1);
      const int cost = RunCost(link_, tiles, 0) + OffAxisCost(ends_[0].stand.box, side, from) +
                       OffAxisCost(ends_[1].stand.box, side, to);
      if (cost >= limit_ || taken_.Any(CutFlat(Swept(from, to), to, out * -1))) continue;
      limit_ = cost;
      best_ = {from, to};
    }
  }

  Point OldPoint(int end, int index) const {
    return old_[end == 0 ? index : Count(old_) - 1 - index];
  }

  Lanes LanesOf(int end, Random& random) const {
    const Stand& stand = ends_[end].stand;
    const Rect& box = stand.box;
    const int stub = StubLength(link_.width);
    Lanes lanes;
    for (const Side side : kSides) {
      uint64_t ports = PortsOf(stand, side, link_.width);
      const int wall = IsHorizontal(side) ? box.height : box.width;
      for (const int wanted : {(wall - 1) / 2, 0, wall, random.Below(wall)}) {
        if (ports == 0) break;
        const int offset = NearestPort(ports, wanted);
        ports &= ~(uint64_t{1} << offset);
        const Point at = PortAt(box, side, offset);
        Lane lane = {at, Outward(side), stub, OffAxisCost(box, side, at)};
        if (Reaches(lane, stub)) lanes.push_back(lane);
      }
    }
    if (ends_[end].moved) return lanes;
    const Side side = OldPoint(end, 0).y == OldPoint(end, 1).y ? Side::kEast : Side::kNorth;
    const int off_axis_cost = OffAxisCost(box, side, OldPoint(end, 0));
    for (int kept = 0, tiles = 0; kept + 1 < Count(old_); ++kept) {
      const Point from = OldPoint(end, kept);
      const Point to = OldPoint(end, kept + 1);
      lanes.push_back(
          {from, Sign(to - from), kept == 0 ? stub : kLeastRun, off_axis_cost, kept, tiles});
      if (taken_.Any(Swept(from, to))) break;
      tiles += Manhattan(from, to);
    }
    return lanes;
  }

  int CostOf(const Lane& a, const Lane& b, int tiles, int bends) const {
    return a.off_axis_cost + b.off_axis_cost +
           RunCost(link_, a.kept_tiles + tiles + b.kept_tiles + 1, a.kept + bends + b.kept);
  }

  void TryPair(Lane& a, Lane& b) {
    const int ahead = a.Along(b.from);
    const int behind = b.Along(a.from);
    const int64_t agreement = Dot(a.onward, b.onward);
    if (agreement == 0) {
      if (ahead >= a.least && behind >= b.least) Try(a, ahead, b, behind);
      return;
    }
    const int aside = Manhattan(a.At(ahead), b.from);
    if (agreement > 0) {
      const int least = std::max(a.least, ahead + b.least);
      for (int turn = 0; turn < kUTurns && aside > link_.width; ++turn) {
        const int out = least + turn * (link_.width + 1);
        if (!Try(a, out, b, out - ahead)) break;
      }
    } else if (ahead >= a.least + b.least && (aside == 0 || aside >= kLeastRun)) {
      const int last = ahead - b.least;
      for (const int out : {(a.least + last) / 2, a.least, last}) Try(a, out, b, ahead - out);
    }
  }

  // Joins two points on the lanes. Returns false if that costs too much.
  bool Try(Lane& a, int a_tiles, Lane& b, int b_tiles) {
    const Point first = a.At(a_tiles);
    const Point second = b.At(b_tiles);
    const int bends = first != second ? 2 : Dot(a.onward, b.onward) == 0 ? 1 : 0;
    const int cost = CostOf(a, b, a_tiles + Manhattan(first, second) + b_tiles, bends);
    if (cost >= limit_) return false;
    if (!Reaches(a, a_tiles) || !Reaches(b, b_tiles)) return true;
    if (first != second && taken_.Any(Swept(first, second))) return true;
    Polyline route;
    for (int i = 0; i < a.kept; ++i) route.push_back(OldPoint(0, i));
    for (const Point at : {a.from, first, second, b.from}) Extend(route, at);
    for (int i = b.kept - 1; i >= 0; --i) route.push_back(OldPoint(1, i));
    if (a.kept + b.kept > 0 && TouchesItself(route)) return true;
    limit_ = cost;
    best_ = std::move(route);
    return true;
  }

  bool TouchesItself(const Polyline& route) const {
    absl::InlinedVector<Rect, 8> runs;
    ForEachCorridorRect(route, link_.width, [&](const Rect& rect) { runs.push_back(rect); });
    for (int i = 0; i < Count(runs); ++i) {
      for (int j = i + 2; j < Count(runs); ++j) {
        const bool jog = j == i + 2 && Dot(route[i + 1] - route[i], route[j + 1] - route[j]) > 0;
        if (!jog && Gap(runs[i], runs[j]) < 1) return true;
      }
    }
    return false;
  }

  const LinkBrief& link_;
  const std::array<RouteEnd, 2>& ends_;
  const Polyline& old_;
  const BitGrid& taken_;
  int limit_;  // A route must cost less.
  Polyline best_;
};

}  // namespace

Polyline FindRoute(const LinkBrief& link, const std::array<RouteEnd, 2>& ends, const Polyline& old,
                   const BitGrid& taken, int budget, Random& random) {
  return Router(link, ends, old, taken, budget).Run(random);
}

int LeastLinkCost(const LinkBrief& link, const Stand& from, const Stand& to) {
  const Rect& a = from.box;
  const Rect& b = to.box;
  if (const Facing facing = FacingOf(from, to, link.width); facing.ports != 0) {
    const Point off = a.center() - b.center();
    return RunCost(link, facing.tiles, 0) +
           (IsHorizontal(facing.side) ? std::abs(off.y) * OffAxisCost(std::max(a.height, b.height))
                                      : std::abs(off.x) * OffAxisCost(std::max(a.width, b.width)));
  }
  // An L goes two tiles past the nearest corner of each.
  const Rect between = Intersection(a, b);
  return RunCost(link, std::max(0, 2 - between.width) + std::max(0, 2 - between.height), 1) +
         2 * kTileCost;
}

}  // namespace undercroft
