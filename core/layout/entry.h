// What the layouts share where `path.entry_at` sets the entry's tile. Each starts its path there,
// on a site whose box holds the tile. That tile is the site's centre, except on screens.
#pragma once

#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "core/base/work_meter.h"
#include "core/layout/needs.h"
#include "core/layout/sites.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// Whether floor may be on all of `rect`: off the border of the set map, and inside the outline,
// which may be null.
bool TakesFloor(const MapSpec& map, const Outline* outline, const Rect& rect);

// Whether each tile on which a map of the same set size may have floor is inside one of this map's
// outlines. True where their sizes differ, since any tile can then lie under the stairs.
bool CoversFloorAbove(const MapSpec& map, const MapSpec& above, WorkMeter& meter);

// The boxes that the entry could have round its tile, those that have it nearest their middle
// first. They are smaller than usual only where they must be. Empty if the entry fits none.
std::vector<Rect> EntryBoxes(const Recipe& recipe, const Needs& needs, const Outline* outline);

// Invalid where the recipe sets no tile, or no box holds it.
SiteId EntrySite(const Recipe& recipe, const Sites& sites);

// ABORTED, since another attempt may have another outline or more luck.
absl::Status NoEntry(const Recipe& recipe, absl::string_view reason);
inline constexpr absl::string_view kEntryDoesNotFit =
    "the entry does not fit between that tile and the edge of the map or of its outline";
inline constexpr absl::string_view kFlowDoesNotFit =
    "no way was found to lay the flow out from there, within the map";

}  // namespace undercroft
