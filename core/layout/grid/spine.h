// The line that the path takes through ground of any shape.
#pragma once

#include <vector>

#include "core/base/work_meter.h"
#include "core/layout/grid/ground.h"

namespace undercroft {

// Makes the spine a line of open cells, each beside the last. It goes round what is not open, and
// where there is none yet it joins the ground's two farthest ends. The open cells must be one
// piece. Where the entry is set it starts from there, and keeps the longer part of its old course.
void JoinSpine(Ground& ground);

// Where the ground is too broad for districts `side` cells across to lie in one row along the
// spine, makes it wind to and fro.
void WindSpine(int side, Ground& ground, WorkMeter& meter);

// For each open cell, the place on the spine that is nearest to it.
std::vector<int> PlacesOnSpine(const Ground& ground);

}  // namespace undercroft
