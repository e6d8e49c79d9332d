// The file formats of a drawing.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "core/formats/export/drawing.h"
#include "core/generate/generate.h"

namespace undercroft::picture {

// An indexed PNG. Fails with INVALID_ARGUMENT past kMaxPicturePixels, or CANCELLED.
absl::StatusOr<std::string> WritePng(const Drawing& drawing, Observer* observer = nullptr);

std::string WriteSvg(const Drawing& drawing);

}  // namespace undercroft::picture
