// The first drawing of a brief.
#pragma once

#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/layout/drawn/brief.h"
#include "core/layout/drawn/drawing.h"

namespace undercroft {

// It always exists, and it is huge: each room has rows and columns to itself.
Drawing StartDrawing(const Brief& brief, Random& random, WorkMeter& meter);

}  // namespace undercroft
