// A path of a set number of steps through a chain of clusters.
#pragma once

#include <vector>

#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/layout/clusters/draft.h"
#include "core/layout/sites.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// A site that is kept for one step of the path.
struct Hall {
  int step = 0;
  SiteId site;
};

// A site for each step from 0 to `steps`, or none if the search gives up. The path crosses every
// cluster that has steps, in order and in about those steps; it meets each of `halls`, which are by
// rising step, at its step; each fixed role fits its site; none of its corridors touch; and it
// keeps the maximum of each `reversals` rule.
std::vector<SiteId> FindClusterPath(const Recipe& recipe, int steps, const Sites& sites,
                                    const std::vector<ClusterDraft>& drafts,
                                    const std::vector<Hall>& halls, Random& random,
                                    WorkMeter& meter);

}  // namespace undercroft
