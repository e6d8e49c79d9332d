// The outlines of built rooms.
#pragma once

#include <cstdint>

#include "core/base/random.h"
#include "core/carve/interior.h"
#include "core/recipe/architecture.h"

namespace undercroft {

// The proportions that an outline looks right in.
enum class Stance : uint8_t { kFree, kSquare, kLong };

constexpr Stance StanceOf(ShapeOutline outline) {
  using enum ShapeOutline;
  if (outline == kRound || outline == kDiamond) return Stance::kSquare;
  if (outline == kApse || outline == kBasilica || outline == kNiches) return Stance::kLong;
  return Stance::kFree;
}

// Calls `visit(int)` with places along `length` tiles, at least `step` apart and `margin` from both
// ends, in a pattern that is the same from either end.
template <typename Visit>
void ForEachSpaced(int length, int margin, int step, Visit visit) {
  const int span = length - 2 * margin - 1;
  if (span < 0) return;
  int count = span / step + 1;
  if (count % 2 == 1 && length % 2 == 0) --count;  // There is no middle tile.
  const int first = margin + (span - (count - 1) * step) / 2;
  for (int i = 0; i < count; ++i) {
    visit(2 * i < count ? first + i * step : length - 1 - first - (count - 1 - i) * step);
  }
}

// The ground is 4-connected and touches all four sides of the rectangle, which must be at least
// LeastSide across.
Interior DrawOutline(ShapeOutline outline, const Axes& axes, Point center, Random& random);

// Lets `decay` percent of the walls slump into the room, where that leaves it whole and as large.
void Crumble(int decay, const Lot& lot, Random& random, Mask& ground);

}  // namespace undercroft
