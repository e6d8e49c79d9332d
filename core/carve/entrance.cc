#include "core/carve/entrance.h"

#include <algorithm>

namespace undercroft {
namespace {

// Of the first `most` rows in the room, how many are rock with rock on both sides.
int WalledRows(const Entrance& entrance, int most, const Mask& ground) {
  Entrance with_walls = entrance;
  with_walls.width += 2;
  return std::min(most, with_walls.RowsOfRock(ground));
}

}  // namespace

int Entrance::RowsOfRock(const Mask& ground) const {
  int rows = 0;
  while (!ground.HasAny(Rows(rows + 1, 1))) ++rows;
  return rows;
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
    entrance.neck = 0;
    joined = joined && entrance.width == 1 && ground.Has(entrance.FirstTile());
  }
  if (joined) return;
  absl::InlinedVector<int, 6> gaps;  // Rows of rock between the rectangle's edge and the ground.
  absl::InlinedVector<Rect, 6> approaches;  // Those rows and the one after.
  for (const Entrance& entrance : entrances) {
    gaps.push_back(entrance.RowsOfRock(ground));
    approaches.push_back(entrance.Rows(1, gaps.back() + 1));
  }
  const auto is_alone = [&](const Rect& rows) {
    const auto touches = [&rows](const Rect& approach) { return Gap(rows, approach) <= 0; };
    return std::ranges::count_if(approaches, touches) == 1;
  };
  // Secrets go last, when the ground is as it will stay.
  for (const bool hidden : {false, true}) {
    for (int i = 0; i < Count(approaches); ++i) {
      Entrance& entrance = entrances[i];
      if (entrance.hidden != hidden) continue;
      const int gap = gaps[i];
      const int walled = WalledRows(entrance, gap, ground);
      const Point inward = Outward(entrance.side) * -1;
      if (hidden && is_alone(approaches[i])) {
        const bool flush = ground.HasAll(entrance.Rows(gap + 1, 1));
        entrance.end = entrance.end + inward * walled;
        entrance.neck = gap - walled + (flush ? 0 : 1);
        continue;
      }
      int rows = gap > 0 && walled == gap && is_alone(entrance.Rows(1, gap)) ? gap : 0;
      if (entrance.kind == LinkKind::kDoor) {
        rows = std::clamp(static_cast<int>(Dot(entrance.deepest - entrance.end, inward)), 0, rows);
      }
      entrance.end = entrance.end + inward * rows;
      ground.Fill(entrance.Rows(1, gap - rows + 1));
    }
  }
}

}  // namespace undercroft
