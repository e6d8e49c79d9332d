// Proves what a run promises beyond the guarantees of each floor.
#pragma once

#include <vector>

#include "absl/types/span.h"
#include "core/base/work_meter.h"
#include "core/model/dungeon.h"
#include "core/model/fault.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// Faults of the guarantee "run" unless these are all the floors of one run, in order, and each
// floor's stairs meet the next one's. It takes any dungeons, and checks none by itself. One dungeon
// that is no floor passes.
std::vector<Fault> CheckRun(absl::Span<const Dungeon> floors);

// Faults of the guarantee "run" unless `below` is the floor after `above` in the same run, and
// their stairs meet.
std::vector<Fault> CheckStairs(const Dungeon& above, const Dungeon& below);

// Adds a fault where the run has not the recipe's number of floors, where floors of one set size
// have two origins, and for each of `run.rules` whose total is out of bounds. It takes floors that
// pass CheckRun and CheckGuarantees.
void CheckRunRules(const Recipe& recipe, absl::Span<const Dungeon> floors,
                   std::vector<Fault>& faults, WorkMeter& meter);

}  // namespace undercroft
