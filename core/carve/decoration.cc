#include "core/carve/decoration.h"

#include <algorithm>

#include "core/carve/basins.h"
#include "core/carve/paint.h"
#include "core/carve/pillars.h"

namespace undercroft {
namespace {

constexpr int kLeastChasm = 6;             // Tiles. Fewer look like a flaw in the floor.
constexpr int kBreadthForWideBridge = 13;  // Tiles. In less, it would cover much of the chasm.
// Tiles that decoration leaves beyond those that the plan needs: one each for an enemy, a hazard,
// a pickup and a prop. It does not ask whether the room has them, so that content moves no pillar.
constexpr int kFloorForContent = 4;

// Built chasms are crossed on the room's axes, and straight on from each door that they front.
void BuildBridges(BasinPattern pattern, const RoomSpace& space, const Axes& room_body,
                  Mask& chasm) {
  const bool lengthwise = pattern == BasinPattern::kAcross || pattern == BasinPattern::kMoat;
  const Axes body = lengthwise ? room_body : room_body.Turned();
  const int breadth = lengthwise && body.across() >= kBreadthForWideBridge ? 3 : 1;
  const Rect axis = body.Band(InsetFor(body.across(), breadth), 0, body.along());

  if (chasm.Has(space.center) && !axis.Contains(space.center)) {
    chasm.Erase(IsHorizontal(body.facing) ? Rect{axis.x, space.center.y, axis.width, 1}
                                          : Rect{space.center.x, axis.y, 1, axis.height});
    if (pattern == BasinPattern::kMoat) chasm.Erase(axis);
  } else if (lengthwise || chasm.Has(space.center)) {
    chasm.Erase(axis);
  }
  for (const Entrance& entrance : space.entrances) {
    if (entrance.hidden) continue;
    int depth = chasm.HasAny(entrance.Rows(1, 1)) ? 1 : 2;
    for (; chasm.HasAny(entrance.Rows(depth, 1)); ++depth) chasm.Erase(entrance.Rows(depth, 1));
  }
}

// Takes the chasm out of the ground, with any ledge that it cuts off. False if it cannot be had.
bool OpenChasm(const Shape& shape, const RoomSpace& space, const Mask& keep, Mask chasm,
               Interior& room, Canvas& canvas) {
  const bool dug = IsDug(shape.outline);
  if (!dug) BuildBridges(shape.chasm, space, room.body, chasm);
  chasm -= keep;
  if (dug) chasm &= chasm.Smoothed().Grown();  // Without the specks between the kept tiles.
  if (!chasm.HasAtLeast(kLeastChasm)) return false;
  // What a dug room keeps is connected already, though perhaps only outside the frame.
  const Mask standing = room.ground - chasm;
  const Mask left = dug ? standing.ReachedFrom(keep) : standing.ReachedFrom(space.center);
  if (!(keep - left).Empty() || left.Bounds() != room.ground.Bounds()) return false;
  if (!HasFloorNeeded(space, left - room.exposed, kFloorForContent)) return false;
  // A bridge to a blank wall would give a secret away.
  const Mask lost = room.ground - left;
  for (const Entrance& entrance : space.entrances) {
    if (entrance.hidden && lost.HasAny(entrance.Threshold())) return false;
  }
  Paint(lost, tile::kChasm, 0, canvas, shape.terrain.chasm);
  room.ground = left;
  return true;
}

// A door in the line of a rift would need a bridge along it, which leaves only slivers, so the rift
// takes the best course that passes every door.
bool OpenRift(const Shape& shape, const RoomSpace& space, const Mask& keep, Interior& room,
              Canvas& canvas) {
  return std::ranges::any_of(CoursesAcross(room.body), [&](const Rect& course) {
    const auto fronted = [&course](const Entrance& entrance) {
      return !Intersection(course, entrance.Rows(1, 1)).empty();
    };
    if (std::ranges::any_of(space.entrances, fronted)) return false;
    Mask rift(room.ground.frame());
    rift.Fill(course);
    return OpenChasm(shape, space, keep, rift &= room.ground, room, canvas);
  });
}

// Takes down each pillar or tomb that stands on `keep`, and its mirror image across the room's
// axis.
void RemoveBlockingPillars(const Mask& keep, const Axes& body, Mask& pillars) {
  const Mask blocking = pillars & keep;
  if (blocking.Empty()) return;
  const Rect& rect = body.rect;
  Mask down = blocking;
  blocking.ForEachTile([&](Point at) {
    down.Add(IsHorizontal(body.facing) ? Point{at.x, rect.y + rect.bottom() - 1 - at.y}
                                       : Point{rect.x + rect.right() - 1 - at.x, at.y});
  });
  pillars -= down.Grown();
}

void TopplePillars(int decay, Random& random, Mask& pillars) {
  for (int fallen = pillars.Area() * decay / 100; fallen > 0; --fallen) {
    pillars.Erase(Brush(pillars.RandomTile(random), 1));
  }
}

}  // namespace

void Decorate(const Shape& shape, const RoomSpace& space, const Mask& keep, int decay,
              Random& random, Interior& room, Canvas& canvas) {
  const OwnerId owner = space.room.index() + 1;
  if (shape.terrain.floor.valid()) {
    Paint(room.ground, tile::kFloor, owner, canvas, shape.terrain.floor);
  }
  Mask water = DrawBasin(shape.water, shape.outline, room, random);
  if (shape.chasm != BasinPattern::kNone) {
    const Mask chasm = DrawBasin(shape.chasm, shape.outline, room, random);
    const bool opened = shape.chasm == BasinPattern::kAcross
                            ? OpenRift(shape, space, keep, room, canvas)
                            : OpenChasm(shape, space, keep, chasm, room, canvas);
    if (!opened) water |= chasm;
  }

  if (shape.pillars != PillarPattern::kNone) {
    Mask pillars = DrawPillars(shape.pillars, room, random);
    RemoveBlockingPillars(keep, room.body, pillars);
    if (decay > 0) TopplePillars(decay, random, pillars);
    if (HasFloorNeeded(space, room.ground - pillars - room.exposed, kFloorForContent)) {
      Paint(pillars, tile::kPillar, 0, canvas, shape.terrain.pillars);
      room.ground -= pillars;
    }
  }

  if (shape.water == BasinPattern::kNone && shape.chasm == BasinPattern::kNone) return;
  water &= room.ground;
  if (HasFloorNeeded(space, room.ground - water)) {
    Paint(water, tile::kWater, owner, canvas, shape.terrain.water);
  }
}

}  // namespace undercroft
