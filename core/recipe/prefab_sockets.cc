#include "core/recipe/prefab_sockets.h"

#include <algorithm>

#include "core/base/walk.h"
#include "core/recipe/prefab.h"

namespace undercroft {
namespace {

class WayFinder {
 public:
  WayFinder(const Rect& drawing, const BitGrid& open)
      : drawing_(drawing), frame_(drawing.Grown(1)), open_(open) {}

  // Empty where there is none.
  Polyline WayTo(Point socket, Point outward) {
    const Point doorstep = socket + outward;
    if (!CanDig(doorstep)) return {};
    if (const Point end = DigFrom(doorstep, outward); !drawing_.Contains(end)) return {end, socket};

    if (before_.empty()) Search();
    if (!walk_.Reached(IndexOf(doorstep))) return {};
    Polyline way = {socket, doorstep};
    while (drawing_.Contains(way.back())) {
      const Point next = TileOf(before_[IndexOf(way.back())]);
      if (Cross(way.back() - way[way.size() - 2], next - way.back()) == 0) way.pop_back();
      way.push_back(next);
    }
    std::ranges::reverse(way);
    return way;
  }

  // A way that turns at the doorstep, and leaves the drawing on that side. Empty if it cannot.
  Polyline WayAside(Point socket, Point doorstep, Point aside) const {
    const Point end = DigFrom(doorstep, aside);
    return drawing_.Contains(end) || end == doorstep ? Polyline() : Polyline{end, doorstep, socket};
  }

 private:
  // The first tile that is outside the drawing, or cannot be dug.
  Point DigFrom(Point at, Point step) const {
    while (drawing_.Contains(at) && CanDig(at)) at = at + step;
    return at;
  }
  bool CanDig(Point at) const { return !open_.Any(Brush(at, 3)); }
  int IndexOf(Point at) const { return (at.y - frame_.y) * frame_.width + at.x - frame_.x; }
  Point TileOf(int index) const {
    return {frame_.x + index % frame_.width, frame_.y + index / frame_.width};
  }

  // From all round the drawing. Each step of the walk is a whole straight run.
  void Search() {
    walk_ = Walk<int>(frame_.area());
    before_.resize(frame_.area());
    for (int index = 0; index < frame_.area(); ++index) {
      if (!drawing_.Contains(TileOf(index))) walk_.Reach(index);
    }
    walk_.Run([&](int from) {
      for (const Side side : kSides) {
        for (Point at = TileOf(from) + Outward(side);
             drawing_.Contains(at) && walk_.DistanceTo(IndexOf(at)) > walk_.DistanceTo(from) &&
             CanDig(at);
             at = at + Outward(side)) {
          if (walk_.Reach(IndexOf(at))) before_[IndexOf(at)] = from;
        }
      }
    });
  }

  const Rect drawing_;
  const Rect frame_;
  const BitGrid& open_;
  Walk<int> walk_ = Walk<int>(0);  // Made when a socket has no straight way.
  std::vector<int> before_;        // For each tile that it reached: where its run began.
};

// Counts the ways over each tile of a drawing.
class Traffic {
 public:
  explicit Traffic(const Rect& drawing) : drawing_(drawing), ways_(drawing.area()) {}

  void Add(const Polyline& way, int count) {
    ForEachTile(way, 0, [&](int index) { ways_[index] += count; });
  }
  bool Touches(const Polyline& way) const {
    bool touches = false;
    ForEachTile(way, 1, [&](int index) { touches = touches || ways_[index] > 0; });
    return touches;
  }

 private:
  template <typename Visit>
  void ForEachTile(const Polyline& way, int margin, Visit visit) const {
    for (size_t i = 1; i < way.size(); ++i) {
      const Rect run = Intersection(Rect::Spanning(way[i - 1], way[i]).Grown(margin), drawing_);
      for (int y = run.y; y < run.bottom(); ++y) {
        for (int x = run.x; x < run.right(); ++x) visit(y * drawing_.width + x);
      }
    }
  }

  const Rect drawing_;
  std::vector<int> ways_;
};

// Links may not touch, so of two sockets whose ways cross, only one could be used at a time.
void PartCrossingWays(const Rect& drawing, const WayFinder& finder, std::vector<Polyline>& ways) {
  Traffic traffic(drawing);
  for (const Polyline& way : ways) traffic.Add(way, 1);
  for (Polyline& way : ways) {
    traffic.Add(way, -1);
    const Point socket = way.back();
    const Point outward = Sign(way[way.size() - 2] - socket);
    for (const Point aside : {Point{outward.y, outward.x}, Point{-outward.y, -outward.x}}) {
      if (!traffic.Touches(way)) break;
      const Polyline other = finder.WayAside(socket, socket + outward, aside);
      if (!other.empty() && !traffic.Touches(other)) way = other;
    }
    traffic.Add(way, 1);
  }
}

}  // namespace

std::vector<Polyline> WaysToSockets(const std::vector<std::string>& rows, const BitGrid& ground,
                                    const BitGrid& open) {
  const Rect drawing = {0, 0, Count(rows.front()), Count(rows)};
  WayFinder finder(drawing, open);
  std::vector<Polyline> ways;
  for (int y = 0; y < drawing.height; ++y) {
    for (int x = 0; x < drawing.width; ++x) {
      if (rows[y][x] != kSocketGlyph) continue;
      for (const Side side : kSides) {
        if (!ground.Any(Brush(Point{x, y} - Outward(side), 1))) continue;
        if (Polyline way = finder.WayTo({x, y}, Outward(side)); !way.empty()) ways.push_back(way);
      }
    }
  }
  PartCrossingWays(drawing, finder, ways);
  return ways;
}

}  // namespace undercroft
