#include "core/verify/run.h"

#include <cstdint>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/recipe/run.h"
#include "core/run/floor_recipe.h"
#include "core/verify/rules.h"

namespace undercroft {
namespace {

// In 64 bits, as a broken dungeon may have any origin.
using RunPoint = std::pair<int64_t, int64_t>;

RunPoint InRun(const Dungeon& floor, Point at) {
  return {int64_t{floor.origin.x} + at.x, int64_t{floor.origin.y} + at.y};
}

int TotalOf(const RunSpec& run, const RunRule& whole, absl::Span<const Dungeon> floors,
            WorkMeter& meter) {
  int total = 0;
  for (int index = whole.floors.min - 1; index < whole.floors.max; ++index) {
    const Recipe& recipe = *run.floors[index].recipe;
    for (const Rule& rule : recipe.rules) {
      if (!rule.of_run || rule.name != whole.name) continue;
      for (const int value : ReadRule(recipe, rule, floors[index], meter)) total += value;
    }
  }
  return total;
}

}  // namespace

std::vector<Fault> CheckStairs(const Dungeon& above, const Dungeon& below) {
  const auto fault = [](std::string message) -> std::vector<Fault> {
    return {{"run", std::move(message)}};
  };
  if (above.floor < 1 || below.floor != int64_t{above.floor} + 1) {
    return fault(absl::StrFormat("floor %d follows floor %d", below.floor, above.floor));
  }
  const char* differs = above.seed != below.seed                 ? "seed"
                        : above.fingerprint != below.fingerprint ? "fingerprint"
                        : above.floors != below.floors           ? "number of floors"
                                                                 : nullptr;
  if (differs != nullptr) {
    return fault(absl::StrFormat("floor %d is of another run than floor %d: its %s differs",
                                 below.floor, above.floor, differs));
  }
  if (!below.entry_point) return fault(absl::StrFormat("floor %d has no entry point", below.floor));
  const RunPoint top = InRun(above, above.exit_point);
  const RunPoint foot = InRun(below, *below.entry_point);
  if (top == foot) return {};
  return fault(absl::StrFormat(
      "the stairs do not meet: floor %d is left at (%d, %d) of the run, and floor %d is entered at "
      "(%d, %d)",
      above.floor, top.first, top.second, below.floor, foot.first, foot.second));
}

std::vector<Fault> CheckRun(absl::Span<const Dungeon> floors) {
  if (floors.empty()) return {{"run", "there is no floor"}};
  if (floors.size() == 1 && floors[0].floor == 0) return {};
  for (int index = 0; index < Count(floors); ++index) {
    if (floors[index].floor != 0) continue;
    return {{"run", absl::StrFormat("dungeon %d is no floor of a run", index + 1)}};
  }
  std::vector<Fault> faults;
  if (floors[0].floor != 1) {
    faults.push_back({"run", absl::StrCat("it starts at floor ", floors[0].floor)});
  }
  for (size_t index = 1; index < floors.size(); ++index) {
    for (Fault& fault : CheckStairs(floors[index - 1], floors[index])) {
      faults.push_back(std::move(fault));
    }
  }
  if (const Dungeon& last = floors.back(); last.floor != last.floors) {
    faults.push_back({"run", absl::StrCat("it ends at floor ", last.floor, " of ", last.floors)});
  }
  return faults;
}

void CheckRunRules(const Recipe& recipe, absl::Span<const Dungeon> floors,
                   std::vector<Fault>& faults, WorkMeter& meter) {
  if (Count(floors) != FloorCount(recipe)) {
    faults.push_back({"run", absl::StrFormat("the number of floors is %d, and the recipe's is %d",
                                             floors.size(), FloorCount(recipe))});
    return;
  }
  if (!recipe.run) return;
  const RunSpec& run = *recipe.run;
  for (size_t index = 1; index < floors.size(); ++index) {
    if (HaveOneSetSize(run.floors[index - 1].recipe->map, run.floors[index].recipe->map) &&
        floors[index - 1].origin != floors[index].origin) {
      faults.push_back(
          {"run", absl::StrFormat("floors %d and %d have one set size, but two origins", index,
                                  index + 1)});
    }
  }
  for (const RunRule& rule : run.rules) {
    const int total = TotalOf(run, rule, floors, meter);
    if (rule.total.Contains(total)) continue;
    const bool low = total < rule.total.min;
    faults.push_back({"rules", absl::StrFormat("%s: the total is %d on floors %d to %d, %s of %d",
                                               rule.name, total, rule.floors.min, rule.floors.max,
                                               low ? "below the minimum" : "above the maximum",
                                               low ? rule.total.min : rule.total.max)});
  }
}

}  // namespace undercroft
