// Turns a drawing into antialiased pixels.
#pragma once

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "core/base/work_meter.h"
#include "core/formats/export/drawing.h"

namespace undercroft::picture {

// Hands over each row from the top, until `take_row` returns false or the work is cancelled. It
// paints a band of rows at a time, so its memory does not grow with the picture.
void Rasterize(const Drawing& drawing, WorkMeter& meter,
               absl::FunctionRef<bool(absl::Span<const Color>)> take_row);

}  // namespace undercroft::picture
