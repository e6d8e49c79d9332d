// A path whose length the recipe leaves open.
#pragma once

#include <vector>

#include "core/base/work_meter.h"
#include "core/layout/clusters/draft.h"
#include "core/layout/clusters/links.h"
#include "core/layout/sites.h"

namespace undercroft {

// Proposes the longest path of the spanning tree, through `last_hall` where that is valid, and
// grows the sites that are too small for their fixed roles. Where it fails, it adds the reason to
// `shortfalls`.
bool FindOpenPath(const Recipe& recipe, const RoomCounts& counts,
                  const std::vector<ClusterDraft>& drafts, SiteId last_hall, ClusterLinks& links,
                  Sites& sites, Shortfalls& shortfalls, WorkMeter& meter);

}  // namespace undercroft
