#include "core/carve/patterns.h"

#include "core/carve/outlines.h"

namespace undercroft {
namespace {

constexpr int kTilesPerStalagmite = 14;

// An island or a pool follows the walls round it.
Mask Echo(ShapeOutline outline, const Rect& rect, const Rect& frame) {
  Mask mask(frame);
  if (rect.empty()) return mask;
  if (outline == ShapeOutline::kRectangle || outline == ShapeOutline::kNiches ||
      std::min(rect.width, rect.height) <= 3) {
    mask.Fill(rect);
  } else {
    mask.FillOval(rect);
  }
  return mask;
}

Mask DrawPatch(const Interior& room, Random& random) {
  const Point middle = room.ground.RandomTile(random);
  const int size = std::max(4, room.body.least() * 3 / 5);
  Mask patch(room.ground.frame());
  for (int lobes = 0; lobes < 3; ++lobes) {
    const int x = random.Between(-size / 2, size / 2);
    const int y = random.Between(-size / 2, size / 2);
    patch.FillOval(Brush(middle + Point{x, y}, random.Between(size - 1, size + 1)));
  }
  return patch.Roughened(random).Smoothed();
}

// From one long wall to the other, wandering as it goes.
Mask DrawWinding(const Interior& room, Random& random) {
  const Axes& body = room.body;
  Mask band(room.ground.frame());
  int v = random.Between(body.along() / 4, body.along() * 2 / 3);
  int drift = random.Between(-1, 1);
  int breadth = 3;
  for (int u = 0; u < body.across(); ++u) {
    band.Fill(body.At(u, v - breadth / 2, 1, breadth));
    if (random.Chance(45)) drift = std::clamp(drift + random.Between(-1, 1), -1, 1);
    if (random.Chance(35)) breadth = random.Between(2, body.along() >= 14 ? 4 : 3);
    v += drift;
  }
  return band;
}

void AddTwins(const Axes& body, int u, int v, int breadth, Mask& mask) {
  mask.Fill(body.At(u, v, breadth, 1));
  mask.Fill(body.At(body.across() - u - breadth, v, breadth, 1));
}

void AddRows(const Axes& body, int inset, int margin, int step, int breadth, Mask& pillars) {
  if (body.across() - 2 * (inset + breadth) < 1) return;
  ForEachSpaced(body.along(), margin, step,
                [&](int v) { AddTwins(body, inset, v, breadth, pillars); });
}

void AddStalagmites(const Mask& open, Random& random, Mask& pillars) {
  const TileBag bag(open);
  for (int tries = bag.count() / kTilesPerStalagmite; tries > 0; --tries) {
    const Point at = bag.Draw(random);
    if (!pillars.HasAny(Brush(at, 3))) pillars.Add(at);
  }
}

}  // namespace

Mask DrawBasin(BasinPattern pattern, ShapeOutline outline, const Interior& room, Random& random) {
  const Axes& body = room.body;
  const Rect& frame = room.ground.frame();
  const int least = body.least();
  Mask basin(frame);
  switch (pattern) {
    case BasinPattern::kNone:
      break;
    case BasinPattern::kCenter:
      basin = Echo(outline, body.rect.Grown(least < 7 ? -1 : -(least + 2) * 3 / 11), frame);
      break;
    case BasinPattern::kChannel:
      basin.Fill(body.Band(InsetFor(body.across(), least >= 9 ? 3 : 1), 1, body.along() - 2));
      break;
    case BasinPattern::kAcross: {
      const int bank = InsetFor(body.along(), body.along() >= 15 ? 5 : body.along() >= 9 ? 3 : 1);
      basin.Fill(body.Band(-kMaxRoomSide, bank, body.along() - 2 * bank));
      break;
    }
    case BasinPattern::kFlanks: {
      const int landing = body.along() >= 9 ? 2 : 1;
      const int length = body.along() - 2 * landing;
      const int breadth = std::max(1, (body.across() - 1) / 3);
      basin.Fill(body.At(0, landing, breadth, length));
      basin.Fill(body.At(body.across() - breadth, landing, breadth, length));
      break;
    }
    case BasinPattern::kMoat: {
      const int walk = least >= 13 ? 2 : 1;
      basin = Echo(outline, body.rect.Grown(-walk), frame) -
              Echo(outline, body.rect.Grown(-walk - (least >= 9 ? 2 : 1)), frame);
      basin &= room.ground.Shrunk();
      break;
    }
    case BasinPattern::kCorners: {
      const int side = std::max(1, least * 3 / 10);
      for (int v = 0; v < side; ++v) {
        AddTwins(body, 0, v, side, basin);
        AddTwins(body, 0, body.along() - 1 - v, side, basin);
      }
      break;
    }
    case BasinPattern::kPatch:
      basin = DrawPatch(room, random);
      break;
    case BasinPattern::kWinding:
      basin = DrawWinding(room, random);
      break;
  }
  return basin &= room.ground;
}

Mask DrawPillars(PillarPattern pattern, const Interior& room, Random& random) {
  const Axes& body = room.body;
  const Mask open = room.ground.Shrunk();
  const int aisle = body.across() >= 15 ? 3 : body.across() >= 9 ? 2 : 1;
  Mask pillars(open.frame());
  switch (pattern) {
    case PillarPattern::kNone:
      break;
    case PillarPattern::kCorners: {
      // As far out as the walls let all four stand.
      int inset = std::max(1, body.least() / 4);
      while (2 * inset + 5 <= body.least() && !open.HasAny(body.At(inset, inset, 1, 1))) ++inset;
      if (2 * inset + 3 > body.least()) break;
      AddTwins(body, inset, inset, 1, pillars);
      AddTwins(body, inset, body.along() - 1 - inset, 1, pillars);
      break;
    }
    case PillarPattern::kRows:
      AddRows(body, aisle, 1, 2, 1, pillars);
      break;
    case PillarPattern::kGrid: {
      const int step = body.least() >= 10 ? 3 : 2;
      ForEachSpaced(body.across(), step - 1, step, [&](int u) {
        ForEachSpaced(body.along(), step - 1, step,
                      [&](int v) { pillars.Fill(body.At(u, v, 1, 1)); });
      });
      break;
    }
    case PillarPattern::kRing: {
      const int inset = body.least() >= 11 ? 2 : 1;
      const int step = body.least() >= 15 ? 4 : 2;
      AddRows(body, inset, inset + 2, step, 1, pillars);
      AddRows(body.Turned(), inset, inset + 2, step, 1, pillars);
      break;
    }
    case PillarPattern::kTombs:
      AddRows(body, body.across() >= 11 ? 2 : 1, 1, 2, 2, pillars);
      break;
    case PillarPattern::kScattered:
      AddStalagmites(open, random, pillars);
      break;
  }
  return pillars &= open;
}

}  // namespace undercroft
