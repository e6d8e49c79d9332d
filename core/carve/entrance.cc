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

// The entrance with its link brought up to `ground`, and a neck where the wall there is not flat.
Entrance DugUpTo(const Mask& ground, Entrance entrance) {
  const int gap = entrance.RowsOfRock(ground);
  const int walled = WalledRows(entrance, gap, ground);
  const bool flush = ground.HasAll(entrance.Rows(gap + 1, 1));
  entrance.end = entrance.end - Outward(entrance.side) * walled;
  entrance.neck = gap - walled + (flush ? 0 : 1);
  return entrance;
}

// Secrets go last, when the ground is as it will stay, so one may open on the way to another
// entrance. The room goes out to meet only one whose link would touch another link.
void JoinSecrets(const Rect& rect, Entrances& entrances, Mask& ground) {
  const auto tiles_of = [&](Entrance entrance, bool waiting) {
    if (waiting) entrance = DugUpTo(ground, entrance);
    const Rect inmost = entrance.Rows(0, 1 + entrance.neck);
    entrance.EndAt(rect);
    return Hull(inmost, entrance.Rows(0, 1));
  };
  for (int i = 0; i < Count(entrances); ++i) {
    Entrance& entrance = entrances[i];
    if (!entrance.hidden) continue;
    const Rect own = tiles_of(entrance, /*waiting=*/true);
    bool alone = true;
    for (int j = 0; j < Count(entrances) && alone; ++j) {
      alone = j == i || Gap(own, tiles_of(entrances[j], j > i && entrances[j].hidden)) > 0;
    }
    if (alone) {
      entrance = DugUpTo(ground, entrance);
    } else {
      ground.Fill(entrance.Rows(1, entrance.RowsOfRock(ground) + 1));
    }
  }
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
  for (int i = 0; i < Count(approaches); ++i) {
    Entrance& entrance = entrances[i];
    if (entrance.hidden) continue;
    const int gap = gaps[i];
    const bool walled = WalledRows(entrance, gap, ground) == gap;
    const Point inward = Outward(entrance.side) * -1;
    int rows = gap > 0 && walled && is_alone(entrance.Rows(1, gap)) ? gap : 0;
    if (entrance.kind == LinkKind::kDoor) {
      rows = std::clamp(static_cast<int>(Dot(entrance.deepest - entrance.end, inward)), 0, rows);
    }
    entrance.end = entrance.end + inward * rows;
    ground.Fill(entrance.Rows(1, gap - rows + 1));
  }
  JoinSecrets(rect, entrances, ground);
}

}  // namespace undercroft
