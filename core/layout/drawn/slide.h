// Draws a drawing together without changing what lies beside what.
#pragma once

#include "core/base/work_meter.h"
#include "core/layout/drawn/brief.h"
#include "core/layout/drawn/drawing.h"

namespace undercroft {

// Along each axis in turn, moves the boxes and the runs that lie across it to where the links and
// the map are shortest. A dog-leg whose two ends come into line is gone.
void Slide(const Brief& brief, Drawing& drawing, WorkMeter& meter);

}  // namespace undercroft
