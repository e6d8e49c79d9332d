// The screens that a map has, and the entry's among them where its tile is set.
#pragma once

#include <optional>

#include "absl/status/statusor.h"
#include "core/layout/landscape.h"
#include "core/layout/sites.h"
#include "core/recipe/recipe.h"

namespace undercroft {

struct MapLattice {
  Point shift;  // Tiles by which each cell lies past where ScreenAt has it.
  Point most;   // Columns and rows.
  std::optional<Point> entry;

  Site SiteAt(const MapSpec& map, Point cell) const;
};

// The usual lattice wherever a screen of it can be the entry, with the tile on its floor. Stairs
// from a floor of another layout may come down in a wall, and the lattice then moves.
absl::StatusOr<MapLattice> LatticeOf(const Recipe& recipe, const Landscape& landscape);

// Whether a screen with this floor can be the entry, whichever way it is built.
bool HoldsEntryPoint(const Recipe& recipe, const Rect& box);

}  // namespace undercroft
