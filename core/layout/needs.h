// What the roles ask of a layout: how large its plots must be, and how close.
#pragma once

#include <algorithm>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "core/layout/demand.h"
#include "core/layout/room_counts.h"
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
  // A role that must appear is so small that only a narrow link on its centre's axis can meet it.
  bool small_doorways = false;

  bool only_doors() const { return door_percent == 100; }
};

// For the rooms of one kind of cluster, or for those of the grid if `kind` is null.
Needs NeedsOf(const Recipe& recipe, const RoomCounts& counts, const ClusterKind* kind);

// The least box that the role fits.
BoxSize LeastBox(const Recipe& recipe, RoleId role, const Needs& needs);

// Fails with INVALID_ARGUMENT where a role that must appear is too small for every corridor.
absl::Status CheckCorridorsFit(const Recipe& recipe);

// With `detail` saying what did not fit.
absl::Status MapTooSmall(absl::StatusCode code, const MapSpec& map, absl::string_view detail);

}  // namespace undercroft
