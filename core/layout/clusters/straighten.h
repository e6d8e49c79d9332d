// Makes a path through the clusters double back no more often than the rules allow.
#pragma once

#include <vector>

#include "core/base/work_meter.h"
#include "core/layout/sites.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// Cuts corners off a path whose length is open, until it keeps every maximum on `reversals` as far
// as the sites alone can tell. It still crosses each cluster, and keeps its last two sites. Returns
// false if that cannot be done.
bool Straighten(const Recipe& recipe, const Sites& sites, std::vector<SiteId>& path,
                WorkMeter& meter);

}  // namespace undercroft
