#include "core/layout/clusters/land.h"

#include <algorithm>
#include <bit>

namespace undercroft {
namespace {

// The bits of a row that lie from `x` to the east side of `rect`.
uint64_t ColumnsFrom(int x, const Rect& rect) {
  return ~uint64_t{0} >> (64 - std::min(64, rect.right() - x));
}

// Calls `visit(Point first, int length)` for runs from west to east that make up the tiles in
// `rect`.
template <typename Visit>
void ForEachRun(const BitGrid& tiles, const Rect& rect, Visit visit) {
  for (int x = rect.x; x < rect.right(); x += 64) {
    for (int y = rect.y; y < rect.bottom(); ++y) {
      for (uint64_t bits = tiles.Row({x, y}) & ColumnsFrom(x, rect); bits != 0;) {
        const int first = std::countr_zero(bits);
        visit(Point{x + first, y}, std::countr_one(bits >> first));
        bits &= bits + (uint64_t{1} << first);  // The carry clears that run.
      }
    }
  }
}

}  // namespace

int Land::FreeIn(const Rect& rect) const {
  if (rect.empty()) return 0;
  int free = rect.area();
  if (barred.Any(rect)) ForEachRun(barred, rect, [&](Point, int length) { free -= length; });
  return free;
}

int Land::LinesHolding(const Rect& rect, bool columns, int64_t part, int64_t whole) const {
  if (rect.empty()) return 0;
  // How many more free tiles each line has than the one before.
  std::vector<int> more((columns ? rect.width : rect.height) + 1);
  more[0] = columns ? rect.height : rect.width;
  int free = rect.area();
  ForEachRun(barred, rect, [&](Point at, int length) {
    const int line = columns ? at.x - rect.x : at.y - rect.y;
    more[line] -= columns ? 1 : length;
    more[line + (columns ? length : 1)] += columns ? 1 : length;
    free -= length;
  });
  int lines = 0;
  for (int64_t wanted = free * part / whole, in_line = 0; wanted > 0; wanted -= in_line) {
    in_line += more[lines++];
  }
  return lines;
}

Rect Land::BarredIn(const Rect& rect) const {
  const Rect on_map = Intersection(rect, barred.bounds());
  Rect hull;
  for (int x = on_map.x; x < on_map.right(); x += 64) {
    const auto row = [&](int y) { return barred.Row({x, y}) & ColumnsFrom(x, on_map); };
    uint64_t columns = 0;
    for (int y = on_map.y; y < on_map.bottom(); ++y) columns |= row(y);
    if (columns == 0) continue;
    int top = on_map.y;
    int last = on_map.bottom() - 1;
    while (row(top) == 0) ++top;
    while (row(last) == 0) --last;
    const int west = std::countr_zero(columns);
    const Rect part = {x + west, top, 64 - std::countl_zero(columns) - west, last + 1 - top};
    hull = hull.empty() ? part : Hull(hull, part);
  }
  return hull;
}

Rect Land::SlidClear(Rect box, Point onward, const Rect& within) const {
  while (within.Contains(box)) {
    const Rect passed = BarredIn(box);
    if (passed.empty()) return box;
    if (onward.x != 0) box.x = onward.x > 0 ? passed.right() : passed.x - box.width;
    if (onward.y != 0) box.y = onward.y > 0 ? passed.bottom() : passed.y - box.height;
  }
  return {};
}

}  // namespace undercroft
