// Which tile is where in the image that a Tiled map draws from. Users paint their own art over that
// image and no export replaces it, so a tile never moves: more go in the gaps, or in a second
// image.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "core/base/geometry.h"
#include "core/base/vocabulary.h"
#include "core/base/work_meter.h"

namespace undercroft::picture {

inline constexpr int kTilesetColumns = 12;

// The first row: tiles that look the same whatever is beside them. Gates are drawn for passing
// downward. No map uses the open door: it is for a game to swap in.
inline constexpr int kFloorTiles = 4;  // From id 0: a plain one, then worn ones.
enum GateTile : uint8_t {
  kDoorTile = kFloorTiles,
  kLockedDoorTile,
  kSecretDoorTile,
  kDropTile,
  kOpenDoorTile,
};

// Which of a tile's neighbours are of its kind: bit 0 for north, and on clockwise. A corner counts
// only between two sides that do, which leaves 47 cases.
using Neighbours = uint8_t;
inline constexpr std::array<Point, 8> kNeighbourSteps = {
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

// Below the first row, each of these has a block of 12 x 4 tiles, one for each case.
struct Autotile {
  char glyph;
  absl::string_view name;
};
inline constexpr std::array<Autotile, 4> kAutotiles = {{{tile::kRock, "rock"},
                                                        {tile::kWater, "water"},
                                                        {tile::kChasm, "chasm"},
                                                        {tile::kPillar, "pillar"}}};
inline constexpr int kAutotileRows = 4;
inline constexpr int kTilesetRows = 1 + kAutotileRows * static_cast<int>(kAutotiles.size());

struct TilesetTile {
  int id = 0;
  char glyph = tile::kFloor;
  absl::string_view name;
  Neighbours neighbours = 0;  // For an autotile.

  // A lock or a secret door stays shut until the game removes its tile.
  bool walkable() const {
    return tile::IsWalkable(glyph) && glyph != tile::kLockedDoor && glyph != tile::kSecretDoor;
  }
};

// By rising id.
const std::vector<TilesetTile>& TilesetTiles();

// The first tile that has this glyph.
const TilesetTile& TileFor(char glyph);

// The id of the tile for a glyph of kAutotiles. Corners that do not count are ignored.
int AutotileId(char glyph, Neighbours neighbours);

// Of the image beside a map.
std::string TilesetFileName(int cell_pixels);

// Our own art, as a PNG: pixel art of 16 x 16, scaled to `cell_pixels`.
absl::StatusOr<std::string> PaintTileset(int cell_pixels, WorkMeter& meter);

}  // namespace undercroft::picture
