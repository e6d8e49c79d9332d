// A drawing whose entry has a set tile. The map then lies wherever the entry does.
#pragma once

#include "core/layout/drawn/brief.h"
#include "core/layout/drawn/drawing.h"

namespace undercroft {

// All of these need `Brief::pinned_in`.

// Where the entry's box must be on the map.
Rect PinnedBox(const Brief& brief, const Stand& entry);
// What to add to a tile of the drawing to have it on the map.
Point ToMap(const Brief& brief, const Drawing& drawing);
// The part of the map that the drawing may have.
Rect PinnedSpace(const Brief& brief, const Stand& entry);

// Tiles by which a piece of a drawing, as it is on the map, counts as being outside the outline.
int TilesAstray(const Brief& brief, const Rect& rect);
// Those of the whole drawing, and its rows and columns that are off the map. 0 if it fits.
int PinnedOverflow(const Brief& brief, const Drawing& drawing);

}  // namespace undercroft
