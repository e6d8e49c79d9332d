#include "core/formats/export/tileset.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "core/base/id.h"

namespace undercroft::picture {
namespace {

constexpr int kGap = -1;
// The usual 12 x 4 layout of a "blob" autotile: the Neighbours of each of its tiles.
// clang-format off
constexpr auto kBlock = std::to_array({
    16, 20, 84, 80, 213,  92, 116,  87, 28, 125,  124, 112,
    17, 21, 85, 81,  29, 127, 253, 113, 31, 119, kGap, 245,
     1,  5, 69, 65,  23, 223, 247, 209, 95, 255,  221, 241,
     0,  4, 68, 64, 117,  71, 197,  93,  7, 199,  215, 193});
// clang-format on
static_assert(Count(kBlock) == kTilesetColumns * kAutotileRows);

// By Neighbours.
constexpr std::array<int, 256> kPlacesInBlock = [] {
  constexpr unsigned kSideBits = 0b01010101;
  std::array<int, 256> places = {};
  for (unsigned all = 0; all < places.size(); ++all) {
    const unsigned sides = all & kSideBits;
    const unsigned between_sides = (sides << 1U) & (sides >> 1U | sides << 7U);
    const auto counted = static_cast<int>(sides | (all & between_sides));
    places[all] = static_cast<int>(std::ranges::find(kBlock, counted) - kBlock.begin());
  }
  return places;
}();

std::vector<TilesetTile> ListTiles() {
  std::vector<TilesetTile> tiles;
  while (Count(tiles) < kFloorTiles) tiles.push_back({Count(tiles), tile::kFloor, "floor"});
  tiles.insert(tiles.end(), {{kDoorTile, tile::kDoor, "door"},
                             {kLockedDoorTile, tile::kLockedDoor, "locked_door"},
                             {kSecretDoorTile, tile::kSecretDoor, "secret_door"},
                             {kDropTile, tile::kDrop, "drop"},
                             {kOpenDoorTile, tile::kDoor, "open_door"}});
  for (const Autotile& autotile : kAutotiles) {
    for (const int cell : kBlock) {
      if (cell == kGap) continue;
      const auto neighbours = static_cast<Neighbours>(cell);
      tiles.push_back(
          {AutotileId(autotile.glyph, neighbours), autotile.glyph, autotile.name, neighbours});
    }
  }
  return tiles;
}

}  // namespace

const std::vector<TilesetTile>& TilesetTiles() {
  static const std::vector<TilesetTile> kTiles = ListTiles();
  return kTiles;
}

const TilesetTile& TileFor(char glyph) {
  return *std::ranges::find(TilesetTiles(), glyph, &TilesetTile::glyph);
}

std::string TilesetFileName(int cell_pixels) {
  return absl::StrCat("undercroft-autotiles-", cell_pixels, ".png");
}

int AutotileId(char glyph, Neighbours neighbours) {
  const auto block = std::ranges::find(kAutotiles, glyph, &Autotile::glyph) - kAutotiles.begin();
  return kTilesetColumns + static_cast<int>(block) * Count(kBlock) + kPlacesInBlock[neighbours];
}

}  // namespace undercroft::picture
