#include "core/carve/interior.h"

#include <bit>

namespace undercroft {
namespace {

void PaintRun(size_t first, int length, char glyph, OwnerId owner, Canvas& canvas) {
  std::fill_n(canvas.tiles.data() + first, length, glyph);
  std::fill_n(canvas.owners.data() + first, length, static_cast<uint16_t>(owner));
}

Rect WithSideWalls(const Rect& rows, Side side) {
  return IsLevel(side) ? Rect{rows.x, rows.y - 1, rows.width, rows.height + 2}
                       : Rect{rows.x - 1, rows.y, rows.width + 2, rows.height};
}

}  // namespace

void Paint(const Mask& mask, char glyph, OwnerId owner, Canvas& canvas) {
  const Rect& frame = mask.frame();
  for (int y = frame.y; y < frame.bottom(); ++y) {
    for (uint64_t bits = mask.Row(y); bits != 0; bits &= bits + (bits & -bits)) {
      const int x = std::countr_zero(bits);
      PaintRun(canvas.IndexOf({frame.x + x, y}), std::countr_one(bits >> x), glyph, owner, canvas);
    }
  }
}

void Paint(const Rect& rect, char glyph, OwnerId owner, Canvas& canvas) {
  for (int y = rect.y; y < rect.bottom(); ++y) {
    PaintRun(canvas.IndexOf({rect.x, y}), rect.width, glyph, owner, canvas);
  }
}

void JoinLanes(const Rect& rect, Lot& lot, Mask& ground) {
  absl::InlinedVector<int, 6> gaps;     // Rows of rock between the rectangle's edge and the ground.
  absl::InlinedVector<Rect, 6> spokes;  // Those rows and the one after.
  for (RoomLane& lane : lot.lanes) {
    lane.EndAt(rect);
    int gap = 0;
    while (!ground.HasAny(lane.Rows(gap + 1, 1))) ++gap;
    gaps.push_back(gap);
    spokes.push_back(lane.Rows(1, gap + 1));
  }
  for (int i = 0; i < Count(spokes); ++i) {
    RoomLane& lane = lot.lanes[i];
    if (gaps[i] > 0) {
      const Rect rock = lane.Rows(1, gaps[i]);
      const auto touches = [&rock](const Rect& spoke) { return Gap(rock, spoke) <= 0; };
      if (!ground.HasAny(WithSideWalls(rock, lane.side)) &&
          std::ranges::count_if(spokes, touches) == 1) {
        lane.end = lane.end - Outward(lane.side) * gaps[i];
        ground.Fill(lane.Rows(1, 1));
        continue;
      }
    }
    ground.Fill(spokes[i]);
  }
}

}  // namespace undercroft
