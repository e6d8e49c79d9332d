// The lines that a map draws round its tiles. All follow the walls' slopes, so that they meet.
#pragma once

#include <vector>

#include "absl/functional/function_ref.h"
#include "core/formats/export/contours.h"
#include "core/formats/export/map.h"

namespace undercroft::picture {

// With fewer pixels to a tile than these, the fine lines run together into grey.
inline constexpr int kLeastPixelsForGrid = 8;
inline constexpr int kLeastPixelsForHatching = 10;
// Beyond it, the strokes make an SVG too slow to open.
inline constexpr int kMostTilesForHatching = 250'000;

Paths EdgesOf(const TileSet& tiles, const Scenery& scenery, const MapStyle& style,
              WorkMeter& meter);

// The middles of the tiles for which `holds` is true.
std::vector<Vec> PlacesWhere(const Scenery& scenery, WorkMeter& meter,
                             absl::FunctionRef<bool(Point)> holds);

}  // namespace undercroft::picture
