// Where each cluster stands on the map.
#pragma once

#include <optional>
#include <vector>

#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/layout/clusters/draft.h"
#include "core/layout/clusters/land.h"
#include "core/layout/landscape.h"
#include "core/recipe/layout.h"

namespace undercroft {

// Whether the clusters share out the inside of an outline: the recipe's, or a large star's cross.
bool FillsAnOutline(const Landscape& landscape, int clusters);

// Gives each cluster a ground of its own, facing that of the next, within the outline or in the
// figure that `landscape` has. After `shortfalls` the grounds are larger, or quicker to cross.
// Returns nothing if `map` is too small. `entry` is the box of a set entry, which the first ground
// on the path then covers.
std::optional<Land> LayOutGrounds(const MapSpec& map, const Landscape& landscape,
                                  const Shortfalls& shortfalls, std::vector<ClusterDraft>& drafts,
                                  Random& random, WorkMeter& meter, const Rect& entry = {});

}  // namespace undercroft
