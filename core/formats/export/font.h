// Lettering in DejaVu Sans, as outlines that are sharp at any size.
#pragma once

#include <string>

#include "absl/strings/string_view.h"
#include "core/formats/export/drawing.h"

namespace undercroft::picture {

// The height of a capital, as a share of the font's size.
inline constexpr float kCapitalHeight = 0.729F;

// From left to right. A character that the font lacks is drawn as the hex digits of its code point.
Shape Lettering(const Label& label);

float WidthOf(absl::string_view text, float height);

// `text` made printable, and cut with an ellipsis to what fits in `width`.
std::string Fitted(absl::string_view text, float height, float width);

// A label whose capitals have their middle at `at`.
Label Centered(Vec at, float height, std::string text, Color color);
// The same, as large as fits in a box of `size`.
Label CenteredWithin(Vec at, Vec size, std::string text, Color color);

}  // namespace undercroft::picture
