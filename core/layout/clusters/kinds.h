// How many clusters each kind has, and how many rooms each of those.
#pragma once

#include <vector>

#include "core/base/random.h"
#include "core/layout/clusters/draft.h"
#include "core/recipe/recipe.h"

namespace undercroft {

struct ClustersOfKind {
  ClusterKindId kind;
  const ClusterKind* spec;
  int fewest = 0;          // Clusters.
  std::vector<int> rooms;  // For each cluster.
};

// In the order in which the path crosses them. Kinds whose count is unset have one cluster, with
// `scale` times their rooms.
std::vector<ClustersOfKind> RollKinds(const Recipe& recipe, const Shortfalls& shortfalls, int scale,
                                      Random& random);

// Adds clusters of the kinds whose count is unset, up to about `target` rooms.
void RepeatKinds(std::vector<ClustersOfKind>& groups, int target, int most_clusters, int scale,
                 Random& random);

// Adds rooms and clusters, within each kind's ranges, until there are `target` rooms.
void FillKinds(std::vector<ClustersOfKind>& groups, int target, Random& random);

// Removes the clusters that need not exist and that `target` rooms can do without.
void LeaveOutClusters(std::vector<ClustersOfKind>& groups, int target, int most_clusters,
                      Random& random);

// A draft for each cluster of the groups, or one of `target` rooms if they have none.
std::vector<ClusterDraft> DraftsOf(const std::vector<ClustersOfKind>& groups, int target);

}  // namespace undercroft
