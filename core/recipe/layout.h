// How rooms are laid out on the map, and what joins them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/base/bounds.h"
#include "core/base/vocabulary.h"
#include "core/recipe/names.h"

namespace undercroft {

enum class Layout : uint8_t { kGrid, kClusters };

struct MapSpec {
  Layout layout = Layout::kGrid;
  std::optional<int> width;  // Exact where set.
  std::optional<int> height;
  int cell = 7;     // Grid: tiles of floor across an average single cell.
  int spacing = 3;  // The fewest tiles between two sites' boxes; raised to fit the corridors.
};

enum class CorridorMode : uint8_t { kStraight, kFlex };

struct CorridorStyle {
  CorridorMode mode = CorridorMode::kStraight;
  int noise = 0;  // Rounds of midpoint displacement.
  Bounds width = {1, 1};
  int door_chance = 50;  // Percent of corridor ends that have a door.
};

// `clusters.<name>`.
struct ClusterKind {
  std::string name;
  LabelSet labels;                 // Its own label, which each of its rooms has as a tag.
  ProductionId path_production;    // Where valid, used instead of the arc's.
  ProductionId branch_production;  // Where valid, used instead of `branches.production`.
  CorridorStyle corridors;         // The recipe's, with this kind's own settings over them.
  // The percent of its rooms that get enemies, hazards and pickups, where their role has them.
  int enemy_chance = 100;
  int hazard_chance = 100;
  int pickup_chance = 100;
  Properties properties;
};

}  // namespace undercroft
