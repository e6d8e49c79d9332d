// Dungeons as Universal VTT files, for virtual tabletops.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "core/formats/export/scenery.h"
#include "core/generate/generate.h"

namespace undercroft::picture {

absl::StatusOr<std::string> WriteDd2vtt(const Scenery& scenery, int cell_pixels,
                                        Observer* observer);

}  // namespace undercroft::picture
