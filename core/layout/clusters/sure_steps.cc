#include "core/layout/clusters/sure_steps.h"

#include <algorithm>

#include "core/recipe/fixed_roles.h"

namespace undercroft {

std::vector<bool> StepsSurelySelected(const Recipe& recipe, int steps, const Selector& selector) {
  const std::vector<FixedRole> fixed = FixedRoles(recipe, steps);
  const auto has = [&](Bounds among, const LabelSet& labels) {
    return std::ranges::any_of(fixed, [&](const FixedRole& room) {
      return among.Contains(room.step) && (recipe.roles[room.role].labels & labels).any();
    });
  };
  std::vector<bool> selected(steps + 1);
  if (selector.place == Place::kBranch || selector.is_not.any()) return selected;
  for (int step = 0; step <= steps; ++step) {
    const auto before = [&](const Proximity& to) {
      return has({step + 1, step + to.steps}, to.is);
    };
    const auto after = [&](const Proximity& to) { return has({step - to.steps, step - 1}, to.is); };
    selected[step] = selector.progress.Contains(100 * step / steps) &&
                     (selector.is.none() || has({step, step}, selector.is)) &&
                     (!selector.before || before(*selector.before)) &&
                     (!selector.after || after(*selector.after)) &&
                     (!selector.near || before(*selector.near) || after(*selector.near));
  }
  return selected;
}

}  // namespace undercroft
