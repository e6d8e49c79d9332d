#include "core/base/polyline.h"
#include "core/carve/digging.h"

namespace undercroft {
namespace {

constexpr Bounds kBulkPercent = {40, 90};  // Of its rectangle's area, before the bays.
constexpr int kMostRounds = 5;             // Of large lobes.
constexpr int kRaggedRounds = 4;           // Of the core.
constexpr int kBays = 2;                   // A large cave has more.
constexpr int kTilesPerColumn = 40;        // Of floor that is far from any wall.

// From each lane to the centre, by way of a point off the straight line.
Mask TrailsOf(const Lot& lot, const Rect& rect, Random& random) {
  Mask trails(rect);
  const auto fill = [&trails](const Rect& step) { trails.Fill(step); };
  const Rect inner = rect.Grown(-1);
  trails.Add(lot.center);
  for (const RoomLane& lane : lot.lanes) {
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

// Bites into the edge of the free space, which is straight along the map's border and built rooms.
Mask WithRaggedEdge(const Mask& free, Random& random) {
  const Mask bites = (free - free.Shrunk()).Sprinkled(random);
  return free - bites.Grown().Grown().Smoothed();
}

// Masses of rock, to break up a wide cave.
void LeaveColumns(Random& random, Mask& cave) {
  const Mask open = cave.Shrunk().Shrunk().Shrunk();
  Mask rock(cave.frame());
  for (int columns = open.Area() / kTilesPerColumn; columns > 0; --columns) {
    AddLobe(open.RandomTile(random), 4, random, rock);
  }
  cave -= rock;
}

}  // namespace

Mask DigCaveCore(Dig& dig) {
  const Lot& lot = dig.lot;
  const Rect& rect = dig.rect;
  dig.trails = TrailsOf(lot, rect, dig.random);
  const Rect least = dig.Middle(std::max(lot.size.min, dig.shape->size.min));
  Mask core = dig.trails.Grown().Smoothed() | dig.trails;
  core.FillOval(least);
  core = core.ReachedFrom(dig.trails);
  // Each round adds a ragged ring, and at the latest a whole one, until the rectangle is full.
  for (int round = 0;; ++round) {
    const Rect bounds = core.Bounds();
    const bool wide = bounds.width >= least.width && bounds.height >= least.height;
    if ((wide && HasFloorNeeded(lot, core)) || core.HasAtLeast(rect.area())) return core;
    if (round >= kRaggedRounds) {
      core = core.Grown();
    } else {
      core = (core | core.Grown().Roughened(dig.random).Smoothed()).ReachedFrom(core);
    }
  }
}

Mask GrowCave(const Surroundings& around, Dig& dig) {
  Random& random = dig.random;
  const Mask free = WithRaggedEdge(around.free, random) | around.own;
  Mask cave = around.own;
  for (const RoomLane& lane : dig.lot.lanes) {
    if (lane.kind == LinkKind::kOpen) AddLobe(lane.end, 4, random, cave);
  }
  // Large lobes give the cave its bulk, and small ones its bays.
  const int largest = std::clamp(std::min(dig.rect.width, dig.rect.height) * 2 / 3, 3, 8);
  // The rooms that must be large are the set pieces.
  const auto [least, most] = dig.lot.size;
  const int wanted =
      std::max(std::min(dig.rect.area(), most * most / 2) * random.Within(kBulkPercent) / 100,
               least * least * 2);
  const Mask roomy = free.Shrunk();
  const auto swell = [&](int lobes, int size) {
    const Mask shore = (cave.Grown() - cave) & roomy;
    const TileBag bag(shore);
    for (; lobes > 0 && bag.count() > 0; --lobes) AddLobe(bag.Draw(random), size, random, cave);
    cave &= free;
  };
  for (int round = 0; round < kMostRounds && !cave.HasAtLeast(wanted); ++round) swell(2, largest);
  swell(kBays + largest / 2, 3);
  if (wanted >= 2 * kTilesPerColumn) LeaveColumns(random, cave);
  cave |= cave.Roughened(random);
  cave &= free;
  cave |= around.own;
  cave = (cave |= around.friends).Smoothed();
  cave &= free;
  cave |= around.own;
  const Mask open = cave | around.friends;
  cave |= open.Grown().Shrunk() & open.Smoothed() & around.free;  // Clears crumbs of rock.
  return cave.ReachedFrom(around.own);
}

}  // namespace undercroft
