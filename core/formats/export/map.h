// Draws one dungeon, a tile to the unit.
#pragma once

#include <vector>

#include "core/formats/export/drawing.h"
#include "core/formats/export/gates.h"
#include "core/model/dungeon.h"

namespace undercroft::picture {

struct MapStyle {
  int cell_pixels = 16;  // What is too fine to see at this size is left out.
  // For a virtual tabletop: walls follow tile edges exactly, and nothing shows that players should
  // have to find.
  bool for_players = false;
};

// Rock, walls, floor, water, chasms and pillars.
std::vector<Layer> DrawTerrain(const Dungeon& dungeon, const Owners& owners, const MapStyle& style);

// Gates, entities, landmarks and the rooms' names.
Layer DrawMarkings(const Dungeon& dungeon, const Owners& owners, const MapStyle& style);

// Both, with the map's top left corner at `origin`.
Panel DrawMap(const Dungeon& dungeon, const MapStyle& style, Vec origin = {});

}  // namespace undercroft::picture
