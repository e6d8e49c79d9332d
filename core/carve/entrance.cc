#include "core/carve/entrance.h"

#include <algorithm>

namespace undercroft {
namespace {

Rect WithSideWalls(const Rect& rows, Side side) {
  return IsHorizontal(side) ? Rect{rows.x, rows.y - 1, rows.width, rows.height + 2}
                            : Rect{rows.x - 1, rows.y, rows.width + 2, rows.height};
}

}  // namespace

void Entrance::EndAt(const Rect& rect) {
  if (side == Side::kNorth) end.y = rect.y - 1;
  if (side == Side::kEast) end.x = rect.right();
  if (side == Side::kSouth) end.y = rect.bottom();
  if (side == Side::kWest) end.x = rect.x - 1;
}

int SpareRows(const Polyline& path, bool front, int width, int rows_to_keep) {
  const size_t last = path.size() - 1;
  const int length = front ? Manhattan(path[0], path[1]) : Manhattan(path[last], path[last - 1]);
  // A gate needs rock on both sides, so it keeps a row clear of the bend.
  return std::max(0, last == 1 ? length + 1 - rows_to_keep : length - width / 2 - 2);
}

void JoinEntrances(const Rect& rect, Entrances& entrances, Mask& ground) {
  bool joined = true;
  for (Entrance& entrance : entrances) {
    entrance.EndAt(rect);
    joined = joined && entrance.width == 1 && ground.Has(entrance.FirstTile());
  }
  if (joined) return;
  absl::InlinedVector<int, 6> gaps;  // Rows of rock between the rectangle's edge and the ground.
  absl::InlinedVector<Rect, 6> approaches;  // Those rows and the one after.
  for (const Entrance& entrance : entrances) {
    int gap = 0;
    while (!ground.HasAny(entrance.Rows(gap + 1, 1))) ++gap;
    gaps.push_back(gap);
    approaches.push_back(entrance.Rows(1, gap + 1));
  }
  for (int i = 0; i < Count(approaches); ++i) {
    Entrance& entrance = entrances[i];
    if (gaps[i] > 0) {
      const Rect rock = entrance.Rows(1, gaps[i]);
      const auto touches = [&rock](const Rect& approach) { return Gap(rock, approach) <= 0; };
      if (!ground.HasAny(WithSideWalls(rock, entrance.side)) &&
          std::ranges::count_if(approaches, touches) == 1) {
        entrance.end = entrance.end - Outward(entrance.side) * gaps[i];
        ground.Fill(entrance.Rows(1, 1));
        continue;
      }
    }
    ground.Fill(approaches[i]);
  }
}

}  // namespace undercroft
