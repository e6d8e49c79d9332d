// Dungeons as maps for the Tiled editor.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "core/formats/export/export.h"
#include "core/model/dungeon.h"

namespace undercroft::picture {

absl::StatusOr<Companion> DrawTileset(int cell_pixels);

absl::StatusOr<std::string> WriteTmj(const Dungeon& dungeon, int cell_pixels,
                                     bool separate_tileset);

}  // namespace undercroft::picture
