// What a tile is made of. It is a layer over the glyphs, which still say how a tile is walked.
#pragma once

#include <string>

#include "absl/strings/string_view.h"
#include "core/base/vocabulary.h"

namespace undercroft {

// In a recipe, and so in a dungeon. A set of them fits one word.
inline constexpr int kMaxTerrains = 64;

// These two exist without being declared.
inline constexpr absl::string_view kDoorTerrain = "door";        // Floor: a door within a room.
inline constexpr absl::string_view kSceneryTerrain = "scenery";  // A chasm that looks like floor.

inline constexpr Named<char> kTerrainTiles[] = {{tile::kFloor, "floor"},
                                                {tile::kWater, "water"},
                                                {tile::kChasm, "chasm"},
                                                {tile::kPillar, "pillar"},
                                                {tile::kRock, "rock"}};

// It mirrors the message undercroft.v1.Terrain.
struct Terrain {
  std::string name;
  char tile = tile::kFloor;
  std::string color;  // Empty where the pictures are left to choose.
  Properties properties;

  bool is_door() const { return tile == tile::kFloor && name == kDoorTerrain; }
  bool is_scenery() const { return tile == tile::kChasm && name == kSceneryTerrain; }
  friend bool operator==(const Terrain&, const Terrain&) = default;
};

// Whether it is "#" and six hex digits.
constexpr bool IsColor(absl::string_view text) {
  return text.size() == 7 && text[0] == '#' &&
         text.find_first_not_of("0123456789abcdefABCDEF", 1) == absl::string_view::npos;
}

}  // namespace undercroft
