#include "core/carve/footprint.h"

#include <algorithm>
#include <cstdint>
#include <optional>

namespace undercroft {
namespace {

// Percent of rooms that stretch to meet the room next door. The rest vary the depth of doorways.
constexpr int kSharedWallChance = 85;
constexpr int kMaxAspectRatio = 3;  // A longer room reads as a corridor.
// A dug room digs on past its rectangle, whose corners would show if it were as large as it may be.
constexpr int DugSide(int most) { return most * 2 / 3; }

// A long outline is half as long again as it is wide, where there is space; failing that it is
// narrowed until its axis shows.
constexpr int LongSide(int breadth) { return breadth * 3 / 2; }
constexpr int kMinLengthOverBreadth = 2;  // Tiles.
// Tiles of length that it gives up in order to be entered at one end.
constexpr int kEndEntranceBias = 3;
constexpr int kMaxBreadthWithNiches = 9;  // Tiles. In a broader room, niches are lost in the walls.

// The proportions that an outline looks right in.
enum class Proportions : uint8_t { kFree, kSquare, kLong };

constexpr Proportions ProportionsOf(ShapeOutline outline) {
  switch (outline) {
    case ShapeOutline::kRound:
    case ShapeOutline::kDiamond:
      return Proportions::kSquare;
    case ShapeOutline::kApse:
    case ShapeOutline::kBasilica:
    case ShapeOutline::kNiches:
      return Proportions::kLong;
    case ShapeOutline::kRectangle:
    case ShapeOutline::kOctagon:
    case ShapeOutline::kCross:
    case ShapeOutline::kEll:
    case ShapeOutline::kTee:
    case ShapeOutline::kBastion:
    case ShapeOutline::kCave:
    case ShapeOutline::kWarren:
      break;
  }
  return Proportions::kFree;
}

// The choices along x, or along y.
struct Extent {
  Bounds outer;  // First and last tile of the largest rectangle.
  Bounds inner;  // And of the least.
  Bounds lengths;
  int usual = 0;  // The longest that it is by choice.
  bool door_low = false;
  bool door_high = false;
  std::optional<int>
      axis;  // Twice the middle of the first entrance that runs across this direction.

  int length = 0;

  // The length that would bring the room up to its neighbours.
  int LengthToDoors() const {
    if (!door_low && !door_high) return 0;
    return (door_high ? outer.max : inner.max) - (door_low ? outer.min : inner.min) + 1;
  }
  void Want(int wanted) { length = std::clamp(wanted, lengths.min, lengths.max); }
};

// The members of a super-room reach for each other, whatever their size.
bool IsMember(const RoomSpace& space) {
  return std::ranges::any_of(
      space.entrances, [](const Entrance& entrance) { return entrance.kind == LinkKind::kOpen; });
}

Extent ExtentOf(const Shape& shape, const RoomSpace& space, bool horizontal) {
  Bounds size = horizontal ? space.width : space.height;
  if (ShapeFits(shape, space)) {
    size = {std::max({shape.size.min, size.min, LeastSide(shape.outline)}),
            std::min(shape.size.max, size.max)};
  }
  size.min = std::clamp(space.body, size.min, size.max);
  const int usual = IsDug(shape.outline) ? DugSide(size.max) : size.max;
  if (IsMember(space)) size.max = kMaxRoomSide;
  const auto span = [horizontal](const Rect& rect) {
    return horizontal ? Bounds{rect.x, rect.right() - 1} : Bounds{rect.y, rect.bottom() - 1};
  };
  Extent extent = {span(space.max_rect), span(space.min_rect)};
  extent.usual = usual;
  const int least = extent.inner.max - extent.inner.min + 1;
  const int most = std::max(least, std::min(size.max, extent.outer.max - extent.outer.min + 1));
  extent.lengths = {std::clamp(size.min, least, most), most};
  for (const Entrance& entrance : space.entrances) {
    if (IsHorizontal(entrance.side) != horizontal) {
      const Bounds row = span(entrance.Rows(0, 1));
      if (!extent.axis) extent.axis = row.min + row.max;
    } else if (WantsSharedWall(entrance.kind)) {
      const bool low = entrance.side == Side::kNorth || entrance.side == Side::kWest;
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

void ApplyProportions(ShapeOutline outline, bool entered_horizontally, Extent& x, Extent& y) {
  const Proportions proportions = ProportionsOf(outline);
  if (proportions == Proportions::kSquare) {
    const int side = std::max(x.length, y.length);
    x.Want(std::min(side, y.lengths.max));
    y.Want(std::min(side, x.lengths.max));
  } else if (proportions == Proportions::kLong) {
    const int bias = entered_horizontally ? kEndEntranceBias : -kEndEntranceBias;
    const bool horizontal = x.lengths.max + bias > y.lengths.max;
    Extent& along = horizontal ? x : y;
    Extent& across = horizontal ? y : x;
    along.Want(std::max(along.length, LongSide(across.length)));
    across.Want(std::min(across.length, along.length - kMinLengthOverBreadth));
    if (outline == ShapeOutline::kNiches) {
      across.Want(std::min(across.length, kMaxBreadthWithNiches));
    }
  }
  x.Want(std::min(x.length, kMaxAspectRatio * y.length));
  y.Want(std::min(y.length, kMaxAspectRatio * x.length));
}

// An odd length has a middle row for doors, aisles and bridges.
void MakeOdd(Extent& extent) {
  if (extent.length % 2 == 1) return;
  extent.Want(extent.length + (extent.length < extent.lengths.max ? 1 : -1));
}

int Position(const Extent& extent, bool axial, Random& random) {
  const Bounds starts = {std::max(extent.outer.min, extent.inner.max + 1 - extent.length),
                         std::min(extent.inner.min, extent.outer.max + 1 - extent.length)};
  const bool by_door = extent.door_low || extent.door_high;
  if (extent.axis && (axial || !by_door)) {
    return std::clamp((*extent.axis + 1 - extent.length) / 2, starts.min, starts.max);
  }
  if (by_door) return extent.door_low ? starts.min : starts.max;
  return random.Within(starts);
}

// Down the longer axis, away from the first entrance on it.
Side Facing(const Rect& rect, const RoomSpace& space, Random& random) {
  for (const Entrance& entrance : space.entrances) {
    const int lead =
        IsHorizontal(entrance.side) ? rect.width - rect.height : rect.height - rect.width;
    if (lead >= 0) return Opposite(entrance.side);
  }
  const Side side = rect.width > rect.height ? Side::kEast : Side::kNorth;
  return random.Chance(50) ? side : Opposite(side);
}

}  // namespace

Axes ChooseFootprint(const Shape& shape, const RoomSpace& space, Random& random) {
  const bool member = IsMember(space);
  Extent x = ExtentOf(shape, space, true);
  Extent y = ExtentOf(shape, space, false);
  const bool stretches = member || random.Chance(kSharedWallChance);
  for (Extent* extent : {&x, &y}) {
    const int stretch = member ? kMaxRoomSide : stretches ? extent->usual : 0;
    extent->Want(std::max(std::min(RollLength(*extent, random), extent->usual),
                          std::min(extent->LengthToDoors(), stretch)));
  }

  if (!member) {
    ApplyProportions(shape.outline,
                     !space.entrances.empty() && IsHorizontal(space.entrances.front().side), x, y);
  }
  const bool axial = ProportionsOf(shape.outline) != Proportions::kFree;
  if (axial || shape.pillars != PillarPattern::kNone) {
    MakeOdd(x);
    MakeOdd(y);
  }
  while ((x.length - 2) * (y.length - 2) < space.floor_needed &&
         (x.length < x.lengths.max || y.length < y.lengths.max)) {
    x.Want(x.length + 2);
    y.Want(y.length + 2);
  }

  const int left = Position(x, axial, random);
  const int top = Position(y, axial, random);
  const Rect rect = {left, top, x.length, y.length};
  return {rect, Facing(rect, space, random)};
}

}  // namespace undercroft
