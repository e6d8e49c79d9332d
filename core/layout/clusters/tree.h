// The spanning tree of a chain of clusters, and the longest route through it.
#pragma once

#include <vector>

#include "core/layout/sites.h"

namespace undercroft {

// The minimum spanning tree within each cluster, and then between each cluster and the next. It
// takes no two corridors that touch, and leaves `left_out` alone where that is valid.
std::vector<CandidateId> ClusterTree(const Sites& sites, SiteId left_out);

// The tree's longest path from the first cluster to the last, or none if there is no such path.
// Where `finale` is valid, that hall of the last cluster is joined where it makes the path longest,
// and the path ends one room beyond it. The candidates must be indexed.
std::vector<SiteId> LongestRoute(const Sites& sites, SiteId finale);

}  // namespace undercroft
