// How rooms are laid out on the map, and what joins them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/bounds.h"
#include "core/base/geometry.h"
#include "core/base/vocabulary.h"
#include "core/recipe/names.h"

namespace undercroft {

enum class Layout : uint8_t { kGrid, kClusters, kScreens };

// The figure that the path's districts make on the map.
enum class Chain : uint8_t { kWinding, kRing, kStar, kSpiral, kGallery };

// The part of the map that floor may be on. It is stretched over the map, whatever that measures.
struct Outline {
  enum class Form : uint8_t { kRectangle, kRound, kRing, kCross, kDrawn };
  Form form = Form::kRectangle;
  std::vector<std::string> rows;  // Of a drawing: '.' is inside, and '#' outside.

  bool whole() const { return form == Form::kRectangle; }
  // Whether every tile of `rect` is inside. It works at any scale, in cells as well as tiles.
  bool Holds(const Rect& rect, Point map_size) const;
  int Percent() const;  // Of the map that is inside.
};

enum class FeatureForm : uint8_t { kRiver, kLake, kMoat, kWall };
constexpr bool IsRing(FeatureForm form) {
  return form == FeatureForm::kMoat || form == FeatureForm::kWall;
}

// `features.<name>`.
struct Feature {
  std::string name;
  FeatureForm form = FeatureForm::kRiver;
  TerrainId terrain;  // Invalid for a plain chasm.
  TerrainId shore;    // Invalid where the rooms' floor is left as it is.
  TerrainId bridge;   // The same for the links that cross.
  int chance = 100;
  std::string group;  // Empty for none.
  Bounds count = {1, 1};
  Bounds width = {3, 5};
  Bounds size = {16, 24};  // Of a lake.
  ClusterKindId rings;     // Invalid for the whole place.
};

struct MapSpec {
  Layout layout = Layout::kGrid;
  std::optional<int> width;  // Exact where set.
  std::optional<int> height;
  int cell = 7;        // Grid: tiles of floor across an average single cell.
  int spacing = 3;     // The fewest tiles between two sites' boxes; raised to fit the corridors.
  int regularity = 0;  // Grid: the percent of the plots' borders that keep to the lattice.
  // Screens: the floor of every room, in tiles.
  int screen_width = 13;
  int screen_height = 9;
  // Each dungeon draws one of each. None stands for the rectangle, and for the winding chain.
  std::vector<Outline> outlines;
  std::vector<Chain> chains;
};

enum class CorridorMode : uint8_t { kStraight, kFlex };

struct CorridorStyle {
  CorridorMode mode = CorridorMode::kStraight;
  int noise = 0;  // Rounds of midpoint displacement.
  Bounds width = {1, 1};
  int door_chance = 50;  // Percent of corridor ends that have a door.
};

// How far a corridor runs straight out of a room, so that a gate has floor behind it.
constexpr int StubLength(int width) { return 1 + width / 2; }

enum class Packing : uint8_t {
  kLoose,  // Rooms keep the size that they rolled.
  kTight,  // Rooms grow until they meet, like those of one building.
};

// `clusters.<name>`.
struct ClusterKind {
  std::string name;
  LabelSet labels;  // Its own label, which each of its rooms has as a tag.
  int order = 0;    // The path crosses the kinds by rising order, then by name.
  // Clusters of this kind. Unset: one, or as many as the dungeon's size calls for.
  std::optional<Bounds> count;
  // Rooms in one cluster. Where the dungeon's size is set, they are scaled to add up to it.
  Bounds rooms = {7, 10};
  Bounds room_size = {5, 9};   // Tiles across a site's box, each way.
  std::optional<int> spacing;  // Between its rooms. Unset: `map.spacing`.
  Packing packing = Packing::kLoose;
  int margin = 4;                  // The fewest tiles between its bounds and another cluster's.
  int fog = 2;                     // Tiles of fog round its bounds.
  ProductionId path_production;    // Where valid, used instead of the arc's.
  ProductionId branch_production;  // Where valid, used instead of `branches.production`.
  // Where valid: the roles of its long rooms, of the room in its middle, and of those on its outer
  // corners.
  RoleId street;
  RoleId yard;
  RoleId corners;
  CorridorStyle corridors;  // The recipe's, with this kind's own settings over them.
  // The percent of its rooms that get enemies, hazards and pickups, where their role has them.
  int enemy_chance = 100;
  int hazard_chance = 100;
  int pickup_chance = 100;
  Properties properties;
};

}  // namespace undercroft
