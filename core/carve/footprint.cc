#include "core/carve/footprint.h"

#include <optional>

#include "core/carve/outlines.h"

namespace undercroft {
namespace {

constexpr int kSharedWallChance = 85;  // Percent of rooms that stretch to meet the room next door.
constexpr int kBroadestWithNiches = 9;

// The choices along x, or along y.
struct Extent {
  Bounds space;  // First and last tile.
  Bounds core;
  Bounds lengths;
  bool door_low = false;
  bool door_high = false;
  std::optional<int> axis;  // Twice the middle of the first lane that runs across this direction.

  int length = 0;

  // The length that would bring the room up to its neighbours.
  int LengthToDoors() const {
    if (!door_low && !door_high) return 0;
    return (door_high ? space.max : core.max) - (door_low ? space.min : core.min) + 1;
  }
  void Want(int wanted) { length = std::clamp(wanted, lengths.min, lengths.max); }
};

Bounds SizeOf(const Shape& shape, const Lot& lot) {
  return {std::max({shape.size.min, lot.size.min, LeastSide(shape.outline)}),
          std::min(shape.size.max, lot.size.max)};
}

Extent ExtentOf(const Lot& lot, Bounds size, bool level) {
  const auto span = [level](const Rect& rect) {
    return level ? Bounds{rect.x, rect.right() - 1} : Bounds{rect.y, rect.bottom() - 1};
  };
  Extent extent = {span(lot.space), span(lot.core)};
  const int core = extent.core.max - extent.core.min + 1;
  const int most = std::max(core, std::min(size.max, extent.space.max - extent.space.min + 1));
  extent.lengths = {std::clamp(size.min, core, most), most};
  for (const RoomLane& lane : lot.lanes) {
    if (IsLevel(lane.side) != level) {
      const Bounds row = span(lane.Rows(0, 1));
      if (!extent.axis) extent.axis = row.min + row.max;
    } else if (IsClose(lane.kind)) {
      const bool low = lane.side == Side::kNorth || lane.side == Side::kWest;
      (low ? extent.door_low : extent.door_high) = true;
    }
  }
  return extent;
}

// Long rather than short: the larger of two rolls.
int RollLength(const Extent& extent, Random& random) {
  const int first = random.Within(extent.lengths);
  return std::max(first, random.Within(extent.lengths));
}

void Proportion(ShapeOutline outline, bool entered_level, Extent& x, Extent& y) {
  const Stance stance = StanceOf(outline);
  if (stance == Stance::kSquare) {
    const int side = std::max(x.length, y.length);
    x.Want(std::min(side, y.lengths.max));
    y.Want(std::min(side, x.lengths.max));
  } else if (stance == Stance::kLong) {
    const int bias = entered_level ? 3 : -3;
    const bool level = x.lengths.max + bias > y.lengths.max;
    Extent& along = level ? x : y;
    Extent& across = level ? y : x;
    along.Want(std::max(along.length, across.length * 3 / 2));
    across.Want(std::min(across.length, along.length - 2));
    if (outline == ShapeOutline::kNiches) across.Want(std::min(across.length, kBroadestWithNiches));
  }
  // No room is more than three times as long as it is wide, if it can help it.
  x.Want(std::min(x.length, 3 * y.length));
  y.Want(std::min(y.length, 3 * x.length));
}

// An odd length has a middle row for doors, aisles and bridges.
void MakeOdd(Extent& extent) {
  if (extent.length % 2 == 1) return;
  extent.Want(extent.length + (extent.length < extent.lengths.max ? 1 : -1));
}

int Position(const Extent& extent, bool axial, Random& random) {
  const Bounds starts = {std::max(extent.space.min, extent.core.max + 1 - extent.length),
                         std::min(extent.core.min, extent.space.max + 1 - extent.length)};
  const bool by_door = extent.door_low || extent.door_high;
  if (extent.axis && (axial || !by_door)) {
    return std::clamp((*extent.axis + 1 - extent.length) / 2, starts.min, starts.max);
  }
  if (by_door) return extent.door_low ? starts.min : starts.max;
  return random.Within(starts);
}

// Down the longer axis, away from the first lane on it.
Side Facing(const Rect& rect, const Lot& lot, Random& random) {
  for (const RoomLane& lane : lot.lanes) {
    const int lead = IsLevel(lane.side) ? rect.width - rect.height : rect.height - rect.width;
    if (lead >= 0) return Opposite(lane.side);
  }
  const Side side = rect.width > rect.height ? Side::kEast : Side::kNorth;
  return random.Chance(50) ? side : Opposite(side);
}

}  // namespace

Axes ChooseFootprint(const Shape& shape, const Lot& lot, Random& random) {
  const Bounds size = ShapeFits(shape, lot) ? SizeOf(shape, lot) : lot.size;
  // A dug room digs on past its rectangle, whose corners would show if it were as large as it may
  // be.
  const int usual = IsDug(shape.outline) ? size.max * 2 / 3 : size.max;
  // The members of a super-room reach for each other, whatever their size.
  const bool member = std::ranges::any_of(
      lot.lanes, [](const RoomLane& lane) { return lane.kind == LinkKind::kOpen; });
  const Bounds lengths = {size.min, member ? kMaxRoomSide : size.max};
  Extent x = ExtentOf(lot, lengths, true);
  Extent y = ExtentOf(lot, lengths, false);
  const int stretch = member ? kMaxRoomSide : random.Chance(kSharedWallChance) ? usual : 0;
  for (Extent* extent : {&x, &y}) {
    extent->Want(std::max(std::min(RollLength(*extent, random), usual),
                          std::min(extent->LengthToDoors(), stretch)));
  }

  if (!member)
    Proportion(shape.outline, !lot.lanes.empty() && IsLevel(lot.lanes.front().side), x, y);
  const bool axial = StanceOf(shape.outline) != Stance::kFree;
  if (axial || shape.pillars != PillarPattern::kNone) {
    MakeOdd(x);
    MakeOdd(y);
  }
  while ((x.length - 2) * (y.length - 2) < lot.floor_needed &&
         (x.length < x.lengths.max || y.length < y.lengths.max)) {
    x.Want(x.length + 2);
    y.Want(y.length + 2);
  }

  const int left = Position(x, axial, random);
  const int top = Position(y, axial, random);
  const Rect rect = {left, top, x.length, y.length};
  return {rect, Facing(rect, lot, random)};
}

}  // namespace undercroft
