// The candidates of the clusters layout: Delaunay edges that have a clear route.
#pragma once

#include <vector>

#include "absl/types/span.h"
#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/layout/clusters/delaunay.h"
#include "core/layout/clusters/draft.h"
#include "core/layout/link_router.h"
#include "core/layout/sites.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// Keeps the candidates of `sites`, whose sites are in the order of their clusters, routed and
// indexed. In each, sites[0] is the lower.
class ClusterLinks {
 public:
  // The first `outlying` clusters are off the path. No corridor crosses `shut`.
  ClusterLinks(const Recipe& recipe, const NeedsByKind& needs, Sites& sites, int outlying,
               absl::Span<const Rect> shut, Random& random, WorkMeter& meter);

  // The triangulation within each cluster, and then that of all sites where it joins two clusters,
  // and the edges from each dedicated site to those that face it.
  const std::vector<Edge>& edges() const { return edges_; }

  // Grows a site's box within `ground` until it holds `size`, and routes round it.
  // Returns false, changing nothing, if its neighbours leave no space.
  bool Enlarge(SiteId site, BoxSize size, const Rect& ground);

 private:
  void Offer(SiteId a, SiteId b);

  const Recipe& recipe_;
  const NeedsByKind& needs_;
  Sites& sites_;
  int outlying_;
  absl::Span<const Rect> shut_;
  Random& random_;
  WorkMeter& meter_;
  LinkRouter router_;
  std::vector<Edge> edges_;
};

// Removes the sites that no candidates join, within their own cluster, to the path or, in a
// cluster that is off it, to the first site.
void DropStrandedSites(Sites& sites);

// Makes every cluster's candidates about as heavy as the others'. Branches take the lightest, and
// would otherwise leave all the spare sites in the cluster whose rooms stand farthest apart.
void LevelWeights(Sites& sites, Random& random);

}  // namespace undercroft
