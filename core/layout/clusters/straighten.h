// Cuts corners off a path through the clusters that doubles back too often, or has too many rooms.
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

// Cuts corners off such a path in each cluster where it has more rooms than the kind allows.
// Returns false if that cannot be done.
bool CutToKinds(const Recipe& recipe, const Sites& sites, std::vector<SiteId>& path,
                WorkMeter& meter);

}  // namespace undercroft
