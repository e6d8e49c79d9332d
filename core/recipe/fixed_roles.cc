#include "core/recipe/fixed_roles.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <tuple>

#include "absl/container/inlined_vector.h"

namespace undercroft {
namespace {

struct Wish {
  int hundredths = 0;  // Of a step, from the entry.
  bool exact = false;
  int landmark = 0;

  int step() const { return (hundredths + 50) / 100; }
};

// Where a landmark goes whose nearest step is that of an exact one: on the side that its progress
// leans to, or on the side given.
enum class Yield : uint8_t { kAsItLeans, kBefore, kAfter };

std::vector<FixedRole> Arrange(const Recipe& recipe, int steps, Yield yield) {
  const std::vector<Landmark>& landmarks = recipe.path.landmarks;
  absl::InlinedVector<Wish, 4> wishes;
  for (int index = 0; index < Count(landmarks); ++index) {
    const Landmark& landmark = landmarks[index];
    const bool exact = landmark.before_exit > 0;
    wishes.push_back(
        {exact ? 100 * (steps - landmark.before_exit) : steps * landmark.progress, exact, index});
  }
  std::ranges::sort(wishes, {}, [&](const Wish& wish) {
    const bool later = yield != Yield::kAsItLeans && wish.exact == (yield == Yield::kBefore);
    return std::tuple(wish.step(), later, wish.hundredths, wish.exact, wish.landmark);
  });

  std::vector<FixedRole> fixed;
  fixed.reserve(landmarks.size() + 2);
  fixed.push_back({0, recipe.entry});
  for (const Wish& wish : wishes) {
    const int step = wish.exact ? wish.step() : std::max(wish.step(), fixed.back().step + 1);
    fixed.push_back({step, landmarks[wish.landmark].role});
  }
  fixed.push_back({steps, recipe.exit});
  for (int i = Count(wishes); i > 0; --i) {
    if (!wishes[i - 1].exact) fixed[i].step = std::min(fixed[i].step, fixed[i + 1].step - 1);
  }
  if (std::ranges::adjacent_find(fixed, std::greater_equal(), &FixedRole::step) != fixed.end()) {
    fixed.clear();
  }
  return fixed;
}

}  // namespace

std::vector<FixedRole> FixedRoles(const Recipe& recipe, int steps) {
  for (const Yield yield : {Yield::kAsItLeans, Yield::kBefore, Yield::kAfter}) {
    std::vector<FixedRole> fixed = Arrange(recipe, steps, yield);
    if (!fixed.empty()) return fixed;
  }
  return {};
}

}  // namespace undercroft
