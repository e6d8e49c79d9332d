// Midpoint displacement: turns a plain route into a worn one.
#pragma once

#include "absl/container/inlined_vector.h"
#include "core/base/bit_grid.h"
#include "core/base/bounds.h"
#include "core/base/polyline.h"
#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/carve/canvas.h"
#include "core/recipe/layout.h"

namespace undercroft {

// What MostBends must read for one window.
struct BendLimit {
  int window = 0;
  Bounds bends;
};

// A corridor whose plain route is on the canvas.
struct DugCorridor {
  OwnerId owner = 0;
  int width = 1;
  const Outline* outline = nullptr;   // That it must keep inside, if any.
  const BitGrid* drawings = nullptr;  // The tiles of prefabs, walls and all, which stay as drawn.
  absl::InlinedVector<BendLimit, 2> limits;  // The plain route meets them.
};

// `plain` with a straight stub kept at each end. Between the stubs, `flex` goes direct where it
// can, and each round of noise halves every segment that is long enough and moves the new point
// sideways. What is new touches only rock and the corridor's own tiles.
Polyline Roughen(const Polyline& plain, const DugCorridor& corridor, const CorridorStyle& style,
                 const Canvas& canvas, Random& random, WorkMeter& meter);

// Chips the walls along `path`, which is on the canvas, more with each round of noise after the
// first. A chip touches only rock and the corridor, and is within `width` + 1/2 of the path.
void ChipWalls(const Polyline& path, const DugCorridor& corridor, int noise, Canvas& canvas,
               Random& random, WorkMeter& meter);

}  // namespace undercroft
