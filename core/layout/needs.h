// What the roles ask of a layout: how large its plots must be, and how close.
#pragma once

#include <algorithm>
#include <vector>

#include "core/base/random.h"
#include "core/layout/demand.h"
#include "core/layout/room_counts.h"
#include "core/layout/sites.h"
#include "core/recipe/recipe.h"

namespace undercroft {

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

  bool drawn_landmarks = false;  // See HasSpaceForDrawings.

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

// Holds those of the role's prefabs that are too large for the plots that its shapes get. Empty if
// none is.
BoxSize BoxForDrawings(const Recipe& recipe, RoleId role);
// Whether the entry, the exit and the landmarks get such a box. They can do without it, so not on a
// tight map or after several failures.
bool HasSpaceForDrawings(const Recipe& recipe, const RoomCounts& counts);
// The plot of the entry, the exit or a landmark.
BoxSize LandmarkBox(const Recipe& recipe, RoleId role, const Needs& needs);

}  // namespace undercroft
