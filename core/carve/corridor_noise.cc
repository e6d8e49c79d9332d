#include "core/carve/corridor_noise.h"

#include <algorithm>

#include "core/carve/paint.h"

namespace undercroft {
namespace {

constexpr int kShortestSplit = 3;  // Tiles. Halves of a shorter segment could not show a bend.
// Percent of a corridor's rows, for each round after the first: all of them at the most noise.
constexpr int kChipChancePerRound = 20;
// Tiles. A corridor that strayed further would seldom find the space.
constexpr int kMaxOffset = 6;
// Tiles round a segment. More would cost more to look at than the segment's steps.
constexpr int kMostTestedWhole = 200;

// How far to the side a segment's midpoint may move. At a third of its length, the bend is about 67
// degrees.
constexpr int MaxOffset(int length) { return std::clamp(length / 3, 1, kMaxOffset); }

// `numerator` / `denominator`, to the nearest integer, alike on both sides of zero.
int Rounded(int numerator, int denominator) {
  return (2 * numerator + Sign(numerator) * denominator) / (2 * denominator);
}

// The row or column that a square gains by its step of one tile from `before`, if there is one.
Rect Uncovered(const Rect& now, const Rect& before) {
  if (before.empty()) return now;
  if (now.x != before.x) return {now.x < before.x ? now.x : now.right() - 1, now.y, 1, now.height};
  return {now.x, now.y < before.y ? now.y : now.bottom() - 1, now.width, 1};
}

bool IsRockOrOwn(const Canvas& canvas, const Rect& rect, OwnerId owner) {
  if (!Rect{0, 0, canvas.width, canvas.height}.Contains(rect)) return false;
  for (int y = rect.y; y < rect.bottom(); ++y) {
    const size_t row = canvas.IndexOf({rect.x, y});
    for (size_t i = row; i < row + rect.width; ++i) {
      if (canvas.tiles[i] != tile::kRock && canvas.owners[i] != owner) return false;
    }
  }
  return true;
}

bool MayStrayTo(const Canvas& canvas, const Rect& rect, const DugCorridor& corridor) {
  if (corridor.drawings != nullptr && corridor.drawings->Any(rect)) return false;
  return corridor.outline == nullptr ||
         corridor.outline->Holds(rect, {canvas.width, canvas.height});
}

class Roughener {
 public:
  Roughener(const DugCorridor& corridor, const Canvas& canvas, WorkMeter& meter)
      : corridor_(corridor), canvas_(canvas), meter_(meter) {}

  // Leaves out every point between the two stubs, if the corridor can do without them.
  void GoDirect(Polyline& line) const {
    const Polyline direct = {line[0], line[1], line[line.size() - 2], line.back()};
    if (direct[1] != direct[2] && IsClear(direct[1], direct[2]) && KeepsBendLimits(direct))
      line = direct;
  }

  // Splits the segment that ends at line[end], with as much of the rolled offset as fits.
  bool Split(Polyline& line, int end, Random& random) const {
    const Point from = line[end - 1];
    const Point to = line[end];
    const int length = SquareRoot(SquaredDistance(from, to));
    if (length < kShortestSplit) return false;
    const int most = MaxOffset(length);
    const int rolled = random.Between(most / 2 + 1, most);
    const int side = random.Chance(50) ? 1 : -1;
    const Point middle = {(from.x + to.x) / 2, (from.y + to.y) / 2};
    const auto try_offset = [&](int offset) {
      const Point at = middle + Point{Rounded((from.y - to.y) * offset, length),
                                      Rounded((to.x - from.x) * offset, length)};
      line[end] = at;
      return KeepsBendLimits(line) && IsClear(from, at) && IsClear(at, to);
    };

    line.insert(line.begin() + end, middle);
    for (int offset = rolled; offset > 0; offset /= 2) {
      if (try_offset(side * offset) || try_offset(-side * offset)) return true;
    }
    if (try_offset(0)) return true;
    line.erase(line.begin() + end);
    return false;
  }

 private:
  // A gate's posts touch its room, so keeping off every room keeps off every frame too.
  bool IsClear(Point from, Point to) const {
    if (!meter_.Spend(Manhattan(from, to))) return false;
    // Most often the whole rectangle round the segment passes, which spares a test at each step.
    const Rect whole = Hull(Brush(from, corridor_.width), Brush(to, corridor_.width));
    const bool may_stray = MayStrayTo(canvas_, whole, corridor_);
    if (may_stray && whole.area() <= kMostTestedWhole &&
        IsRockOrOwn(canvas_, whole.Grown(1), corridor_.owner)) {
      return true;
    }
    bool clear = true;
    Rect checked;
    ForEachSegmentRect(from, to, corridor_.width, [&](const Rect& rect) {
      const Rect walls = rect.Grown(1);
      clear = clear && IsRockOrOwn(canvas_, Uncovered(walls, checked), corridor_.owner) &&
              (may_stray || MayStrayTo(canvas_, rect, corridor_));
      checked = walls;
    });
    return clear;
  }

  bool KeepsBendLimits(const Polyline& line) const {
    return std::ranges::all_of(corridor_.limits, [&](const BendLimit& limit) {
      return meter_.Spend(Count(line)) && limit.bends.Contains(MostBends(line, limit.window));
    });
  }

  const DugCorridor& corridor_;
  const Canvas& canvas_;
  WorkMeter& meter_;
};

// Puts a point `stub` tiles in from each end of the line, where the end segment is longer.
Polyline WithStubs(Polyline line, int stub) {
  if (Chebyshev(line[0], line[1]) > stub) {
    line.insert(line.begin() + 1, line[0] + Sign(line[1] - line[0]) * stub);
  }
  const Point end = line.back();
  const Point before = line[line.size() - 2];
  if (Chebyshev(end, before) > stub) line.insert(line.end() - 1, end + Sign(before - end) * stub);
  return line;
}

// Digs the first tile of rock in the direction `out` from `at`, a tile on the segment.
void Chip(Point from, Point to, Point at, Point out, const DugCorridor& corridor, Canvas& canvas) {
  if (canvas.owners[canvas.IndexOf(at)] != corridor.owner) return;
  while (canvas.owners[canvas.IndexOf(at)] == corridor.owner) at = at + out;
  const Point along = to - from;
  const int64_t twice_off = 2 * Cross(along, at - from);
  const int64_t twice_reach = 2 * corridor.width + 1;
  const bool near = Dot(at - from, along) >= 0 && Dot(at - to, along) <= 0 &&
                    twice_off * twice_off <= twice_reach * twice_reach * Dot(along, along);
  if (!near || !IsRockOrOwn(canvas, Brush(at, 3), corridor.owner) ||
      !MayStrayTo(canvas, Brush(at, 1), corridor))
    return;
  Paint(Brush(at, 1), tile::kFloor, corridor.owner, canvas);
}

}  // namespace

Polyline Roughen(const Polyline& plain, const DugCorridor& corridor, const CorridorStyle& style,
                 const Canvas& canvas, Random& random, WorkMeter& meter) {
  if (plain.size() < 2) return plain;
  Polyline line = WithStubs(plain, StubLength(corridor.width));
  if (line.size() < 4) return plain;

  const Roughener roughener(corridor, canvas, meter);
  const Polyline unchanged = line;
  if (style.mode == CorridorMode::kFlex && line.size() > 4) roughener.GoDirect(line);
  for (int round = 0; round < style.noise; ++round) {
    for (int end = 2; end < Count(line) - 1; ++end) {
      if (meter.cancelled()) return plain;
      if (roughener.Split(line, end, random)) ++end;
    }
  }
  return line == unchanged ? plain : line;
}

void ChipWalls(const Polyline& path, const DugCorridor& corridor, int noise, Canvas& canvas,
               Random& random, WorkMeter& meter) {
  if (noise < 2) return;
  for (size_t end = 1; end < path.size(); ++end) {
    const Point from = path[end - 1];
    const Point along = path[end] - from;
    const int length = Chebyshev(from, path[end]);
    if (!meter.Spend(length)) return;
    const Point sideways = std::abs(along.x) >= std::abs(along.y) ? Point{0, 1} : Point{1, 0};
    for (int i = 0; i < length; ++i) {
      if (!random.Chance(kChipChancePerRound * (noise - 1))) continue;
      const Point at = from + Point{Rounded(along.x * i, length), Rounded(along.y * i, length)};
      Chip(from, path[end], at, sideways * (random.Chance(50) ? 1 : -1), corridor, canvas);
    }
  }
}

}  // namespace undercroft
