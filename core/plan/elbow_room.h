// Rules that keep rooms apart, or that must be paid, need spare sites or sites farther apart.
#pragma once

#include "core/layout/room_counts.h"
#include "core/model/effort.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// Sets `spare_percent` and `stretch_percent`, from the other counts, the rules, and what the
// earlier attempts met. More space makes the search easier and the map emptier.
void MakeElbowRoom(const Recipe& recipe, const Effort& effort, RoomCounts& counts);
// For a map that was refused as too large: gives up the space that only speeds the search. Returns
// whether there was any.
bool TrimElbowRoom(const Recipe& recipe, const Effort& effort, RoomCounts& counts);

// The most rooms worth rolling for the recipe's map, or kEndless unless its size is set. A full map
// is a likely reason for failure, so it falls with each attempt.
int MostRoomsOnMap(const Recipe& recipe, const Effort& effort);

}  // namespace undercroft
