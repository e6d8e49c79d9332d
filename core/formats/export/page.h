// Puts maps on a page, with their titles and a legend.
#pragma once

#include <cstdint>
#include <string>

#include "absl/types/span.h"
#include "core/formats/export/drawing.h"
#include "core/formats/export/export.h"
#include "core/formats/export/map.h"
#include "core/formats/export/secrets.h"

namespace undercroft::picture {

// Such as "crypt, seed 42" or "descent, seed 42, floor 2 of 6". It is the user's text, not yet made
// printable.
std::string TitleOf(const Dungeon& dungeon);

// Such as "41 rooms, 14 steps, 3 keys".
std::string Summary(const Dungeon& dungeon);

// The map alone, exactly filling the drawing.
Drawing DrawBareMap(const Dungeon& dungeon, const MapStyle& style, WorkMeter& meter);

// The same for scenery alone, with walls that lie exactly on its grid.
Drawing DrawBattleMap(const Scenery& scenery, int cell_pixels, WorkMeter& meter);

// With no text at all.
Drawing DrawHandout(const Handout& handout, int cell_pixels, WorkMeter& meter);

Drawing DrawPage(const Dungeon& dungeon, int cell_pixels, WorkMeter& meter);

enum class SheetOf : uint8_t { kSeeds, kFloors };

// With `cell_pixels` 0, a size that makes the sheet about as wide as a large screen.
Drawing DrawSheet(absl::Span<const SheetEntry> entries, SheetOf kind, int cell_pixels,
                  bool map_only, WorkMeter& meter);

}  // namespace undercroft::picture
