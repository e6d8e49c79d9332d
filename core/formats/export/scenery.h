// What a map shows of the place itself: its tiles and gates. It holds no entity, name or seed, so
// a picture that is drawn from it alone cannot give one away.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "core/base/geometry.h"
#include "core/base/work_meter.h"
#include "core/formats/export/contours.h"
#include "core/formats/export/gates.h"
#include "core/formats/export/textures.h"
#include "core/formats/export/theme.h"
#include "core/model/dungeon.h"

namespace undercroft::picture {

struct Scenery {
  struct Tile {
    char glyph = tile::kRock;
    WallStyle wall_style = WallStyle::kBuilt;  // Of the walls beside it.
    uint8_t terrain = 0;                       // From 1, into `terrains`.
    Color tint = kFloor;
  };

  Rect area() const { return {0, 0, width, height}; }
  size_t IndexOf(Point at) const { return static_cast<size_t>(at.y) * width + at.x; }
  // Plain rock beyond the edge.
  Tile At(Point at) const { return area().Contains(at) ? tiles[IndexOf(at)] : Tile{}; }
  char GlyphAt(Point at) const { return At(at).glyph; }
  // Null for none.
  const Terrain* TerrainAt(Point at) const {
    const int number = At(at).terrain;
    return number == 0 ? nullptr : &terrains[number - 1];
  }
  // As LookOf says.
  char LookAt(Point at) const {
    const Terrain* terrain = TerrainAt(at);
    return terrain != nullptr ? LookOf(*terrain) : GlyphAt(at);
  }
  TileSet Where(WorkMeter& meter, absl::FunctionRef<bool(Point)> holds) const {
    return {width, height, meter, holds};
  }

  int width = 0;
  int height = 0;
  std::vector<Tile> tiles;  // In row order.
  std::vector<Gate> gates;
  absl::Span<const Terrain> terrains;  // The dungeon's.
};

// Has no tiles at all where the work is cancelled.
Scenery SceneryOf(const Dungeon& dungeon, const Owners& owners, WorkMeter& meter);

// The doors within rooms. They have no link.
std::vector<Gate> InnerDoors(const Scenery& scenery, WorkMeter& meter);

// The smallest rectangle that holds all but the plain rock, with a border for the walls to be drawn
// in.
Rect UsedArea(const Scenery& scenery, WorkMeter& meter);

// The part in `window`, which may reach past the edge. The window's corner becomes (0, 0). It too
// has no tiles where the work is cancelled.
Scenery Cropped(const Scenery& scenery, const Rect& window, WorkMeter& meter);

}  // namespace undercroft::picture
