#include "core/formats/export/font.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "absl/strings/str_format.h"
#include "absl/types/span.h"
#include "core/formats/escape.h"

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

namespace undercroft::picture {
namespace {

constexpr int kLinesPerCurve = 4;  // The font's curves are short, so these look round at any size.
constexpr float kCodePointDigits = 0.56F;  // Of a capital: two rows of them fill a line.
constexpr absl::string_view kEllipsis = "…";

const stbtt_fontinfo* Font() {
  static const stbtt_fontinfo kFont = [] {
    const char* file =
#include "font_bytes.inc"
        ;
    stbtt_fontinfo font = {};
    stbtt_InitFont(&font, reinterpret_cast<const unsigned char*>(file), 0);
    return font;
  }();
  return &kFont;
}

// From the font's units to those in which a capital is `height` high.
float ScaleFor(float height) {
  return stbtt_ScaleForMappingEmToPixels(Font(), height / kCapitalHeight);
}

// 0 where the font has none.
int GlyphOf(uint32_t code_point) {
  return stbtt_FindGlyphIndex(Font(), static_cast<int>(code_point));
}

// A character that the font lacks gets a square, which is also what Chinese or Japanese takes where
// an SVG's viewer has a font for it.
float AdvanceOf(uint32_t code_point, float height) {
  const int glyph = GlyphOf(code_point);
  if (glyph == 0) return height / kCapitalHeight;
  int advance = 0;
  stbtt_GetGlyphHMetrics(Font(), glyph, &advance, nullptr);
  return static_cast<float>(advance) * ScaleFor(height);
}

void AddGlyph(int glyph, Vec pen, float height, Paths& paths) {
  const float scale = ScaleFor(height);
  const auto place = [&](int x, int y) { return pen + CornerOf({x, -y}) * scale; };
  stbtt_vertex* vertices = nullptr;
  const int count = stbtt_GetGlyphShape(Font(), glyph, &vertices);
  for (const stbtt_vertex& vertex : absl::MakeSpan(vertices, count)) {
    if (vertex.type == STBTT_vmove) paths.emplace_back();
    const Vec to = place(vertex.x, vertex.y);
    if (vertex.type == STBTT_vcurve) {
      const Vec from = paths.back().back();
      const Vec control = place(vertex.cx, vertex.cy);
      for (int i = 1; i < kLinesPerCurve; ++i) {
        const float t = static_cast<float>(i) / kLinesPerCurve;
        paths.back().push_back(from * ((1 - t) * (1 - t)) + control * (2 * t * (1 - t)) +
                               to * (t * t));
      }
    }
    paths.back().push_back(to);
  }
  stbtt_FreeShape(Font(), vertices);
}

void AddCodePoint(uint32_t code_point, Vec pen, float height, Paths& paths) {
  const std::string digits = absl::StrFormat("%0*X", code_point > 0xFFFF ? 6 : 4, code_point);
  const int columns = static_cast<int>(digits.size()) / 2;
  const float small = height * kCodePointDigits * 2 / static_cast<float>(columns);
  for (int i = 0; i < 2 * columns; ++i) {
    const Vec cell = CornerOf({i % columns, i / columns});
    const Vec at = {(cell.x + 0.2F) * small, (cell.y - 0.8F) * height * 0.7F};
    AddGlyph(GlyphOf(digits[i]), pen + at, small, paths);
  }
}

}  // namespace

Shape Lettering(const Label& label) {
  Shape shape = {.color = label.color};
  Vec pen = label.at;
  if (label.centered) pen.x -= WidthOf(label.text, label.height) / 2;
  for (absl::string_view rest = label.text; !rest.empty();) {
    const uint32_t code_point = TakeCodePoint(rest);
    if (const int glyph = GlyphOf(code_point); glyph != 0) {
      AddGlyph(glyph, pen, label.height, shape.paths);
    } else {
      AddCodePoint(code_point, pen, label.height, shape.paths);
    }
    pen.x += AdvanceOf(code_point, label.height);
  }
  return shape;
}

float WidthOf(absl::string_view text, float height) {
  float width = 0;
  while (!text.empty()) width += AdvanceOf(TakeCodePoint(text), height);
  return width;
}

std::string Fitted(absl::string_view text, float height, float width) {
  std::string line = Visible(text);
  if (WidthOf(line, height) <= width) return line;
  size_t kept = 0;
  float used = WidthOf(kEllipsis, height);
  for (absl::string_view rest = line; !rest.empty() && used <= width;) {
    kept = line.size() - rest.size();
    used += AdvanceOf(TakeCodePoint(rest), height);
  }
  return line.substr(0, kept).append(kEllipsis.data(), kEllipsis.size());
}

Label Centered(Vec at, float height, std::string text, Color color) {
  return {at + Vec{0, height / 2}, height, std::move(text), color, /*centered=*/true};
}

Label CenteredWithin(Vec at, Vec size, std::string text, Color color) {
  const float height = std::min(size.y, size.x / WidthOf(text, 1));
  return Centered(at, height, std::move(text), color);
}

}  // namespace undercroft::picture
