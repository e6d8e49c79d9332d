#include "core/carve/outlines.h"

namespace undercroft {
namespace {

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
  const int shoulder = std::max(1, axes.across() * 2 / 7);
  const int arm = std::max(1, std::min(axes.along() * 2 / 7, shoulder + 2));
  room.ground.Fill(axes.Band(shoulder, 0, axes.along()));
  room.ground.Fill(axes.Band(0, arm, axes.along() - 2 * arm));
}

void DrawEll(const Rect& rect, Point center, Random& random, Interior& room) {
  const int corner = random.Below(4);
  Rect notch = Corner(rect, corner, rect.width * 4 / 9, rect.height * 4 / 9);
  if (notch.Contains(center)) notch = Corner(rect, 3 - corner, notch.width, notch.height);
  room.ground.Fill(rect);
  room.ground.Erase(notch);
  room.body.rect = {notch.x == rect.x ? notch.right() : rect.x, rect.y, rect.width - notch.width,
                    rect.height};
}

void DrawTee(const Axes& axes, Interior& room) {
  const int bar = std::max(3, axes.along() * 2 / 5);
  room.body.rect = axes.Band(std::max(1, axes.across() / 4), 0, axes.along());
  room.ground.Fill(room.body.rect);
  room.ground.Fill(axes.Band(0, axes.along() - bar, bar));
  room.focus = axes.Band(0, axes.along() - bar, bar).center();
}

// A nave, `inset` from the sides, that ends in a half circle with a shoulder on each side of it.
void DrawApse(const Axes& axes, int inset, Interior& room) {
  const int shoulder = axes.across() >= 13 ? 2 : 1;
  const int breadth = axes.across() - 2 * (inset + shoulder);
  const int length = std::min(breadth, axes.along());
  const int depth = std::max(1, length / 2);
  room.body.rect = axes.Band(inset, 0, axes.along() - depth);
  room.ground.Fill(room.body.rect);
  room.ground.FillOval(axes.Band(inset + shoulder, axes.along() - length, length));
  room.focus = axes.Band(0, axes.along() - depth - 1, 1).center();
}

void DrawBasilica(const Axes& axes, Interior& room) {
  DrawApse(axes, axes.across() >= 11 ? 2 : 1, room);
  const int nave = room.body.along();
  const int transept = nave >= 14 ? 5 : 3;
  room.ground.Fill(axes.Band(0, nave - transept - 1, transept));
}

void DrawNiches(const Axes& axes, Interior& room) {
  const int depth = axes.across() >= 9 ? 2 : 1;
  room.body.rect = axes.Band(depth, 0, axes.along());
  room.ground.Fill(room.body.rect);
  ForEachSpaced(axes.along(), 1, 2, [&](int v) { room.ground.Fill(axes.Band(0, v, 1)); });
}

void DrawBastion(const Axes& axes, Interior& room) {
  const int tower = axes.least() >= 13 ? 4 : axes.least() >= 9 ? 3 : 2;
  room.body.rect = axes.rect.Grown(-1);
  room.ground.Fill(room.body.rect);
  for (int corner = 0; corner < 4; ++corner) {
    room.ground.Fill(Corner(axes.rect, corner, tower, tower));
  }
}

}  // namespace

Interior DrawOutline(ShapeOutline outline, const Axes& axes, Point center, Random& random) {
  const Rect& rect = axes.rect;
  Interior room(rect);
  room.body = axes;
  room.focus = rect.center();
  switch (outline) {
    case ShapeOutline::kOctagon:
      DrawChamfered(rect, axes.least() * 3 / 10, room.ground);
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
    default:
      room.ground.Fill(rect);
  }
  return room;
}

void Crumble(int decay, const Lot& lot, Random& random, Mask& ground) {
  const Rect rect = ground.frame();
  const Mask walls = ground - ground.Shrunk();

  const TileBag bag(walls);
  Mask heaps(rect);
  for (int falls = (bag.count() * decay + random.Below(400)) / 400; falls > 0; --falls) {
    const Point at = bag.Draw(random);
    const int size = random.Between(1, std::min(rect.width, rect.height) >= 9 ? 4 : 2);
    heaps.FillOval(Brush(at, size));
  }
  Mask left = ground - heaps;
  left = ((left.Smoothed() |= left.Shrunk().Grown()) &= ground).ReachedFrom(lot.center);
  if (left.Bounds() == rect) ground = left;
}

}  // namespace undercroft
