// The file formats of a drawing.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "core/formats/export/drawing.h"

namespace undercroft::picture {

// An indexed PNG. Fails with INVALID_ARGUMENT past kMaxPicturePixels.
absl::StatusOr<std::string> WritePng(const Drawing& drawing);

std::string WriteSvg(const Drawing& drawing);

}  // namespace undercroft::picture
