// A picture as a list of vector shapes, which both the PNG and the SVG writer take.
#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "core/base/geometry.h"

namespace undercroft::picture {

// A place or a direction. On a map the unit is a tile, and tile (x, y) has its top left at (x, y).
struct Vec {
  float x = 0;
  float y = 0;

  friend constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec operator*(Vec a, float times) { return {a.x * times, a.y * times}; }
};

constexpr Vec CornerOf(Point at) { return {static_cast<float>(at.x), static_cast<float>(at.y)}; }
constexpr Vec MiddleOf(Point at) { return CornerOf(at) + Vec{0.5F, 0.5F}; }
constexpr Vec MiddleOf(const Rect& tiles) {
  return CornerOf({tiles.x, tiles.y}) + CornerOf({tiles.width, tiles.height}) * 0.5F;
}
constexpr Vec TurnedRight(Vec a) { return {-a.y, a.x}; }
inline float Length(Vec a) { return std::sqrt(a.x * a.x + a.y * a.y); }
inline Vec Heading(float radians) { return {std::cos(radians), std::sin(radians)}; }

// Evenly spread from 0 to 1, and the same for the same arguments.
constexpr float Scatter(int index, uint32_t salt) {
  uint32_t bits = (static_cast<uint32_t>(index) + salt * 0x9E3779B9U) * 0x85EBCA6BU;
  bits = (bits ^ bits >> 15U) * 0xC2B2AE35U;
  return static_cast<float>((bits ^ bits >> 13U) & 0xFFFFU) / 0x10000;
}

using Color = uint32_t;  // 0xRRGGBB, always opaque.

// `from`, moved `share` (0 to 256) of the way to `to`.
constexpr Color Mix(Color from, Color to, uint32_t share) {
  const auto mix = [&](Color channels) {
    return ((from & channels) * (256 - share) + (to & channels) * share) >> 8U & channels;
  };
  return mix(0xFF00FF) | mix(0x00FF00);
}

using Path = std::vector<Vec>;
using Paths = std::vector<Path>;

// Lines `width` wide with round ends or, where the width is 0, the area inside the paths. A hole
// winds against the path around it.
struct Shape {
  Paths paths;
  Color color = 0;
  float width = 0;
};
using Symbol = std::vector<Shape>;

inline Shape Disc(Vec center, float radius, Color color) { return {{{center}}, color, 2 * radius}; }

// One symbol, drawn at each of some places.
struct Mark {
  Symbol symbol;
  std::vector<Vec> places = {{0, 0}};
};

// One line of text.
struct Label {
  Vec at;            // The left end of the baseline, or its middle if `centered`.
  float height = 1;  // Of a capital.
  std::string text;  // UTF-8 with no control characters.
  Color color = 0;
  bool centered = false;
};

struct Layer {
  Paths clip;  // Where not empty, the marks show only inside it.
  std::vector<Mark> marks;
  std::vector<Label> labels;  // Over the marks.

  void Add(Shape shape) {
    marks.emplace_back();
    marks.back().symbol.push_back(std::move(shape));
  }
};

// Layers, from the bottom up, that share a coordinate system.
struct Panel {
  Vec origin;       // In pixels.
  float scale = 1;  // Pixels to the unit.
  std::vector<Layer> layers;
};

struct Drawing {
  int width = 0;  // In pixels.
  int height = 0;
  Color background = 0;
  std::string title;
  std::vector<Panel> panels;
};

}  // namespace undercroft::picture
