// Drawings of the steps of the clusters layout.
#pragma once

#include <vector>

#include "core/layout/clusters/delaunay.h"
#include "core/layout/clusters/draft.h"
#include "core/layout/sites.h"
#include "core/model/snapshot.h"

namespace undercroft {

// "scatter", "relaxation", "triangulation" and "tree", for sites that have their path.
std::vector<Snapshot> DrawClusterSnapshots(const std::vector<ClusterDraft>& drafts,
                                           const Sites& sites,
                                           const std::vector<Edge>& triangulation,
                                           const std::vector<CandidateId>& tree_links);

}  // namespace undercroft
