// Dungeons as maps for the Tiled editor, and the two formats in which such a map is written.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "core/base/work_meter.h"
#include "core/formats/export/drawing.h"
#include "core/model/dungeon.h"

namespace undercroft::picture {

inline constexpr absl::string_view kTiledVersion = "1.8";
inline constexpr absl::string_view kTilesetName = "undercroft";

struct TiledProperty {
  // Tiled's name for the type of the value.
  const char* type() const { return std::array{"string", "int", "bool"}[value.index()]; }

  std::string name;
  std::variant<std::string, int, bool> value;
};
using TiledProperties = std::vector<TiledProperty>;

// About what it costs to make or write an object, in a WorkMeter's steps.
inline constexpr int kStepsPerObject = 50;

// A rectangle, unless it is an ellipse or has a polyline. Lengths are in pixels.
struct TiledObject {
  int id = 0;
  std::string name;
  std::string type;
  Rect box;
  TiledProperties properties;
  bool ellipse = false;
  Polyline polyline;
};

struct TileLayer {
  std::string name;
  std::vector<uint32_t> gids;  // In row order: 0, or a tile's id plus 1 with its flip bits.
  bool visible = true;
};

struct ObjectLayer {
  std::string name;
  Color color = 0;
  bool visible = false;
  bool solid = false;  // Whether its objects stop a body, rather than only notice it.
  std::vector<TiledObject> objects;
};

// What lets Tiled's terrain brush choose tiles by their neighbours.
struct WangSet {
  struct Terrain {
    std::string name;
    Color color = 0;
    int tile = 0;  // Stands for it in the editor.
  };
  struct Tile {
    int id = 0;
    std::array<int, 8> terrains = {};  // Clockwise from the top edge: from 1, or 0 for none.
  };

  std::vector<Terrain> terrains;  // The first one names the set.
  std::vector<Tile> tiles;
};

struct TiledMap {
  int width = 0;
  int height = 0;
  int cell_pixels = 0;
  TiledProperties properties;
  std::string image_name;  // Of the tileset's image beside the map; or else
  std::string image_png;   // the image itself, to go inside it.
  std::vector<WangSet> wang_sets;
  std::vector<TileLayer> tile_layers;  // From the bottom up, and under the objects.
  std::vector<ObjectLayer> object_layers;
  int object_count = 0;
};

absl::StatusOr<TiledMap> MakeTiledMap(const Dungeon& dungeon, int cell_pixels,
                                      bool separate_tileset, WorkMeter& meter);

std::string WriteTmj(const TiledMap& map, WorkMeter& meter);
std::string WriteTmx(const TiledMap& map, WorkMeter& meter);

}  // namespace undercroft::picture
