// Dungeons as Universal VTT files, for virtual tabletops.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "core/generate/generate.h"
#include "core/model/dungeon.h"

namespace undercroft::picture {

absl::StatusOr<std::string> WriteDd2vtt(const Dungeon& dungeon, int cell_pixels,
                                        Observer* observer);

}  // namespace undercroft::picture
