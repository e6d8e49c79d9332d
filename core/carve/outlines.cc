#include "core/carve/outlines.h"

#include <algorithm>
#include <cassert>

namespace undercroft {
namespace {

// Lengths are in tiles. A feature grows in steps with its room, each at a size that leaves the
// floor beside it the larger part.

// The corner cut that makes an octagon's eight sides about equal: 1 / (2 + sqrt 2) of its breadth.
constexpr int OctagonCut(int breadth) { return breadth * 3 / 10; }

void DrawChamfered(const Rect& rect, int cut, Mask& ground) {
  ground.Fill({rect.x, rect.y + cut, rect.width, rect.height - 2 * cut});
  for (int row = 0; row < cut; ++row) {
    const int inset = cut - row;
    ground.Fill({rect.x + inset, rect.y + row, rect.width - 2 * inset, 1});
    ground.Fill({rect.x + inset, rect.bottom() - 1 - row, rect.width - 2 * inset, 1});
  }
}

Rect Corner(const Rect& rect, int corner, int width, int height) {
  return {corner % 2 == 0 ? rect.x : rect.right() - width,
          corner % 4 < 2 ? rect.y : rect.bottom() - height, width, height};
}

void DrawCross(const Axes& axes, Interior& room) {
  // Under a third of a side, so that the crossing is broader than the arms are long.
  constexpr auto kArmOf = [](int side) { return side * 2 / 7; };
  constexpr int kMaxArmDifference = 2;  // More would make it a hall with two alcoves.
  const int shoulder = std::max(1, kArmOf(axes.across()));
  const int arm = std::max(1, std::min(kArmOf(axes.along()), shoulder + kMaxArmDifference));
  room.ground.Fill(axes.Band(shoulder, 0, axes.along()));
  room.ground.Fill(axes.Band(0, arm, axes.along() - 2 * arm));
}

void DrawEll(const Rect& rect, Point center, Random& random, Interior& room) {
  // Just under half of a side, so that the middle of the room stays floor.
  constexpr auto kNotchOf = [](int side) { return side * 4 / 9; };
  const int corner = random.Below(4);
  Rect notch = Corner(rect, corner, kNotchOf(rect.width), kNotchOf(rect.height));
  if (notch.Contains(center)) notch = Corner(rect, 3 - corner, notch.width, notch.height);
  room.ground.Fill(rect);
  room.ground.Erase(notch);
  room.body.rect = {notch.x == rect.x ? notch.right() : rect.x, rect.y, rect.width - notch.width,
                    rect.height};
}

void DrawTee(const Axes& axes, Interior& room) {
  constexpr int kBarPercent = 40;  // Of its length: under half, so that the stem is the longer.
  const int bar = std::max(kMinRoomSide, axes.along() * kBarPercent / 100);
  room.body.rect = axes.Band(std::max(1, axes.across() / 4), 0, axes.along());
  room.ground.Fill(room.body.rect);
  room.ground.Fill(axes.Band(0, axes.along() - bar, bar));
  room.focus = axes.Band(0, axes.along() - bar, bar).center();
}

// A nave, `inset` from the sides, that ends in a half circle with a shoulder on each side of it.
void DrawApse(const Axes& axes, int inset, Interior& room) {
  constexpr int kBreadthForWideShoulders = 13;
  const int shoulder = axes.across() >= kBreadthForWideShoulders ? 2 : 1;
  const int breadth = axes.across() - 2 * (inset + shoulder);
  const int length = std::min(breadth, axes.along());
  const int depth = std::max(1, length / 2);
  room.body.rect = axes.Band(inset, 0, axes.along() - depth);
  room.ground.Fill(room.body.rect);
  room.ground.FillOval(axes.Band(inset + shoulder, axes.along() - length, length));
  room.focus = axes.Band(0, axes.along() - depth - 1, 1).center();
}

void DrawBasilica(const Axes& axes, Interior& room) {
  constexpr int kBreadthForLongTransept = 11;
  constexpr int kLengthForWideTransept = 14;
  DrawApse(axes, axes.across() >= kBreadthForLongTransept ? 2 : 1, room);
  const int nave = room.body.along();
  const int transept = nave >= kLengthForWideTransept ? 5 : 3;  // Odd, to have a middle row.
  room.ground.Fill(axes.Band(0, nave - transept - 1, transept));
}

void DrawNiches(const Axes& axes, Interior& room) {
  constexpr int kBreadthForDeepNiches = 9;
  const int depth = axes.across() >= kBreadthForDeepNiches ? 2 : 1;
  room.body.rect = axes.Band(depth, 0, axes.along());
  room.ground.Fill(room.body.rect);
  ForEachSpaced(axes.along(), 1, 2, [&](int v) { room.ground.Fill(axes.Band(0, v, 1)); });
}

void DrawBastion(const Axes& axes, Interior& room) {
  constexpr int kSideForMediumTowers = 9;
  constexpr int kSideForLargeTowers = 13;
  const int least = axes.least();
  const int tower = least >= kSideForLargeTowers ? 4 : least >= kSideForMediumTowers ? 3 : 2;
  room.body.rect = axes.rect.Grown(-1);
  room.ground.Fill(room.body.rect);
  for (int corner = 0; corner < 4; ++corner) {
    room.ground.Fill(Corner(axes.rect, corner, tower, tower));
  }
}

}  // namespace

Interior DrawOutline(ShapeOutline outline, const Axes& axes, Point center, Random& random) {
  assert(!IsDug(outline));
  const Rect& rect = axes.rect;
  Interior room(rect);
  room.body = axes;
  room.focus = rect.center();
  switch (outline) {
    case ShapeOutline::kOctagon:
      DrawChamfered(rect, OctagonCut(axes.least()), room.ground);
      break;
    case ShapeOutline::kRound:
      room.ground.FillOval(rect);
      break;
    case ShapeOutline::kDiamond:
      DrawChamfered(rect, (axes.least() - 2) / 2, room.ground);
      break;
    case ShapeOutline::kCross:
      DrawCross(axes, room);
      break;
    case ShapeOutline::kEll:
      DrawEll(rect, center, random, room);
      break;
    case ShapeOutline::kTee:
      DrawTee(axes, room);
      break;
    case ShapeOutline::kApse:
      DrawApse(axes, 0, room);
      break;
    case ShapeOutline::kBasilica:
      DrawBasilica(axes, room);
      break;
    case ShapeOutline::kNiches:
      DrawNiches(axes, room);
      break;
    case ShapeOutline::kBastion:
      DrawBastion(axes, room);
      break;
    case ShapeOutline::kRectangle:
    case ShapeOutline::kCave:
    case ShapeOutline::kWarren:
      room.ground.Fill(rect);
      break;
  }
  return room;
}

void CrumbleWalls(int decay, const RoomSpace& space, Random& random, Mask& ground) {
  constexpr int kWallTilesPerHeap = 4;  // At full decay: one covers about as many.
  constexpr int kSmallHeap = 2;
  constexpr int kLargeHeap = 4;
  constexpr int kSideForLargeHeaps = 9;  // Two that face each other leave floor between them.
  const Rect rect = ground.frame();
  const int largest =
      std::min(rect.width, rect.height) >= kSideForLargeHeaps ? kLargeHeap : kSmallHeap;
  const Mask walls = ground - ground.Shrunk();

  const TileSampler sampler(walls);
  // Rounded up or down at random, so that slight decay still shows in some small rooms.
  constexpr int kDivisor = 100 * kWallTilesPerHeap;
  int count = (sampler.count() * decay + random.Below(kDivisor)) / kDivisor;
  // Heaps that bury a whole wall would make the room smaller, so it is tried again with fewer.
  for (; count > 0; count = count * 2 / 3) {
    Mask heaps(rect);
    for (int heap = 0; heap < count; ++heap) {
      const Point at = sampler.Draw(random);
      heaps.FillOval(Brush(at, random.Between(1, largest)));
    }
    Mask left = ground - heaps;
    left = ((left.Smoothed() |= left.Shrunk().Grown()) &= ground).ReachedFrom(space.center);
    if (left.Bounds() != rect) continue;
    ground = left;
    return;
  }
}

}  // namespace undercroft
