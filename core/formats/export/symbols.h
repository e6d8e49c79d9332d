// The signs on a map. Each is about a tile across, and centred on the origin.
#pragma once

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "core/base/vocabulary.h"
#include "core/formats/export/drawing.h"
#include "core/formats/export/theme.h"

namespace undercroft::picture {

// A closed path round the box with these opposite corners.
Path Box(Vec from, Vec to);

Symbol Scaled(Symbol symbol, float by);

// A disc with a dark rim.
Symbol TokenSymbol(float radius, Color color);

Symbol EntitySymbol(Category category);
Symbol KeySymbol(Color color, KeyKind kind = KeyKind::kKept);

// For a Landmark::sign.
Symbol LandmarkSymbol(absl::string_view sign);

// A gate `span` tiles wide, to be passed in the direction `through`. A lock has one stripe for each
// of its parts, and a bar opens in that direction.
Symbol GateSymbol(char glyph, int span, Point through, absl::Span<const LockPart> lock = {});

Symbol PillarSymbol();
Symbol RippleSymbol();

// A sample of water, a chasm or a pillar.
Symbol TerrainSymbol(char glyph);

}  // namespace undercroft::picture
