// How each terrain looks: its colour, and the small marks that tell it in print without colour.
#pragma once

#include <cstdint>

#include "core/formats/export/drawing.h"
#include "core/model/terrain.h"

namespace undercroft::picture {

enum class Texture : uint8_t {
  kNone,
  kWaves,
  kFlames,
  kTufts,
  kDots,
  kStones,
  kBones,
  kPlanks,
  kSlabs,
  kStripes,
  kLeaves,
  kFacets,
};

struct TerrainStyle {
  Color color = 0;
  Texture texture = Texture::kNone;

  // Laid by hand, so its edges are square and its marks in line.
  bool built() const {
    return texture == Texture::kPlanks || texture == Texture::kSlabs ||
           texture == Texture::kStripes;
  }
};

// The glyph that its tiles are drawn as.
inline char LookOf(const Terrain& terrain) {
  if (terrain.is_door()) return tile::kDoor;
  return terrain.is_scenery() ? tile::kFloor : terrain.tile;
}

// A word of its name, such as "lava" or "grass", gives the texture, and the colour if it has none.
TerrainStyle StyleOf(const Terrain& terrain);

// For one tile. A texture has several variants, so that a patch does not look stamped. Planks lie
// across a way that runs downward in variant 0, and across a level one in variant 1.
inline constexpr int kTextureVariants = 3;
Symbol TextureSymbol(const TerrainStyle& style, int variant);

Symbol PillarSymbol(const TerrainStyle& style);

// A tile of it, for a legend.
Symbol SampleOf(const Terrain& terrain);

}  // namespace undercroft::picture
