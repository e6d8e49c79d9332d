// Dungeons as Universal VTT files, for virtual tabletops.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "core/base/work_meter.h"
#include "core/formats/export/scenery.h"

namespace undercroft::picture {

absl::StatusOr<std::string> WriteDd2vtt(const Scenery& scenery, int cell_pixels, WorkMeter& meter);

}  // namespace undercroft::picture
