// The part of guarantee 8 that is about a recipe's `keys`.
#pragma once

#include <vector>

#include "core/base/work_meter.h"
#include "core/model/dungeon.h"
#include "core/model/fault.h"
#include "core/recipe/recipe.h"

namespace undercroft::verification {

// Each declared key has its kind and its doors, lies where the recipe says and locks what it says.
// The dungeon must keep the other guarantees.
void CheckDeclaredKeys(const Recipe& recipe, const Dungeon& dungeon, std::vector<Fault>& faults,
                       WorkMeter& meter);

}  // namespace undercroft::verification
