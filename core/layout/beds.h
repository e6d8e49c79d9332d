// Ground that is not to be had: the beds of rivers, lakes, moats and walls, and how they are drawn.
#pragma once

#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "core/base/bit_grid.h"
#include "core/base/geometry.h"
#include "core/base/random.h"
#include "core/recipe/names.h"

namespace undercroft {

// The ground that a layout keeps for a feature, in tiles. Where it overlaps a room, the room wins.
struct Bed {
  FeatureId feature;
  std::vector<Rect> rects;  // They may overlap, and reach past the map.

  bool Touches(const Rect& rect) const;
  Rect Bounds() const;
  void Shift(Point by);
  void AddTo(BitGrid& tiles) const;
};

// These two work at any scale, in cells as well as tiles.

// A 4-connected line from `from` to `to`, which are both in `within`. It meanders up to `sway` off
// the straight way, and never doubles back.
std::vector<Point> DrawCourse(Point from, Point to, int sway, const Rect& within, Random& random);

// Up to `area` 4-connected points that are `allowed`, in a compact but lobed blob round `seed`.
std::vector<Point> DrawBlob(Point seed, int area, absl::FunctionRef<bool(Point)> allowed,
                            Random& random);

// A river through these tiles, of which there are two or more, with its corners rounded.
Bed RiverBed(FeatureId feature, absl::Span<const Point> through, int width, Random& random);
// A lobed lake that reaches each side of `within`.
Bed LakeBed(FeatureId feature, const Rect& within, Random& random);
// A moat or a wall just outside `round`.
Bed MoatBed(FeatureId feature, const Rect& round, int width);
Bed BedOf(FeatureId feature, const BitGrid& tiles);

}  // namespace undercroft
