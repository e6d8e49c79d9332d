// The file formats of a drawing.
#pragma once

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "core/base/work_meter.h"
#include "core/formats/export/drawing.h"

namespace undercroft::picture {

// An indexed PNG. Fails with INVALID_ARGUMENT past kMaxPicturePixels.
absl::StatusOr<std::string> WritePng(const Drawing& drawing, WorkMeter& meter);

inline constexpr Color kTransparent = 0xFF000000;

// A PNG of these pixels, which may be kTransparent.
absl::StatusOr<std::string> WritePng(int width, int height, WorkMeter& meter,
                                     absl::FunctionRef<Color(Point)> pixel);

// SVGs that share an HTML page need an `id_prefix` each.
std::string WriteSvg(const Drawing& drawing, WorkMeter& meter, absl::string_view id_prefix = "c");

}  // namespace undercroft::picture
