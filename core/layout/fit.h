// What the planner must know of building a room, so that carving it can never fail.
#pragma once

#include "absl/types/span.h"
#include "core/layout/sites.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// Tiles from one room's floor to the other's. No candidate with a longer route may be a door.
inline constexpr int kMaxDoorDepth = 3;

// Whether a room of this role can be built on the site, within its size, with these sockets.
bool RoleFits(const Recipe& recipe, RoleId role, const Site& site,
              absl::Span<const Socket> sockets);

// Whether one of the role's large prefabs can stand on the site.
bool TakesLargePrefab(const Recipe& recipe, RoleId role, const Site& site);

// The prefabs that a room of the role must be built from on this site; none where it may be a
// shape.
inline absl::Span<const PrefabId> PrefabsOn(const Recipe& recipe, RoleId role, const Site& site) {
  const RoleArchitecture& built = recipe.roles[role].architecture;
  if (built.only_prefabs()) return built.prefabs;
  if (site.for_prefabs && TakesLargePrefab(recipe, role, site)) return built.large_prefabs;
  return {};
}

// The capacity that such a room is sure of, so it takes no prefab that has less; -1 if none of them
// suits the site.
int PrefabCapacity(const Recipe& recipe, RoleId role, const Site& site);

// Whether the prefab can stand in the site's box, with a way to a socket for each link.
bool PrefabFits(const Prefab& prefab, const Site& site, absl::Span<const Socket> sockets);

// What a generated room must cover: its centre with a tile all round, the row before each door, and
// the line of every link, with a tile of wall on each side where the role's size has space for it.
Rect LeastRect(const RoleArchitecture& role, Point center, absl::Span<const Socket> sockets);

// For Socket::bends: the room's share of those that the `turns` rules leave to the link. `beyond`
// is the role at its other end, if that is known.
int PassageBends(const Recipe& recipe, const Candidate& candidate, SiteId site, RoleId role,
                 RoleId beyond);

// Whether the role is a landmark, which the path enters and leaves, and yet has only prefabs with
// one socket. Its links must then share a passage.
bool MustSharePassage(const Recipe& recipe, RoleId role);

// RoleFits, where PrefabsOn gives none.
bool ShapeFits(const RoleArchitecture& role, const Site& site, absl::Span<const Socket> sockets);

// False where ShapeFits gives the same answer for any sockets.
inline bool SocketsMatter(const RoleArchitecture& role, const Site& site) {
  return site.box.width > role.width.max || site.box.height > role.height.max;
}

// How many of the box's tiles such a room can put to use; 0 if the box is too small for it.
int AreaFilled(const Recipe& recipe, RoleId role, const Rect& box);

// How many entities and spawn tiles such a room is sure to have space for, clear of its doorways.
int FloorCapacity(const Recipe& recipe, RoleId role, const Site& site);

// See Prefab::box.
BoxSize BoxFor(const PrefabPose& pose);

// Whether rooms of this role may join a super-room.
bool RoleMerges(const Recipe& recipe, RoleId role);

}  // namespace undercroft
