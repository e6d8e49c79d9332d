// How many rooms fit, judged by area alone.
#pragma once

#include "core/layout/clusters/draft.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// No more rooms than this can stand on the ground, however they are put.
int MostRoomsOn(const ClusterDraft& draft);

// About how many rooms clusters can fit on the recipe's map, whose size must be set.
int MostClusterRooms(const Recipe& recipe);

}  // namespace undercroft
