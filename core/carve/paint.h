// Writes tiles and their owners on the canvas.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/carve/canvas.h"
#include "core/carve/mask.h"

namespace undercroft {

// Masks are painted this many tiles at a time, so the canvas needs as many to spare at its end.
inline constexpr int kPaintStride = 8;

// Makes the tiles of `mask` this glyph, owned by `owner`.
void Paint(const Mask& mask, char glyph, OwnerId owner, Canvas& canvas);

// Gives the tiles of `mask`, which have the terrain's glyph already, that terrain.
inline void PaintTerrain(const Mask& mask, TerrainId terrain, Canvas& canvas) {
  if (!terrain.valid() && canvas.terrains.empty()) return;
  mask.ForEachTile([&](Point at) { canvas.SetTerrain(at, terrain); });
}

inline void Paint(const Rect& rect, char glyph, OwnerId owner, Canvas& canvas) {
  for (int y = rect.y; y < rect.bottom(); ++y) {
    const size_t row = canvas.IndexOf({rect.x, y});
    for (size_t i = row; i < row + rect.width; ++i) {
      canvas.tiles[i] = glyph;
      canvas.owners[i] = static_cast<uint16_t>(owner);
    }
  }
}

}  // namespace undercroft
