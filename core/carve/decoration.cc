#include "core/carve/decoration.h"

#include <bit>

#include "core/carve/patterns.h"

namespace undercroft {
namespace {

constexpr int kLeastChasm = 6;  // Tiles. Fewer look like a flaw in the floor.

// Built chasms are crossed on the room's axes, and by a straight way from each door that they
// front.
void BuildBridges(BasinPattern pattern, const Lot& lot, const Axes& room_body, Mask& chasm) {
  const bool lengthways = pattern == BasinPattern::kAcross || pattern == BasinPattern::kMoat;
  const Axes body = lengthways ? room_body : room_body.Turned();
  const int breadth = lengthways && body.across() >= 13 ? 3 : 1;
  const Rect axis = body.Band(InsetFor(body.across(), breadth), 0, body.along());

  if (chasm.Has(lot.center) && !axis.Contains(lot.center)) {
    chasm.Erase(IsLevel(body.facing) ? Rect{axis.x, lot.center.y, axis.width, 1}
                                     : Rect{lot.center.x, axis.y, 1, axis.height});
    if (pattern == BasinPattern::kMoat) chasm.Erase(axis);
  } else if (lengthways || chasm.Has(lot.center)) {
    chasm.Erase(axis);
  }
  for (const RoomLane& lane : lot.lanes) {
    int depth = chasm.HasAny(lane.Rows(1, 1)) ? 1 : 2;
    for (; chasm.HasAny(lane.Rows(depth, 1)); ++depth) chasm.Erase(lane.Rows(depth, 1));
  }
}

// Takes the chasm out of the ground, with any ledge that it cuts off. False if it cannot be had.
bool OpenChasm(const Shape& shape, const Lot& lot, const Mask& keep, Mask chasm, Interior& room,
               Canvas& canvas) {
  const bool dug = IsDug(shape.outline);
  // A door in the line of a rift would need a bridge along it, which leaves only slivers.
  const auto fronted = [&chasm](const RoomLane& lane) { return chasm.HasAny(lane.Rows(1, 1)); };
  if (shape.chasm == BasinPattern::kAcross && std::ranges::any_of(lot.lanes, fronted)) return false;
  if (!dug) BuildBridges(shape.chasm, lot, room.body, chasm);
  chasm -= keep;
  if (dug) chasm &= chasm.Smoothed().Grown();  // Without the crumbs between trails.
  if (!chasm.HasAtLeast(kLeastChasm)) return false;
  // What a dug room keeps is connected already, though perhaps only outside the frame.
  const Mask standing = room.ground - chasm;
  const Mask left = dug ? standing.ReachedFrom(keep) : standing.ReachedFrom(lot.center);
  if (!(keep - left).Empty() || !HasFloorNeeded(lot, left - room.exposed)) return false;
  if (left.Bounds() != room.ground.Bounds()) return false;
  Paint(room.ground - left, tile::kChasm, 0, canvas);
  room.ground = left;
  return true;
}

// Takes down each pillar or tomb that stands on `keep`, and its twin across the room's axis.
void ClearTheWay(const Mask& keep, const Axes& body, Mask& pillars) {
  Mask down = pillars & keep;
  if (down.Empty()) return;
  const Rect& frame = keep.frame();
  const Rect& rect = body.rect;
  const Mask in_the_way = down;
  for (int y = frame.y; y < frame.bottom(); ++y) {
    for (uint64_t bits = in_the_way.Row(y); bits != 0; bits &= bits - 1) {
      const int x = frame.x + std::countr_zero(bits);
      down.Add(IsLevel(body.facing) ? Point{x, rect.y + rect.bottom() - 1 - y}
                                    : Point{rect.x + rect.right() - 1 - x, y});
    }
  }
  pillars -= down.Grown();
}

void Topple(int decay, Random& random, Mask& pillars) {
  for (int fallen = pillars.Area() * decay / 100; fallen > 0; --fallen) {
    pillars.Erase(Brush(pillars.RandomTile(random), 1));
  }
}

}  // namespace

void Decorate(const Shape& shape, const Lot& lot, const Mask& keep, int decay, Random& random,
              Interior& room, Canvas& canvas) {
  Mask water = DrawBasin(shape.water, shape.outline, room, random);
  if (shape.chasm != BasinPattern::kNone) {
    const Mask chasm = DrawBasin(shape.chasm, shape.outline, room, random);
    if (!OpenChasm(shape, lot, keep, chasm, room, canvas)) water |= chasm;
  }

  if (shape.pillars != PillarPattern::kNone) {
    Mask pillars = DrawPillars(shape.pillars, room, random);
    ClearTheWay(keep, room.body, pillars);
    if (decay > 0) Topple(decay, random, pillars);
    if (HasFloorNeeded(lot, room.ground - pillars - room.exposed)) {
      Paint(pillars, tile::kPillar, 0, canvas);
      room.ground -= pillars;
    }
  }

  if (shape.water == BasinPattern::kNone && shape.chasm == BasinPattern::kNone) return;
  water &= room.ground;
  if (HasFloorNeeded(lot, room.ground - water)) {
    Paint(water, tile::kWater, lot.room.index() + 1, canvas);
  }
}

}  // namespace undercroft
