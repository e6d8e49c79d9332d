// Drawings of the stages of the clusters layout.
#pragma once

#include <vector>

#include "core/layout/clusters/delaunay.h"
#include "core/layout/clusters/draft.h"
#include "core/layout/sites.h"
#include "core/model/snapshot.h"

namespace undercroft {

// "scatter", "relaxation", "triangulation" and "tree", for sites that have their route.
std::vector<Snapshot> DrawClusterStages(const std::vector<ClusterDraft>& drafts, const Sites& sites,
                                        const std::vector<Edge>& triangulation, SiteId finale);

}  // namespace undercroft
