// The signs on a map. Each is about a tile across, and centred on the origin.
#pragma once

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "core/base/vocabulary.h"
#include "core/formats/export/drawing.h"

namespace undercroft::picture {

// A closed path round the box with these opposite corners.
Path Box(Vec from, Vec to);

Symbol Scaled(Symbol symbol, float by);

Symbol EntitySymbol(Category category);
Symbol KeySymbol(Color color);

// For the entry, the exit, a boss and a miniboss; empty for any other role.
Symbol RoleSymbol(absl::string_view role);

// A gate `span` tiles wide, to be passed in the direction `through`. A lock has one stripe for each
// of `keys`.
Symbol GateSymbol(char glyph, int span, Point through, absl::Span<const Color> keys = {});

Symbol PillarSymbol();
Symbol RippleSymbol();

// A square sample of the ground with this glyph.
Symbol GroundSymbol(char glyph);

}  // namespace undercroft::picture
