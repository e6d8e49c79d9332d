// The map, corridors and clusters.
#include <array>
#include <string>

#include "core/formats/recipe/sections/sections.h"

namespace undercroft {
namespace {

constexpr std::array<absl::string_view, 2> kLayouts = {"grid", "clusters"};
constexpr std::array<absl::string_view, 2> kModes = {"straight", "flex"};

void ReadCorridors(Fields& parent, CorridorStyle& style) {
  parent.Group("corridors", "How corridors are dug.", [&](Fields& corridors) {
    corridors.Word("mode", style.mode, kModes, "L-shaped, or direct.");
    corridors.Int("noise", style.noise, {0, 6}, "Rounds of midpoint displacement.");
    corridors.Range("width", style.width, {1, kMaxCorridorWidth}, "Tiles across.");
    corridors.Int("door_chance", style.door_chance, kPercent, "Percent of ends that have a door.");
  });
}

void ReadMap(Fields& map, MapSpec& spec) {
  map.Word("layout", spec.layout, kLayouts, "How rooms are laid out.");
  map.Int("width", spec.width, {1, kMaxMapSide}, "The exact width in tiles. Unset: to fit.");
  map.Int("height", spec.height, {1, kMaxMapSide}, "The exact height in tiles. Unset: to fit.");
  map.Int("cell", spec.cell, {3, kMaxRoomSide}, "Grid: tiles of floor across an average cell.");
  map.Int("spacing", spec.spacing, {1, 16}, "The fewest tiles between two rooms' plots.");
}

void ReadClusterKind(Fields& fields, ClusterKind& kind) {
  fields.Description();
  fields.Name("path_production", kind.path_production, kProductionNames, "Replaces the arc's.");
  fields.Name("branch_production", kind.branch_production, kProductionNames,
              "Replaces branches.production.");
  ReadCorridors(fields, kind.corridors);
  fields.OwnProperties(kind.properties);
}

}  // namespace

void ReadLayout(Fields& top, Recipe& recipe) {
  top.Group("map", "The map's layout and size.", [&](Fields& map) { ReadMap(map, recipe.map); });
  ReadCorridors(top, recipe.corridors);
  top.Each("clusters", "The kinds of cluster.",
           [&](const std::string& name, Fields& fields) {
             ClusterKind kind = {.name = name, .corridors = recipe.corridors};
             kind.labels.set(fields.NumberOf(kLabelNames, name));
             ReadClusterKind(fields, kind);
             recipe.cluster_kinds.Add(kind);
           })
      .Declares(kClusterKindNames);
}

}  // namespace undercroft
