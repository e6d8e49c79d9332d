// Writes tiles and their owners on the canvas.
#pragma once

#include "core/carve/canvas.h"
#include "core/carve/mask.h"

namespace undercroft {

// Masks are painted this many tiles at a time, so the canvas needs as many to spare at its end.
inline constexpr int kPaintStride = 8;

// These give the tiles this glyph and this owner, and no terrain but the one that is named.
void Paint(const Mask& mask, char glyph, OwnerId owner, Canvas& canvas, TerrainId terrain = {});
void Paint(const Rect& rect, char glyph, OwnerId owner, Canvas& canvas);

}  // namespace undercroft
