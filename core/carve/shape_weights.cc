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

// A third of the way back to none: every room has an outline, so a full bias would make them alike.
constexpr int Milder(int bias) { return (2 * bias + kUnbiased) / 3; }

}  // namespace

IdVector<ShapeId, int> WeighShapes(const Architecture& architecture, Random random) {
  const auto roll = [&] {
    const int bias = kBiases[random.Below(Count(kBiases))];
    return kUnbiased + (bias - kUnbiased) * architecture.variety / kPercent.max;
  };
  const int water = roll();
  const int chasms = roll();
  const int pillars = roll();
  std::array<int, kShapeOutlines> outlines;
  for (int& bias : outlines) bias = Milder(roll());

  IdVector<ShapeId, int> weights;
  weights.reserve(architecture.shapes.size());
  for (const Shape& shape : architecture.shapes) {
    int64_t weight = int64_t{shape.weight} * kScale;
    weight *= outlines.at(static_cast<size_t>(shape.outline));
    weight *= shape.water != BasinPattern::kNone ? water : kUnbiased;
    weight *= shape.chasm != BasinPattern::kNone ? chasms : kUnbiased;
    weight *= shape.pillars != PillarPattern::kNone ? pillars : kUnbiased;
    weight /= kUnbiased * kUnbiased * kUnbiased * kUnbiased;
    weights.Add(static_cast<int>(std::clamp<int64_t>(weight, 1, kMaxWeight)));
  }
  return weights;
}

}  // namespace undercroft
