#include "core/layout/clusters/snapshots.h"

namespace undercroft {

std::vector<Snapshot> DrawClusterSnapshots(const std::vector<ClusterDraft>& drafts,
                                           const Sites& sites,
                                           const std::vector<Edge>& triangulation,
                                           const std::vector<CandidateId>& tree_links) {
  const auto line = [&](SiteId a, SiteId b, const char* kind) {
    return Snapshot::Line{{sites.sites[a].center, sites.sites[b].center}, kind};
  };

  Snapshot scatter = {"scatter", sites.width, sites.height};
  Snapshot relaxation = {"relaxation", sites.width, sites.height};
  for (const ClusterDraft& draft : drafts) {
    for (const Rect& box : draft.scattered) scatter.boxes.push_back({box, "site"});
    relaxation.boxes.push_back({draft.ground.Grown(kReach), "cluster", draft.spec->name});
  }
  for (const Site& site : sites.sites) relaxation.boxes.push_back({site.box, "site"});

  Snapshot edges = relaxation;
  edges.name = "triangulation";
  for (const Edge edge : triangulation) {
    edges.lines.push_back(line(SiteId(edge.a), SiteId(edge.b), "candidate"));
  }

  Snapshot tree = relaxation;
  tree.name = "tree";
  for (const CandidateId id : tree_links) {
    const auto [a, b] = sites.candidates[id].sites;
    tree.lines.push_back(line(a, b, "tree"));
  }
  for (size_t step = 1; step < sites.proposed_path.size(); ++step) {
    tree.lines.push_back(line(sites.proposed_path[step - 1], sites.proposed_path[step], "path"));
  }
  return {std::move(scatter), std::move(relaxation), std::move(edges), std::move(tree)};
}

}  // namespace undercroft
