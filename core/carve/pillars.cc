#include "core/carve/pillars.h"

#include <algorithm>

namespace undercroft {
namespace {

constexpr int kCloseStep = 2;  // Tiles from one pillar to the next: the least at which none touch.
constexpr int kTombLength = 2;
constexpr int kTilesPerStalagmite = 14;  // Sparse enough that most tries touch no other.

// Tiles across a room at which its pillars stand a step further from the walls or from each other,
// so that a large room is not a thicket of them.
constexpr int kSideForMediumAisles = 9;
constexpr int kSideForOpenGrid = 10;
constexpr int kSideForWideMargin = 11;
constexpr int kSideForWideAisles = 15;
constexpr int kSideForOpenRing = 15;

void AddRows(const Axes& body, int inset, int margin, int step, int breadth, Mask& pillars) {
  if (body.across() - 2 * (inset + breadth) < 1) return;
  ForEachSpaced(body.along(), margin, step,
                [&](int v) { FillMirrored(body, inset, v, breadth, pillars); });
}

void AddStalagmites(const Mask& open, Random& random, Mask& pillars) {
  const TileSampler sampler(open);
  for (int tries = sampler.count() / kTilesPerStalagmite; tries > 0; --tries) {
    const Point at = sampler.Draw(random);
    if (!pillars.HasAny(Brush(at, 3))) pillars.Add(at);
  }
}

}  // namespace

Mask DrawPillars(PillarPattern pattern, const Interior& room, Random& random) {
  const Axes& body = room.body;
  const Mask open = room.ground.Shrunk();
  Mask pillars(open.frame());
  switch (pattern) {
    case PillarPattern::kNone:
      break;
    case PillarPattern::kCorners: {
      // As far out as the walls let all four stand.
      constexpr int kLeastSpan = 3;  // Two pillars, and a tile to walk between them.
      const auto fits = [&](int inset) { return 2 * inset + kLeastSpan <= body.least(); };
      int inset = std::max(1, body.least() / 4);
      while (fits(inset + 1) && !open.HasAny(body.At(inset, inset, 1, 1))) ++inset;
      if (!fits(inset)) break;
      FillMirrored(body, inset, inset, 1, pillars);
      FillMirrored(body, inset, body.along() - 1 - inset, 1, pillars);
      break;
    }
    case PillarPattern::kRows: {
      const int across = body.across();
      const int aisle = across >= kSideForWideAisles ? 3 : across >= kSideForMediumAisles ? 2 : 1;
      AddRows(body, aisle, 1, kCloseStep, 1, pillars);
      break;
    }
    case PillarPattern::kGrid: {
      const int step = body.least() >= kSideForOpenGrid ? kCloseStep + 1 : kCloseStep;
      ForEachSpaced(body.across(), step - 1, step, [&](int u) {
        ForEachSpaced(body.along(), step - 1, step,
                      [&](int v) { pillars.Fill(body.At(u, v, 1, 1)); });
      });
      break;
    }
    case PillarPattern::kRing: {
      const int inset = body.least() >= kSideForWideMargin ? 2 : 1;
      const int step = body.least() >= kSideForOpenRing ? 2 * kCloseStep : kCloseStep;
      AddRows(body, inset, inset + kCloseStep, step, 1, pillars);
      AddRows(body.Turned(), inset, inset + kCloseStep, step, 1, pillars);
      break;
    }
    case PillarPattern::kTombs:
      AddRows(body, body.across() >= kSideForWideMargin ? 2 : 1, 1, kCloseStep, kTombLength,
              pillars);
      break;
    case PillarPattern::kScattered:
      AddStalagmites(open, random, pillars);
      break;
  }
  return pillars &= open;
}

}  // namespace undercroft
