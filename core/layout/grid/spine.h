// The line that the path takes through ground of any shape.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "core/base/work_meter.h"
#include "core/layout/grid/ground.h"

namespace undercroft {

// Makes the spine a line of open cells, each beside the last. It goes round what is not open, and
// where there is none yet it joins the ground's two farthest ends. The open cells must be one
// piece.
void JoinSpine(Ground& ground);

// Where the ground is too broad for districts `side` cells across to lie in one row along the
// spine, makes it wind to and fro.
void WindSpine(int side, Ground& ground, WorkMeter& meter);

// For each open cell, the place on the spine that is nearest to it.
std::vector<int> PlacesOnSpine(const Ground& ground);

// For each cell, whether rooms must stand there for the ground's shape to show: it is on the spine,
// on the way from there to a far end, or on a lake's shore.
std::vector<uint8_t> TellingCells(const Ground& ground);

// For each open cell, the steps to the nearest of `cells`. All are 0 where there are none.
std::vector<int> StepsFrom(absl::Span<const Point> cells, const Ground& ground);

}  // namespace undercroft
