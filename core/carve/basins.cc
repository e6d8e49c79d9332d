#include "core/carve/basins.h"

#include <algorithm>

namespace undercroft {
namespace {

// Tiles across a room at which a basin, or the floor beside it, grows a step. Each leaves space to
// walk past.
constexpr int kSideForInsetPool = 7;
constexpr int kSideForMediumBasin = 9;
constexpr int kSideForWideLedge = 13;
constexpr int kSideForWideRiver = 14;
constexpr int kSideForWideRift = 15;

constexpr int kLeastBank = 2;  // Tiles between a wide rift and the end of its room.

// An island or a pool follows the walls round it.
Mask InnerShape(ShapeOutline outline, const Rect& rect, const Rect& frame) {
  constexpr int kMinOvalSide = 4;  // A smaller oval has too few tiles to look round.
  Mask mask(frame);
  if (rect.empty()) return mask;
  if (outline == ShapeOutline::kRectangle || outline == ShapeOutline::kNiches ||
      std::min(rect.width, rect.height) < kMinOvalSide) {
    mask.Fill(rect);
  } else {
    mask.FillOval(rect);
  }
  return mask;
}

// The floor on each side of a central pool.
constexpr int PoolInset(int side) {
  constexpr int kElevenths = 3;  // Of the room with its walls, so the pool is a little under half.
  return side < kSideForInsetPool ? 1 : (side + 2) * kElevenths / 11;
}

Mask DrawPatch(const Interior& room, Random& random) {
  constexpr int kLobes = 3;         // Enough that it is no oval.
  constexpr int kLobePercent = 60;  // Of the room's breadth, so that some floor stays dry.
  constexpr int kMinLobeSize = 4;   // Tiles. Smoothing leaves little of a smaller one.
  const Point middle = room.ground.RandomTile(random);
  const int size = std::max(kMinLobeSize, room.body.least() * kLobePercent / 100);
  Mask patch(room.ground.frame());
  for (int lobe = 0; lobe < kLobes; ++lobe) {
    const int x = random.Between(-size / 2, size / 2);
    const int y = random.Between(-size / 2, size / 2);
    patch.FillOval(Brush(middle + Point{x, y}, random.Between(size - 1, size + 1)));
  }
  return patch.Roughened(random).Smoothed();
}

// A river from one long wall to the other, which starts away from both ends of the room.
Mask DrawWinding(const Interior& room, Random& random) {
  // Percent of its rows. Under half, so that a course or a breadth lasts for a few tiles.
  constexpr int kTurnChance = 45;
  constexpr int kResizeChance = 35;
  constexpr int kUsualBreadth = 3;  // Tiles.
  constexpr int kMinBreadth = 2;    // So that it holds together where it runs diagonally.
  const Axes& body = room.body;
  const int widest = kUsualBreadth + (body.along() >= kSideForWideRiver ? 1 : 0);
  Mask band(room.ground.frame());
  int v = random.Between(body.along() / 4, body.along() * 2 / 3);
  int drift = random.Between(-1, 1);
  int breadth = kUsualBreadth;
  for (int u = 0; u < body.across(); ++u) {
    band.Fill(body.At(u, v - breadth / 2, 1, breadth));
    if (random.Chance(kTurnChance)) drift = std::clamp(drift + random.Between(-1, 1), -1, 1);
    if (random.Chance(kResizeChance)) breadth = random.Between(kMinBreadth, widest);
    v += drift;
  }
  return band;
}

}  // namespace

Courses CoursesAcross(const Axes& body) {
  const int along = body.along();
  const int widest = along >= kSideForWideRift ? 5 : along >= kSideForMediumBasin ? 3 : 1;
  Courses courses;
  for (int breadth = widest; breadth > 0; --breadth) {
    const int bank = InsetFor(along, breadth);
    // Only the middle one is widened to lie evenly between the room's ends.
    if (breadth == widest) courses.push_back(body.Band(-kMaxRoomSide, bank, along - 2 * bank));
    for (int v = (along - breadth) / 2; v >= std::min(breadth, kLeastBank); --v) {
      courses.push_back(body.Band(-kMaxRoomSide, v, breadth));
      courses.push_back(body.Band(-kMaxRoomSide, along - breadth - v, breadth));
    }
  }
  return courses;
}

Mask DrawBasin(BasinPattern pattern, ShapeOutline outline, const Interior& room, Random& random) {
  const Axes& body = room.body;
  const Rect& frame = room.ground.frame();
  const int least = body.least();
  Mask basin(frame);
  switch (pattern) {
    case BasinPattern::kNone:
      break;
    case BasinPattern::kCenter:
      basin = InnerShape(outline, body.rect.Grown(-PoolInset(least)), frame);
      break;
    case BasinPattern::kChannel:
      basin.Fill(body.Band(InsetFor(body.across(), least >= kSideForMediumBasin ? 3 : 1), 1,
                           body.along() - 2));
      break;
    case BasinPattern::kAcross:
      basin.Fill(CoursesAcross(body).front());
      break;
    case BasinPattern::kFlanks: {
      const int landing = body.along() >= kSideForMediumBasin ? 2 : 1;
      const int length = body.along() - 2 * landing;
      const int breadth = std::max(1, (body.across() - 1) / 3);  // The aisle is the widest.
      basin.Fill(body.At(0, landing, breadth, length));
      basin.Fill(body.At(body.across() - breadth, landing, breadth, length));
      break;
    }
    case BasinPattern::kMoat: {
      const int walk = least >= kSideForWideLedge ? 2 : 1;
      basin = InnerShape(outline, body.rect.Grown(-walk), frame) -
              InnerShape(outline, body.rect.Grown(-walk - (least >= kSideForMediumBasin ? 2 : 1)),
                         frame);
      basin &= room.ground.Shrunk();
      break;
    }
    case BasinPattern::kCorners: {
      constexpr int kPoolPercent = 30;  // Of the room's breadth, which leaves a cross of floor.
      const int side = std::max(1, least * kPoolPercent / 100);
      for (int v = 0; v < side; ++v) {
        FillMirrored(body, 0, v, side, basin);
        FillMirrored(body, 0, body.along() - 1 - v, side, basin);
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

}  // namespace undercroft
