// The map, corridors and clusters.
#include <algorithm>
#include <string>

#include "absl/strings/str_cat.h"
#include "core/formats/recipe/sections/sections.h"
#include "core/layout/screens/lattice.h"

namespace undercroft {
namespace {

constexpr Named<Layout> kLayouts[] = {
    {Layout::kGrid, "grid"}, {Layout::kClusters, "clusters"}, {Layout::kScreens, "screens"}};
constexpr Named<CorridorMode> kModes[] = {{CorridorMode::kStraight, "straight"},
                                          {CorridorMode::kFlex, "flex"}};
constexpr Named<Packing> kPackings[] = {{Packing::kLoose, "loose"}, {Packing::kTight, "tight"}};
constexpr Bounds kScreenSides = {kMinRoomSide, kMaxScreenSide};
constexpr Bounds kSpacing = {1, 16};
constexpr int kMostClustersOfKind = 500;
constexpr int kMostRoomsInCluster = 500;

void ReadCorridors(Fields& parent, CorridorStyle& style, absl::string_view help) {
  parent.Group("corridors", help, [&](Fields& corridors) {
    corridors.Word("mode", style.mode, kModes, "L-shaped, or direct.");
    corridors.Int("noise", style.noise, {0, 6}, "Rounds of midpoint displacement.");
    corridors.Range("width", style.width, {1, kMaxCorridorWidth},
                    "Tiles across, rolled for each link.");
    corridors.Int("door_chance", style.door_chance, kPercent,
                  "Percent of ends that have a door. A short corridor has at most one.");
  });
}

void ReadMap(Fields& map, MapSpec& spec) {
  map.Word("layout", spec.layout, kLayouts, "How rooms are laid out.");
  map.Int("width", spec.width, {1, kMaxMapSide}, "The exact width in tiles. Unset: to fit.");
  map.Int("height", spec.height, {1, kMaxMapSide}, "The exact height in tiles. Unset: to fit.");
  map.Int(
      "cell", spec.cell, {3, kMaxRoomSide},
      "Grid: tiles across an average plot. A tendency: the roles' sizes and a set map come first.");
  map.Int("spacing", spec.spacing, kSpacing,
          "Tiles between plots. A tendency: rooms spread into it, and stand closer for a door.");
  map.Int("regularity", spec.regularity, kPercent,
          "Grid: how far plots keep to rows and columns, and rivers and chains to straight lines.");
  map.Group("screen", "Screens: the floor of every room.", [&](Fields& screen) {
    screen.Int("width", spec.screen_width, kScreenSides, "Tiles from west to east, without walls.");
    screen.Int("height", spec.screen_height, kScreenSides,
               "Tiles from north to south, without walls.");
  });
}

void ReadClusterKind(Fields& fields, ClusterKind& kind) {
  fields.Description();
  fields.Int("order", kind.order, {0, 1000}, "The path crosses kinds by rising order, then name.");
  fields.Range("count", kind.count, {0, kMostClustersOfKind},
               "Clusters of this kind. Unset: as many as the dungeon's size calls for.");
  fields.Range("rooms", kind.rooms, {1, kMostRoomsInCluster},
               "Rooms in one cluster. Only a tendency where path.steps or branches.rooms is set.");
  fields.Range("room_size", kind.room_size, {3, kMaxRoomSide},
               "Tiles across a plot. A tendency: each role keeps its own size.");
  fields.Int("spacing", kind.spacing, kSpacing,
             "Tiles between its plots, as a tendency. Unset: map.spacing.");
  fields.Word("packing", kind.packing, kPackings,
              "Plots keep their size, or grow until they meet.");
  fields.Int("margin", kind.margin, {0, 64}, "The fewest tiles from its bounds to another's.");
  fields.Int("fog", kind.fog, {0, 64}, "Tiles of fog round its bounds.");
  fields.Name("path_production", kind.path_production, kProductionNames, "Replaces the arc's.");
  fields.Name("branch_production", kind.branch_production, kProductionNames,
              "Replaces branches.production.");
  fields.Name("street", kind.street, kRoleNames,
              "The role of the long rooms that its others line.");
  fields.Name("yard", kind.yard, kRoleNames,
              "The role of a large room that its others stand round.");
  fields.Name("corners", kind.corners, kRoleNames, "The role of the rooms on its outer corners.");
  ReadCorridors(fields, kind.corridors, "Its own corridors. What is unset is as in `corridors`.");
  fields.Int("enemy_chance", kind.enemy_chance, kPercent,
             "Scales its roles' chance of enemies, but for a boss's.");
  fields.Int("hazard_chance", kind.hazard_chance, kPercent, "Scales its roles' chance of hazards.");
  fields.Int("pickup_chance", kind.pickup_chance, kPercent, "Scales its roles' chance of loot.");
  fields.OwnProperties(kind.properties);
}

// Its name becomes a tag of every room, so it must not be one that rules can select by.
void AddPlainKind(const Fields& top, Recipe& recipe) {
  std::string name = "cluster";
  while (top.NumberOf(kLabelNames, name) >= 0) name += '_';
  recipe.cluster_kinds.Add({.name = name, .corridors = recipe.corridors});
}

// Every cluster that must exist has rooms, so the counts alone can pass the limit.
void CheckRoomLimit(Fields& top, const Recipe& recipe) {
  if (recipe.path.steps) return;
  int rooms = 0;
  for (const ClusterKind& kind : recipe.cluster_kinds) {
    rooms += kind.count.value_or(Bounds{1, 1}).max * kind.rooms.max;
  }
  if (rooms <= kMaxRooms) return;
  top.At("clusters")
      .Fail(absl::StrCat("they may hold ", rooms, " rooms, past the limit of ", kMaxRooms));
}

}  // namespace

void ReadLayout(Fields& top, Recipe& recipe) {
  top.Group("map", "The map's layout and size.", [&](Fields& map) { ReadMap(map, recipe.map); });
  ReadCorridors(top, recipe.corridors, "How corridors are dug.");
  top.Each("clusters", "The kinds of cluster.",
           [&](const std::string& name, Fields& fields) {
             ClusterKind kind = {.name = name, .corridors = recipe.corridors};
             kind.labels.set(fields.NumberOf(kLabelNames, name));
             ReadClusterKind(fields, kind);
             recipe.cluster_kinds.Add(kind);
           })
      .Declares(kClusterKindNames);
  if (!top.reading() || recipe.map.layout != Layout::kClusters) return;
  if (recipe.cluster_kinds.empty()) AddPlainKind(top, recipe);
  const auto absent = [](const ClusterKind& kind) { return kind.count && kind.count->max == 0; };
  if (std::ranges::all_of(recipe.cluster_kinds, absent)) {
    top.At("clusters").Fail("every kind has a count of 0, which leaves no place for a room");
  }
  CheckRoomLimit(top, recipe);
}

}  // namespace undercroft
