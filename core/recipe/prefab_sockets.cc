#include "core/recipe/prefab_sockets.h"

#include <algorithm>
#include <optional>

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
    Point at = socket + outward;
    if (!CanDig(at)) return {};
    const Point doorstep = at;
    while (drawing_.Contains(at) && CanDig(at)) at = at + outward;
    if (!drawing_.Contains(at)) return {at, socket};

    if (!walk_) Search();
    if (!walk_->Reached(IndexOf(doorstep))) return {};
    Polyline way = {socket, doorstep};
    while (drawing_.Contains(way.back())) {
      const Point next = TileOf(before_[IndexOf(way.back())]);
      if (Cross(way.back() - way[way.size() - 2], next - way.back()) == 0) way.pop_back();
      way.push_back(next);
    }
    std::ranges::reverse(way);
    return way;
  }

 private:
  bool CanDig(Point at) const { return !open_.Any(Brush(at, 3)); }
  int IndexOf(Point at) const { return (at.y - frame_.y) * frame_.width + at.x - frame_.x; }
  Point TileOf(int index) const {
    return {frame_.x + index % frame_.width, frame_.y + index / frame_.width};
  }

  // From all round the drawing. Each step of the walk is a whole straight run.
  void Search() {
    Walk<int>& walk = walk_.emplace(frame_.area());
    before_.resize(frame_.area());
    for (int index = 0; index < frame_.area(); ++index) {
      if (!drawing_.Contains(TileOf(index))) walk.Reach(index);
    }
    walk.Run([&](int from) {
      for (const Side side : kSides) {
        for (Point at = TileOf(from) + Outward(side);
             drawing_.Contains(at) && walk.DistanceTo(IndexOf(at)) > walk.DistanceTo(from) &&
             CanDig(at);
             at = at + Outward(side)) {
          if (walk.Reach(IndexOf(at))) before_[IndexOf(at)] = from;
        }
      }
    });
  }

  const Rect drawing_;
  const Rect frame_;
  const BitGrid& open_;
  std::optional<Walk<int>> walk_;  // Made when a socket has no straight way.
  std::vector<int> before_;        // For each tile that it reached: where its run began.
};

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
  return ways;
}

}  // namespace undercroft
