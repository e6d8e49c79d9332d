// A dungeon whose recipe sets `path.flow` is that flow.
#pragma once

#include <vector>

#include "core/base/work_meter.h"
#include "core/model/dungeon.h"
#include "core/model/fault.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// The one of `path.flow` that the dungeon's entry belongs to; null if there is none.
const Flow* WholeFlowOf(const Recipe& recipe, const Dungeon& dungeon);

// Every drawn room is there once, with its role and its keys, and every drawn link with its gates.
// In any dungeon, a secret shortcut is one that a flow of the recipe draws.
void CheckFlowIsBuilt(const Recipe& recipe, const Dungeon& dungeon, std::vector<Fault>& faults,
                      WorkMeter& meter);

}  // namespace undercroft
