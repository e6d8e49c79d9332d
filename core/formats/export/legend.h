// What the signs on a map mean.
#pragma once

#include <string>
#include <vector>

#include "absl/types/span.h"
#include "core/formats/export/drawing.h"
#include "core/model/dungeon.h"

namespace undercroft::picture {

struct LegendItem {
  Symbol symbol;
  std::string text;  // A key's or a terrain's name is the user's text, not yet made printable.
};

// Whether some tile is drawn as a plain one of this glyph, and not as a terrain.
bool ShowsPlain(const Dungeon& dungeon, char glyph);

// The signs that appear on any of the dungeons. Keys are listed by name only for one.
std::vector<LegendItem> Legend(absl::Span<const Dungeon* const> dungeons);

}  // namespace undercroft::picture
