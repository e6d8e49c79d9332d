#include "core/layout/link_router.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/layout/axes.h"
#include "core/layout/fit.h"
#include "core/rules/measure.h"

namespace undercroft {
namespace {

// A tile of corridor weighs this much. The distance between the rooms' centres is divided by it, so
// that it only settles near ties.
constexpr int kWeightOfTile = 4;
constexpr int kNearAxis = 2;  // A socket this close to its centre's axis suits any room.

// How far the sockets lean from the centres' axes towards the other room.
enum class Lean : uint8_t { kNone, kSome, kFull };
// Of the distance to the other room's axis: a shorter corridor, that still meets a wall's middle.
constexpr int kSomeLeanPercent = 25;

int Leaning(int own, int other, Lean lean) {
  switch (lean) {
    case Lean::kNone:
      return own;
    case Lean::kSome:
      return own + (other - own) * kSomeLeanPercent / 100;
    case Lean::kFull:
      break;
  }
  return other;
}

// A site as it is to one link.
struct End {
  SiteId id;
  Rect box;
  Point center;
};

// A street is met wherever it is nearest to the other site.
End EndAt(SiteId id, SiteId other, const Sites& sites) {
  const Site& site = sites.sites[id];
  const Rect& box = site.box;
  if (!site.dedicated) return {id, box, site.center};
  const Rect spine = box.Grown(-(std::min(box.width, box.height) - 1) / 2);
  const Point from = sites.sites[other].center;
  return {id,
          box,
          {std::clamp(from.x, spine.x, spine.right() - 1),
           std::clamp(from.y, spine.y, spine.bottom() - 1)}};
}

// Most routes are thrown away, and this is cheaper to make than a Polyline.
struct Route {
  std::array<Point, 4> points;
  size_t size = 0;

  bool empty() const { return size == 0; }
  absl::Span<const Point> line() const { return {points.data(), size}; }
};

// Two sites, seen so that the route leaves the first along x. `turned` swaps the axes. Each side of
// both boxes must take the width, and every corridor then lies within their hull.
class Pair {
 public:
  Pair(const End& a, const End& b, bool turned, CorridorMode mode, int width)
      : turned_(turned),
        flex_(mode == CorridorMode::kFlex),
        width_(width),
        stub_(StubLength(width)),
        a_(TransposedIf(turned, a.box)),
        b_(TransposedIf(turned, b.box)),
        from_(TransposedIf(turned, a.center)),
        to_(TransposedIf(turned, b.center)),
        toward_({to_.x >= from_.x ? 1 : -1, to_.y >= from_.y ? 1 : -1}),
        out_x_(toward_.x > 0 ? a_.right() : a_.x - 1),
        in_x_(toward_.x > 0 ? b_.x - 1 : b_.right()) {}

  // The tiles between the two boxes along x; negative where they overlap.
  int Rows() const { return (in_x_ - out_x_) * toward_.x + 1; }

  // Each of these is empty where the boxes do not allow it.
  Route Straight() const {
    const int row = SocketNear(b_.y, b_.height, SocketNear(a_.y, a_.height, (from_.y + to_.y) / 2));
    if (Rows() <= 0 || row != SocketNear(a_.y, a_.height, row)) return {};
    return Line({{out_x_, row}, {in_x_, row}});
  }

  // Between facing sides: a Z, or a slant between two stubs. A Z that shifts by no more than its
  // width is ugly, and is made only where it is `needed` or no straight route will do.
  Route Facing(Lean lean, bool needed = false) const {
    const int out_y = SocketNear(a_.y, a_.height, Leaning(from_.y, to_.y, lean));
    const int in_y = SocketNear(b_.y, b_.height, Leaning(to_.y, from_.y, lean));
    if (out_y == in_y && Rows() > 0) return Line({{out_x_, out_y}, {in_x_, in_y}});
    if (Rows() < width_ + 2 || (in_y - out_y) * toward_.y < 0) return {};
    const bool slants = flex_ && Rows() > 2 * stub_ + 1;
    if (!slants && !needed && std::abs(in_y - out_y) <= width_ && !Straight().empty()) return {};
    const int first = slants ? out_x_ + toward_.x * stub_ : (out_x_ + in_x_) / 2;
    const int second = slants ? in_x_ - toward_.x * stub_ : first;
    return Line({{out_x_, out_y}, {first, out_y}, {second, in_y}, {in_x_, in_y}});
  }

  // Round a corner: an L, or a slant between two stubs.
  Route Corner(Lean lean) const {
    const Point out = {out_x_, SocketNear(a_.y, a_.height, Leaning(from_.y, to_.y, lean))};
    const Point in = {SocketNear(b_.x, b_.width, Leaning(to_.x, from_.x, lean)),
                      toward_.y > 0 ? b_.y - 1 : b_.bottom()};
    const int shorter_leg = std::min((in.x - out.x) * toward_.x, (in.y - out.y) * toward_.y);
    if (shorter_leg < stub_) return {};
    if (!flex_ || shorter_leg == stub_) return Line({out, {in.x, out.y}, in});
    return Line({out, {out.x + toward_.x * stub_, out.y}, {in.x, in.y - toward_.y * stub_}, in});
  }

 private:
  template <size_t kSize>
  Route Line(const Point (&points)[kSize]) const {
    Route route = {.size = kSize};
    for (size_t i = 0; i < kSize; ++i) route.points[i] = TransposedIf(turned_, points[i]);
    return route;
  }
  // The place for a socket, along a box's side, that is nearest to `wanted`.
  int SocketNear(int start, int size, int wanted) const {
    const Bounds middles = CorridorMiddles(start, size, width_);
    return std::clamp(wanted, middles.min, middles.max);
  }

  bool turned_;
  bool flex_;
  int width_;
  int stub_;
  Rect a_;
  Rect b_;
  Point from_;
  Point to_;
  Point toward_;  // The signs of the offset from the first to the second.
  int out_x_;
  int in_x_;
};

// How far from the centre's axis a route leaves, by its first two points.
int OffAxis(Point socket, Point next, Point center) {
  return std::abs(next.x != socket.x ? socket.y - center.y : socket.x - center.x);
}

// Stops at the first wall. `rect` must be on the grid.
inline bool IsOpen(const BitGrid& walls, const Rect& rect) {
  for (int x = rect.x; x < rect.right(); x += 64) {
    const uint64_t columns = ~uint64_t{0} >> (64 - std::min(64, rect.right() - x));
    for (int y = rect.y; y < rect.bottom(); ++y) {
      if ((walls.Row({x, y}) & columns) != 0) return false;
    }
  }
  return true;
}

}  // namespace

struct LinkRouter::Ends {
  End a;
  End b;
};

LinkRouter::LinkRouter(Sites& sites, absl::Span<const Rule> rules, absl::Span<const Rect> shut)
    : sites_(sites), walls_(sites.width, sites.height) {
  for (const Rule& rule : rules) {
    if (Limits(rule, Amount::kBends) && SelectsAll(rule.rooms)) bend_limits_.push_back(&rule);
  }
  for (const Site& site : sites.sites) walls_.Set(site.box.Grown(1));
  for (const Rect& rect : shut) walls_.Set(rect);
}

void LinkRouter::Offer(SiteId a, SiteId b, const CorridorStyle& style, const Needs& needs,
                       Random& random) {
  const Rect& first = sites_.sites[a].box;
  const Rect& second = sites_.sites[b].box;
  const int widest = std::min({first.width, first.height, second.width, second.height}) - 2;
  const int width = std::min(random.Within(style.width), widest);
  const int narrowest = style.width.min;
  // A street or a yard may be sized for its own cluster's corridors, and too narrow for a road.
  if (narrowest > widest) return;
  const size_t before = sites_.candidates.size();
  const Ends ends = {EndAt(a, b, sites_), EndAt(b, a, sites_)};
  if (!OfferAtWidth(ends, style.mode, width) && narrowest < width) {
    OfferAtWidth(ends, style.mode, narrowest);
  }

  const bool door = needs.door_percent > 0 && Gap(first, second) <= kMaxDoorDepth &&
                    (sites_.candidates.size() == before ||
                     !sites_.candidates[CandidateId(static_cast<int>(before))].door);
  if (!door && !needs.small_doorways) return;
  const Pair horizontal(ends.a, ends.b, false, style.mode, narrowest);
  const Pair vertical(ends.a, ends.b, true, style.mode, narrowest);
  const auto add = [&](const Route& route) {
    return !route.empty() && Add(ends, route.line(), narrowest);
  };
  if (door && !add(horizontal.Straight())) add(vertical.Straight());
  if (!needs.small_doorways) return;
  for (const Pair* pair : {&horizontal, &vertical}) {
    if (add(pair->Corner(Lean::kNone)) || add(pair->Facing(Lean::kNone, true))) return;
  }
}

bool LinkRouter::Add(const Ends& ends, absl::Span<const Point> route, int width) {
  const auto too_bent = [&](const Rule* rule) {
    const int corners = Count(route) - 2;
    return corners > rule->bounds.max && MostBends(route, rule->tiles) > rule->bounds.max;
  };
  if (!IsClear(route, width) || std::ranges::any_of(bend_limits_, too_bent)) return false;
  const auto& [a, b] = ends;
  const bool door = route.size() == 2 && Chebyshev(route[0], route[1]) < kMaxDoorDepth;
  int weight = Manhattan(a.center, b.center) / kWeightOfTile;
  for (size_t i = 1; i < route.size(); ++i) {
    weight += kWeightOfTile * Manhattan(route[i - 1], route[i]);
  }
  // Rooms open on a street or a yard sooner than on each other, and no corner is left empty.
  if (sites_.sites[a.id].dedicated || sites_.sites[b.id].dedicated) weight /= 2;
  sites_.candidates.Add({{a.id, b.id}, Polyline(route.begin(), route.end()), width, weight, door});
  return true;
}

void LinkRouter::Enlarge(SiteId site, const Rect& box) {
  sites_.sites[site].box = box;
  walls_.Set(box.Grown(1));
}

bool LinkRouter::OfferAtWidth(const Ends& ends, CorridorMode mode, int width) {
  const Pair horizontal(ends.a, ends.b, false, mode, width);
  const Pair vertical(ends.a, ends.b, true, mode, width);
  const Pair& major = horizontal.Rows() >= vertical.Rows() ? horizontal : vertical;
  const Pair& minor = horizontal.Rows() >= vertical.Rows() ? vertical : horizontal;

  const auto offer = [&](const Route& route) {
    return !route.empty() && Add(ends, route.line(), width);
  };
  const auto offer_bent = [&](Lean lean) {
    return offer(major.Corner(lean)) || offer(minor.Corner(lean)) || offer(major.Facing(lean));
  };

  const bool offered = mode == CorridorMode::kFlex
                           ? offer_bent(Lean::kSome) || offer(major.Straight())
                           : offer(major.Straight()) || offer_bent(Lean::kSome);
  if (!offered && !offer_bent(Lean::kFull)) return offer_bent(Lean::kNone);
  const Polyline& best = sites_.candidates.back().route;
  if (OffAxis(best[0], best[1], ends.a.center) > kNearAxis ||
      OffAxis(best.back(), best[best.size() - 2], ends.b.center) > kNearAxis) {
    offer_bent(Lean::kNone);
  }
  return true;
}

// The two end rows lie against their own boxes, and so cannot touch another.
bool LinkRouter::IsClear(absl::Span<const Point> route, int width) const {
  const auto is_open = [&](const Rect& rect) { return IsOpen(walls_, rect); };
  const auto hull = [&](Point from, Point to) {
    const Rect line = Rect::Spanning(from, to);
    const Rect brush = Brush({line.x, line.y}, width);
    return Rect{brush.x, brush.y, line.width + width - 1, line.height + width - 1};
  };
  const auto without_end = [](const Rect& rect, Point end, Point next) {
    const Point onward = Sign(next - end);
    return CutFlat(rect, end + onward, onward);
  };
  const size_t last = route.size() - 1;
  if (last == 3) {
    const Point from = route[1];
    const Point to = route[2];
    // Most routes that are blocked are so halfway along their middle segment.
    if (!is_open(Brush(from + Point{(to.x - from.x) / 2, (to.y - from.y) / 2}, width)))
      return false;
    // The hull settles a square segment, and most slanting ones.
    if (!is_open(hull(from, to))) {
      if (from.x == to.x || from.y == to.y) return false;
      bool open = true;
      ForEachSegmentRect(from, to, width, [&](const Rect& rect) { open = open && is_open(rect); });
      if (!open) return false;
    }
  }
  const Rect out = without_end(hull(route[0], route[1]), route[0], route[1]);
  if (last == 1) return is_open(without_end(out, route[1], route[0]));
  return is_open(out) &&
         is_open(without_end(hull(route[last - 1], route[last]), route[last], route[last - 1]));
}

}  // namespace undercroft
