#include "core/recipe/fixed_roles.h"

#include <algorithm>

namespace undercroft {

std::vector<FixedRole> FixedRoles(const Recipe& recipe, int steps) {
  std::vector<FixedRole> fixed;
  fixed.reserve(recipe.path.landmarks.size() + 2);
  fixed.push_back({0, recipe.entry});
  for (const Landmark& landmark : recipe.path.landmarks) {
    const int step = landmark.before_exit > 0 ? steps - landmark.before_exit
                                              : (steps * landmark.progress + 50) / 100;
    fixed.push_back({step, landmark.role});
  }
  std::sort(fixed.begin() + 1, fixed.end(), [](const FixedRole& a, const FixedRole& b) {
    return a.step != b.step ? a.step < b.step : a.role < b.role;
  });
  fixed.push_back({steps, recipe.exit});
  const int last = Count(fixed) - 1;
  for (int i = 1; i < last; ++i) fixed[i].step = std::max(fixed[i].step, fixed[i - 1].step + 1);
  for (int i = last - 1; i > 0; --i) fixed[i].step = std::min(fixed[i].step, fixed[i + 1].step - 1);
  return fixed;
}

}  // namespace undercroft
