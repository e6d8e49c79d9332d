#include "core/carve/taste.h"

#include <algorithm>
#include <array>

namespace undercroft {
namespace {

constexpr std::array<int, 5> kLikings = {15, 40, 100, 200, 400};  // Percent of the usual weight.
constexpr int kOutlines = static_cast<int>(ShapeOutline::kWarren) + 1;
constexpr int kScale = 16;          // So that a weight of 1 can still be lowered.
constexpr int kHeaviest = 1 << 20;  // So that a thousand weights can be added up.

}  // namespace

IdVector<ShapeId, int> WeighShapes(const Architecture& architecture, Random random) {
  const auto roll = [&] { return kLikings[random.Below(Count(kLikings))]; };
  const int water = roll();
  const int chasms = roll();
  const int pillars = roll();
  std::array<int, kOutlines> outlines;
  for (int& liking : outlines) liking = (roll() + 50) * 2 / 3;  // Milder: every room has one.

  IdVector<ShapeId, int> weights;
  weights.reserve(architecture.shapes.size());
  for (const Shape& shape : architecture.shapes) {
    int64_t weight = int64_t{shape.weight} * kScale;
    weight *= outlines[static_cast<size_t>(shape.outline)];
    weight *= shape.water != BasinPattern::kNone ? water : 100;
    weight *= shape.chasm != BasinPattern::kNone ? chasms : 100;
    weight *= shape.pillars != PillarPattern::kNone ? pillars : 100;
    weights.Add(static_cast<int>(std::clamp<int64_t>(weight / 100'000'000, 1, kHeaviest)));
  }
  return weights;
}

}  // namespace undercroft
