// The tiles that a party knows.
#pragma once

#include "core/play/view.h"
#include "core/play/view_ids.h"

namespace undercroft {

// The seen rooms, their exits as far as sight goes, and the walls of both. No tile of another
// room is in it, and nothing in it depends on one.
ViewMap DrawKnownTiles(const Playable& playable, const Progress& progress, const ViewIds& ids);

}  // namespace undercroft
