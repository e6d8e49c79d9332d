// Makes an ordinary recipe of one floor of a run.
#pragma once

#include "absl/strings/string_view.h"
#include "core/base/geometry.h"
#include "core/model/dungeon.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// The way into a floor: all that the floors above hand down.
struct Stairs {
  int floor = 1;  // That they lead to.
  // Of the floor above. The first floor ignores them.
  Point origin;
  Point exit_point;
};

inline Stairs StairsDownFrom(const Dungeon& above) {
  return {above.floor + 1, above.origin, above.exit_point};
}

// 1 for a recipe with no run.
int FloorCount(const Recipe& recipe);

// Such floors lie exactly one above the other.
bool HaveOneSetSize(const MapSpec& one, const MapSpec& other);

// The recipe of a floor, from 1 to FloorCount, with its shares of the run's rules as rules of its
// own. It has no `run`, so it serves wherever a recipe does; but it does not know where the stairs
// are, so it gives the run's own dungeon only for the first floor. A recipe with no run is given
// back as it is.
Recipe FloorRecipe(const Recipe& recipe, absl::string_view seed, int floor);

// The same, with its entry where the stairs come down. Generate makes the run's floor from it.
Recipe FloorRecipe(const Recipe& recipe, absl::string_view seed, const Stairs& stairs);

}  // namespace undercroft
