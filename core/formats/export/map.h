// Draws one dungeon, a tile to the unit.
#pragma once

#include <vector>

#include "core/base/work_meter.h"
#include "core/formats/export/drawing.h"
#include "core/formats/export/scenery.h"
#include "core/formats/export/theme.h"
#include "core/model/dungeon.h"

namespace undercroft::picture {

struct MapStyle {
  int cell_pixels = 16;       // What is too fine to see at this size is left out.
  bool square_walls = false;  // They follow tile edges exactly, as a tabletop's lines of sight do.
  bool hatching = true;
  // In tiles. Where it is set, each room has its number this high in place of its name.
  float room_number_height = 0;
};

// Rock, walls, floor, water, chasms and pillars, with their terrains.
std::vector<Layer> DrawTerrain(const Scenery& scenery, const MapStyle& style, WorkMeter& meter);

// Terrain and gates. A lock has the colours and numbers that `keys` gives it.
Panel DrawScenery(const Scenery& scenery, const MapStyle& style, WorkMeter& meter,
                  const std::vector<KeyStyle>& keys = {});

// The game master's map: scenery, entities, landmarks and the rooms' names. Its top left corner is
// at `origin`.
Panel DrawMap(const Dungeon& dungeon, const MapStyle& style, WorkMeter& meter, Vec origin = {});

}  // namespace undercroft::picture
