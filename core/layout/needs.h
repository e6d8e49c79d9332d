// What the roles ask of a layout: how large its plots must be, and how close.
#pragma once

#include <algorithm>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "core/base/random.h"
#include "core/layout/demand.h"
#include "core/layout/room_counts.h"
#include "core/layout/sites.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// After more failures than this, a role that has shapes no longer holds out for a large prefab.
inline constexpr int kRetriesWithLargePrefabs = 5;

constexpr bool Holds(BoxSize box, BoxSize room) {
  return box.width >= room.width && box.height >= room.height;
}
constexpr BoxSize Larger(BoxSize a, BoxSize b) {
  return {std::max(a.width, b.width), std::max(a.height, b.height)};
}
constexpr BoxSize Smaller(BoxSize a, BoxSize b) {
  return {std::min(a.width, b.width), std::min(a.height, b.height)};
}

// The grid's cells are a sixth wider than tall, so that rooms are seldom square.
constexpr BoxSize CellOfHeight(int height) { return {height + height / 6, height}; }

// Plots for a role, or for one of its prefabs, that an ordinary plot is too small for.
struct LargePlots {
  RoleId role;
  BoxSize box;
  int share = 0;  // Of all plots.
};

struct DoorRooms {
  RoleId role;
  int share = 0;  // Of all rooms: those of this role that ask to be behind a door.
};

// The sizes leave out the entry, the landmarks and the exit, which get a plot each.
struct Needs {
  BoxSize least;   // A smaller plot is of no use to any room.
  BoxSize barest;  // Takes some role of each production, or a quarter of the rooms if that is less.
  BoxSize modest;  // Takes a quarter of the rooms, which is enough to fill a tight map.
  BoxSize usual;   // Takes half of them.
  // Where every link must be a door, a larger plot leaves most rooms short of its edges.
  BoxSize largest = {kEndless, kEndless};
  std::vector<LargePlots> large;  // Largest first. Their shares add up to at most the whole.

  int door_percent = 0;  // Of plots that stand close enough for a door, whatever the spacing.
  std::vector<DoorRooms> door_rooms;
  // A role that must appear is so small that only a narrow link on its centre's axis can meet it.
  bool small_doorways = false;

  std::vector<DrawnLandmark> drawn_landmarks;

  bool only_doors() const { return door_percent == 100; }
};

// For the rooms of one kind of cluster, or for those of the grid if `kind` is null.
Needs NeedsOf(const Recipe& recipe, const RoomCounts& counts, const ClusterKind* kind);

// Where few sites stand close enough for a door, those few must go to the rooms that want one.
// Marks this site, by chance, as made for such a room. The candidates must be indexed.
void SaveForDoorRoom(SiteId site, const Needs& needs, Random& random, Sites& sites);

// The roles that the path has whatever the productions propose.
std::vector<RoleId> RolesOfEveryPath(const Recipe& recipe);

// The most tiles that a room of the role may have across its narrower way.
int NarrowestSide(const Recipe& recipe, RoleId role);

// The least box that the role fits.
BoxSize LeastBox(const Recipe& recipe, RoleId role, const Needs& needs);

// Whether the prefab is too large for the plots that a role with this least box usually gets.
bool IsLarge(const Prefab& prefab, const MapSpec& map, BoxSize least);
// The large prefabs that the entry, the exit and the landmarks draw, by weight. They can do without
// them, so they have none on a tight map or after several failures.
std::vector<DrawnLandmark> RollDrawnLandmarks(const Recipe& recipe, const RoomCounts& counts,
                                              Random random);
// One of the role's shapes and prefabs, by weight. Invalid for a shape.
PrefabId DrawPrefab(const Architecture& architecture, const RoleArchitecture& role, Random& random);
// Takes one out of `left`, which is not empty: of those that have been used least for their weight,
// one by weight.
PrefabId TakeLeastUsed(const Architecture& architecture, const IdVector<PrefabId, int>& uses,
                       absl::InlinedVector<PrefabId, 8>& left, Random& random);
// Empty where the role has drawn none.
BoxSize BoxForDrawing(const std::vector<DrawnLandmark>& drawn, RoleId role);
// Sets `for_prefabs` on the sites that were made for large prefabs.
void MarkPrefabSites(const Recipe& recipe, const RoomCounts& counts, Sites& sites);
// The plot of the entry, the exit or a landmark.
BoxSize LandmarkBox(const Recipe& recipe, RoleId role, const Needs& needs);

}  // namespace undercroft
