// The spanning tree of a chain of clusters, and the longest path through it.
#pragma once

#include <vector>

#include "core/base/work_meter.h"
#include "core/layout/sites.h"

namespace undercroft {

// The minimum spanning tree within each cluster, and then between each cluster and the next. It
// takes no two corridors that touch, and leaves `left_out` alone where that is valid.
std::vector<CandidateId> ClusterTree(const Sites& sites, SiteId left_out, WorkMeter& meter);

// The tree's longest path from the first cluster to the last, or none if there is no such path.
// Where `last_hall` is valid, that hall of the last cluster is joined where it makes the path
// longest, and the path ends one room beyond it. It begins at `start`, if that is valid. The
// candidates must be indexed.
std::vector<SiteId> LongestTreePath(const Sites& sites, SiteId last_hall, WorkMeter& meter,
                                    SiteId start = {});

// Lengthens a path that ends in a hall and an exit by detours through the unused sites of its last
// cluster, until it has `rooms` there or no detour is left.
void LengthenApproach(const Sites& sites, int rooms, std::vector<SiteId>& path);

}  // namespace undercroft
