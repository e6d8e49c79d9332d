// Lettering for pictures in pixels: a font of pen strokes, sharp at any size.
#pragma once

#include "absl/strings/string_view.h"
#include "core/formats/export/drawing.h"

namespace undercroft::picture {

// A character outside ASCII is drawn as a box.
Shape Lettering(const Label& label);

float WidthOf(absl::string_view text, float height);

// `text` made printable, and cut with an ellipsis to what fits in `width`.
std::string Fitted(absl::string_view text, float height, float width);

}  // namespace undercroft::picture
