#include "core/carve/shape_weights.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace undercroft {
namespace {

// Percent of the usual weight. Each is at least twice the last, so that a bias shows in one
// dungeon.
constexpr std::array<int, 5> kBiases = {15, 40, 100, 200, 400};
constexpr int kUnbiased = 100;
constexpr int kScale = 16;           // So that a weight of 1 can still be lowered.
constexpr int kMaxWeight = 1 << 20;  // So that a thousand weights can be added up.

// Which of the draws is the outline's. A changed number changes every seed's dungeon.
constexpr int DrawOf(ShapeOutline outline) {
  switch (outline) {
    case ShapeOutline::kRectangle:
      return 0;
    case ShapeOutline::kOctagon:
      return 1;
    case ShapeOutline::kRound:
      return 2;
    case ShapeOutline::kDiamond:
      return 3;
    case ShapeOutline::kCross:
      return 4;
    case ShapeOutline::kEll:
      return 5;
    case ShapeOutline::kTee:
      return 6;
    case ShapeOutline::kApse:
      return 7;
    case ShapeOutline::kBasilica:
      return 8;
    case ShapeOutline::kNiches:
      return 9;
    case ShapeOutline::kBastion:
      return 10;
    case ShapeOutline::kCave:
      return 11;
    case ShapeOutline::kWarren:
      return 12;
  }
  return 0;
}
constexpr int kOutlineDraws = [] {
  int last = 0;
  for (int value = 0; value <= UINT8_MAX; ++value) {
    last = std::max(last, DrawOf(static_cast<ShapeOutline>(value)));
  }
  return last + 1;
}();

// A third of the way back to none: every room has an outline, so a full bias would make them alike.
constexpr int Milder(int bias) { return (2 * bias + kUnbiased) / 3; }

}  // namespace

IdVector<ShapeId, int> WeighShapes(const Architecture& architecture, Random random) {
  const auto roll = [&] { return kBiases[random.Below(Count(kBiases))]; };
  const int water = roll();
  const int chasms = roll();
  const int pillars = roll();
  std::array<int, kOutlineDraws> outlines;
  for (int& bias : outlines) bias = Milder(roll());

  IdVector<ShapeId, int> weights;
  weights.reserve(architecture.shapes.size());
  for (const Shape& shape : architecture.shapes) {
    int64_t weight = int64_t{shape.weight} * kScale;
    weight *= outlines[DrawOf(shape.outline)];
    weight *= shape.water != BasinPattern::kNone ? water : kUnbiased;
    weight *= shape.chasm != BasinPattern::kNone ? chasms : kUnbiased;
    weight *= shape.pillars != PillarPattern::kNone ? pillars : kUnbiased;
    weight /= kUnbiased * kUnbiased * kUnbiased * kUnbiased;
    weights.Add(static_cast<int>(std::clamp<int64_t>(weight, 1, kMaxWeight)));
  }
  return weights;
}

}  // namespace undercroft
