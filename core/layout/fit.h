// What the planner must know of building a room, so that carving it can never fail.
#pragma once

#include "absl/types/span.h"
#include "core/layout/sites.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// Whether a room of this role can be built on the site, within its size, with these sockets.
bool RoleFits(const Recipe& recipe, RoleId role, const Site& site,
              absl::Span<const Socket> sockets);

// How many entities and spawn tiles such a room is sure to have space for, clear of its doorways.
int FloorCapacity(const Recipe& recipe, RoleId role, const Site& site);

// The least side of a square box, with the centre in its middle, that is sure to take one of the
// role's prefabs. More than kMaxRoomSide if there is none.
int SideForPrefabs(const Architecture& architecture, const RoleArchitecture& role);

// Whether rooms of this role may join a super-room.
bool RoleMerges(const Recipe& recipe, RoleId role);

}  // namespace undercroft
