// How often the productions and the rules will call for each role, and for doors. It is an
// estimate, made before there is any geometry.
#pragma once

#include <vector>

#include "core/layout/room_counts.h"
#include "core/recipe/recipe.h"

namespace undercroft {

inline constexpr int kWholeShare = 1000;  // Shares are in thousandths.

struct RoleDemand {
  int rooms = 0;      // Its share of the rooms whose roles are not fixed.
  int doors = 0;      // The part of that which asks to be behind a door.
  int plots = 0;      // The share of plots that must fit it, for it to get those rooms.
  bool owed = false;  // A rule's minimum asks for it.
};

struct PlotDemand {
  IdVector<RoleId, RoleDemand> roles;
  std::vector<ProductionId> productions;  // Those that propose any of the rooms.
  int doors = 0;                          // The share of the rooms that ask to be behind a door.
  bool doors_owed = false;                // A rule needs some link to be a door.
  bool only_doors = false;                // No room can be reached by a corridor.
};

// For the rooms of one kind of cluster, or for all rooms if `kind` is null.
PlotDemand DemandOf(const Recipe& recipe, const RoomCounts& counts, const ClusterKind* kind);

}  // namespace undercroft
