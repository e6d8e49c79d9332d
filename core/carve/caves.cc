#include "core/base/polyline.h"
#include "core/carve/digging.h"

namespace undercroft {
namespace {

constexpr int kDoorwayDepth = 2;

// From each lane to the centre, by way of a point off the straight line.
Mask TrailsOf(const Lot& lot, const Rect& rect, Random& random) {
  Mask trails(lot.blocked.frame());
  const auto fill = [&trails](const Rect& step) { trails.Fill(step); };
  const Rect inner = rect.Grown(-1);
  trails.Add(lot.center);
  for (const Lane& lane : lot.lanes) {
    trails.Fill(lane.Rows(1, kDoorwayDepth));
    const Point start = lane.end - Outward(lane.side) * kDoorwayDepth;
    const int swing = Chebyshev(start, lot.center) / 3;
    const int x = (start.x + lot.center.x) / 2 + random.Between(-swing, swing);
    const int y = (start.y + lot.center.y) / 2 + random.Between(-swing, swing);
    const Point bend = {std::clamp(x, inner.x, inner.right() - 1),
                        std::clamp(y, inner.y, inner.bottom() - 1)};
    ForEachSegmentRect(start, bend, 1, fill);
    ForEachSegmentRect(bend, lot.center, 1, fill);
  }
  return trails;
}

void AddLobe(Point at, int size, Random& random, Mask& cave) {
  const int width = random.Between(size - 1, size + 2);
  const int height = random.Between(size - 1, size + 2);
  cave.FillOval({at.x - width / 2, at.y - height / 2, width, height});
}

}  // namespace

Mask DigCaveCore(Dig& dig) {
  const Lot& lot = dig.lot;
  const Rect& rect = dig.rect;
  dig.trails = TrailsOf(lot, rect, dig.random);
  const int least = std::max(lot.size.min, dig.shape->size.min);
  const int width = std::min(rect.width, least);
  const int height = std::min(rect.height, least);
  Mask core = dig.trails.Grown().Smoothed() | dig.trails;
  core.FillOval({std::clamp(lot.center.x - width / 2, rect.x, rect.right() - width),
                 std::clamp(lot.center.y - height / 2, rect.y, rect.bottom() - height), width,
                 height});
  // Each round adds a ragged ring, and at the latest a whole one, until the rectangle is full.
  for (int round = 0;; ++round) {
    core.ClipTo(rect);
    core = core.ReachedFrom(lot.center);
    const Rect bounds = core.Bounds();
    const bool wide = bounds.width >= width && bounds.height >= height;
    if ((wide && HasFloorNeeded(lot, core)) || core.Area() == rect.area()) return core;
    core |= round < 4 ? core.Grown().Roughened(dig.random).Smoothed() : core.Grown();
  }
}

Mask GrowCave(const Surroundings& around, Dig& dig) {
  Random& random = dig.random;
  Mask cave = around.own;
  for (const Lane& lane : dig.lot.lanes) {
    if (lane.kind == LinkKind::kOpen) AddLobe(lane.end, 5, random, cave);
  }
  const int size = std::clamp(std::min(dig.rect.width, dig.rect.height) * 3 / 5, 3, 9);
  const Mask roomy = around.free.Shrunk();
  const int wanted = dig.rect.area();
  for (int lobes = 0; lobes < 12 && (lobes < 2 || cave.Area() < wanted); ++lobes) {
    const Mask shore = (cave.Grown() - cave) & roomy;
    if (shore.Empty()) break;
    AddLobe(shore.RandomTile(random), size, random, cave);
    cave &= around.free;
  }
  // Roughening after the clip also breaks up any straight wall that a neighbour has forced.
  cave = (cave & around.free).Roughened(random);
  for (int round = 0; round < 2; ++round) {
    cave = ((cave & around.free) | around.own | around.friends).Smoothed();
  }
  return ((cave & around.free) | around.own).ReachedFrom(around.own);
}

}  // namespace undercroft
