#include "core/layout/clusters/land.h"

#include <algorithm>
#include <bit>

namespace undercroft {
namespace {

// Calls `visit(Point first, uint64_t bits)` for the tiles of `rect`, 64 of a row at a time, where
// there are any.
template <typename Visit>
void ForEachRow(const BitGrid& tiles, const Rect& rect, Visit visit) {
  for (int x = rect.x; x < rect.right(); x += 64) {
    const uint64_t columns = ~uint64_t{0} >> (64 - std::min(64, rect.right() - x));
    for (int y = rect.y; y < rect.bottom(); ++y) {
      if (const uint64_t bits = tiles.Row({x, y}) & columns; bits != 0) visit(Point{x, y}, bits);
    }
  }
}

// Calls `visit(Point first, int length)` for runs from west to east that make up those tiles.
template <typename Visit>
void ForEachRun(const BitGrid& tiles, const Rect& rect, Visit visit) {
  ForEachRow(tiles, rect, [&](Point at, uint64_t bits) {
    while (bits != 0) {
      const int first = std::countr_zero(bits);
      visit(Point{at.x + first, at.y}, std::countr_one(bits >> first));
      bits &= bits + (uint64_t{1} << first);  // The carry clears that run.
    }
  });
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

}  // namespace undercroft
