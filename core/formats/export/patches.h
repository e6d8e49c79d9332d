// Draws the tiles that have one of the dungeon's terrains.
#pragma once

#include <vector>

#include "core/formats/export/map.h"

namespace undercroft::picture {

// Each goes over the plain tiles of its kind.
struct Patches {
  std::vector<Mark> rock;
  std::vector<Mark> ground;  // It runs on under the walls, which must clip it.
  std::vector<Layer> chasms;
  std::vector<Mark> pillars;
};

Patches DrawPatches(const Scenery& scenery, const MapStyle& style, WorkMeter& meter);

}  // namespace undercroft::picture
