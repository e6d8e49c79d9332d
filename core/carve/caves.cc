#include <algorithm>

#include "core/base/polyline.h"
#include "core/carve/digging.h"

namespace undercroft {
namespace {

// Of its rectangle's area, before the bays. The spread makes caves of one role differ in size.
constexpr Bounds kBulkPercent = {40, 90};
// Large lobes are added in rounds, so that later ones grow from earlier ones. A cave that is hemmed
// in never reaches its bulk, so the rounds have a limit.
constexpr int kMaxLobeRounds = 5;
constexpr int kLobesPerRound = 2;
// Sizes of lobes, in tiles across. Smoothing wears away any that is smaller than a bay.
constexpr int kBaySize = 3;
constexpr int kMouthSize = 4;        // Where it opens on another member: wider than most tunnels.
constexpr int kColumnSize = 4;       // Of rock.
constexpr int kMaxLobeSize = 8;      // A larger one would show as an oval.
constexpr int kMinBays = 2;          // A large cave has more.
constexpr int kRaggedRounds = 4;     // Of the core. They may add nothing, so whole rings follow.
constexpr int kTilesPerColumn = 40;  // Of floor far from any wall, so that most of it stays floor.

// Under the breadth of the rectangle, so that no one lobe fills it.
int LargeLobeSize(const Rect& rect) {
  return std::clamp(std::min(rect.width, rect.height) * 2 / 3, kBaySize, kMaxLobeSize);
}

// The tiles of floor that large lobes aim for. A share of the rectangle, but of no more than half
// the role's largest square, which leaves space for bays; and at least twice its least square,
// because the rooms that must be large are the set pieces.
int RollBulk(const DugRoom& dug, Random& random) {
  const Bounds width = dug.space.width;
  const Bounds height = dug.space.height;
  const int area = std::min(dug.rect.area(), width.max * height.max / 2);
  return std::max(area * random.Within(kBulkPercent) / 100, width.min * height.min * 2);
}

// From each entrance to the centre, through a point off the straight line.
Mask SkeletonOf(const DugRoom& dug, Random& random) {
  const RoomSpace& space = dug.space;
  const Rect& rect = dug.rect;
  Mask skeleton = dug.Lanes(rect);
  const auto fill = [&skeleton](const Rect& step) { skeleton.Fill(step); };
  const Rect inner = rect.Grown(-1);
  skeleton.Add(space.center);
  for (const Entrance& entrance : space.entrances) {
    if (entrance.hidden) continue;
    skeleton.Fill(entrance.Rows(1, kDoorwayDepth));
    const Point start = entrance.end - Outward(entrance.side) * kDoorwayDepth;
    const int offset = Chebyshev(start, space.center) / 3;  // Too little to double back.
    const int x = (start.x + space.center.x) / 2 + random.Between(-offset, offset);
    const int y = (start.y + space.center.y) / 2 + random.Between(-offset, offset);
    const Point bend = {std::clamp(x, inner.x, inner.right() - 1),
                        std::clamp(y, inner.y, inner.bottom() - 1)};
    ForEachSegmentRect(start, bend, 1, fill);
    ForEachSegmentRect(bend, space.center, 1, fill);
  }
  return skeleton;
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
    AddLobe(open.RandomTile(random), kColumnSize, random, rock);
  }
  cave -= rock;
}

}  // namespace

Mask DigCaveCore(DugRoom& dug) {
  const RoomSpace& space = dug.space;
  const Rect& rect = dug.rect;
  dug.skeleton = SkeletonOf(dug, dug.random);
  const Rect least = dug.Middle(dug.shape->size.min);
  Mask core = dug.skeleton.Grown().Smoothed() | dug.skeleton;
  core.FillOval(least);
  core = core.ReachedFrom(dug.skeleton);
  // Each round adds a ragged ring, and at the latest a whole one, until the rectangle is full.
  for (int round = 0;; ++round) {
    const Rect bounds = core.Bounds();
    const bool wide = bounds.width >= least.width && bounds.height >= least.height;
    if ((wide && HasFloorNeeded(space, core)) || core.HasAtLeast(rect.area())) return core;
    if (round >= kRaggedRounds) {
      core = core.Grown();
    } else {
      core = (core | core.Grown().Roughened(dug.random).Smoothed()).ReachedFrom(core);
    }
  }
}

Mask GrowCave(const Surroundings& around, DugRoom& dug) {
  Random& random = dug.random;
  const Mask free = WithRaggedEdge(around.free, random) | around.own;
  Mask cave = around.own;
  for (const Entrance& entrance : dug.space.entrances) {
    if (entrance.kind == LinkKind::kOpen) AddLobe(entrance.end, kMouthSize, random, cave);
  }
  // Large lobes give the cave its bulk, and small ones its bays.
  const int largest = LargeLobeSize(dug.rect);
  const int wanted = RollBulk(dug, random);
  const Mask roomy = free.Shrunk();
  const auto add_lobes = [&](int lobes, int size) {
    const Mask rim = (cave.Grown() - cave) & roomy;
    const TileSampler sampler(rim);
    for (; lobes > 0 && sampler.count() > 0; --lobes)
      AddLobe(sampler.Draw(random), size, random, cave);
    cave &= free;
  };
  for (int round = 0; round < kMaxLobeRounds && !cave.HasAtLeast(wanted); ++round) {
    add_lobes(kLobesPerRound, largest);
  }
  add_lobes(kMinBays + largest / 2, kBaySize);
  if (wanted >= 2 * kTilesPerColumn) LeaveColumns(random, cave);
  cave |= cave.Roughened(random);
  cave &= free;
  cave |= around.own;
  cave = (cave |= around.members).Smoothed();
  cave &= free;
  cave |= around.own;
  const Mask open = cave | around.members;
  cave |= open.Grown().Shrunk() & open.Smoothed() & around.free;  // Clears specks of rock.
  return cave.ReachedFrom(around.own);
}

}  // namespace undercroft
