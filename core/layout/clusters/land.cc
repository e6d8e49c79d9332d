#include "core/layout/clusters/land.h"

#include <algorithm>
#include <bit>
#include <ranges>

namespace undercroft {

int Land::FreeIn(const Rect& rect) const {
  if (rect.empty()) return 0;
  int free = rect.area();
  if (!barred.Any(rect)) return free;
  for (int x = rect.x; x < rect.right(); x += 64) {
    const uint64_t columns = ~uint64_t{0} >> (64 - std::min(64, rect.right() - x));
    for (int y = rect.y; y < rect.bottom(); ++y) {
      if (const uint64_t bits = barred.Row({x, y}) & columns; bits != 0)
        free -= std::popcount(bits);
    }
  }
  return free;
}

int Land::LinesHolding(const Rect& rect, bool columns, int64_t part, int64_t whole) const {
  const int64_t wanted = FreeIn(rect) * part / whole;
  const auto too_few = [&](int lines) {
    Rect first = rect;
    (columns ? first.width : first.height) = lines;
    return FreeIn(first) < wanted;
  };
  const auto lines = std::views::iota(0, (columns ? rect.width : rect.height) + 1);
  return *std::ranges::partition_point(lines, too_few);
}

}  // namespace undercroft
