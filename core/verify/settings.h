// Guarantee 8, apart from the rules: the counts, sizes and landmarks that a recipe sets.
#pragma once

#include <vector>

#include "core/model/dungeon.h"
#include "core/model/fault.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// Adds at most one fault for each setting. The dungeon keeps the other seven guarantees, whatever
// recipe made it: rooms and enemies that this one does not name are passed over.
void CheckSettings(const Recipe& recipe, const Dungeon& dungeon, std::vector<Fault>& faults);

}  // namespace undercroft
