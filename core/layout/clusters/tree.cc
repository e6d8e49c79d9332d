#include "core/layout/clusters/tree.h"

#include <algorithm>

#include "core/layout/clusters/link_router.h"
#include "core/layout/clusters/spanning_tree.h"

namespace undercroft {
namespace {

Edge EndsOf(const Candidate& candidate) {
  return {candidate.sites[0].index(), candidate.sites[1].index()};
}

// Whether the corridors of a route's last links can all be had together.
bool FitTogether(const Sites& sites, absl::Span<const CandidateId> links, TakenCorridors& taken) {
  if (links.empty()) return true;
  const Candidate& link = sites.candidates[links[0]];
  if (!taken.Take(link)) return false;
  const bool fit = FitTogether(sites, links.subspan(1), taken);
  taken.Release(link);
  return fit;
}

// The longest of the tree's paths from its root that can go on into `finale` and out again.
std::vector<int> EndBeyond(SiteId finale, const RootedTree& tree, const Sites& sites,
                           absl::Span<const CandidateId> links) {
  const int cluster = sites.sites[finale].district;
  std::vector<int> best;
  TakenCorridors taken(sites);
  for (const CandidateId in : sites.CandidatesAt(finale)) {
    const int before = sites.candidates[in].Across(finale).index();
    if (sites.sites[SiteId(before)].district < cluster - 1) continue;
    if (tree.depth[before] < 0 || tree.depth[before] + 3 <= Count(best)) continue;
    const std::vector<int> path = tree.PathFromRoot(before);
    const auto on_path = [&](SiteId site) {
      const int depth = tree.depth[site.index()];
      return depth >= 0 && depth < Count(path) && path[depth] == site.index();
    };
    std::vector<CandidateId> nearby = {CandidateId(), in};
    for (const CandidateId id : links) {
      const auto [a, b] = sites.candidates[id].sites;
      if (sites.sites[b].district == cluster && on_path(a) && on_path(b)) nearby.push_back(id);
    }
    for (const CandidateId out : sites.CandidatesAt(finale)) {
      const SiteId exit = sites.candidates[out].Across(finale);
      nearby[0] = out;
      if (sites.sites[exit].district == cluster && !on_path(exit) &&
          FitTogether(sites, nearby, taken)) {
        best = path;
        best.insert(best.end(), {finale.index(), exit.index()});
        break;
      }
    }
  }
  return best;
}

}  // namespace

std::vector<CandidateId> ClusterTree(const Sites& sites, SiteId left_out) {
  std::vector<WeightedEdge> edges;
  std::vector<CandidateId> ids;
  edges.reserve(sites.candidates.size());
  ids.reserve(sites.candidates.size());
  for (const CandidateId id : sites.candidates.ids()) {
    const Candidate& candidate = sites.candidates[id];
    const auto [a, b] = candidate.sites;
    const int apart = sites.sites[b].district - sites.sites[a].district;
    if (apart > 1 || a == left_out || b == left_out) continue;
    edges.push_back({EndsOf(candidate), candidate.weight + apart * kEndless});
    ids.push_back(id);
  }
  TakenCorridors taken(sites);
  std::vector<CandidateId> tree;
  tree.reserve(sites.sites.size());
  for (const int edge : SpanningTree(sites.sites.count(), edges,
                                     [&](int i) { return taken.Take(sites.candidates[ids[i]]); })) {
    tree.push_back(ids[edge]);
  }
  return tree;
}

std::vector<SiteId> LongestRoute(const Sites& sites, SiteId finale) {
  const std::vector<CandidateId> links = ClusterTree(sites, finale);
  std::vector<Edge> forest;
  forest.reserve(links.size());
  for (const CandidateId id : links) forest.push_back(EndsOf(sites.candidates[id]));
  const auto cluster_of = [&](int site) { return sites.sites[SiteId(site)].district; };
  const auto in_first = [&](int site) { return cluster_of(site) == 0; };
  const auto in_last = [&](int site) { return cluster_of(site) + 1 == Count(sites.clusters); };

  // The site that is farthest from any other is one end of a longest path.
  if (forest.empty()) return {};
  const int count = sites.sites.count();
  const int entry = RootAt(forest.back().b, count, forest).Deepest(in_first);
  if (entry < 0) return {};
  const RootedTree tree = RootAt(entry, count, forest);
  std::vector<int> path;
  if (finale.valid()) {
    path = EndBeyond(finale, tree, sites, links);
  } else if (const int exit = tree.Deepest(in_last); exit >= 0) {
    path = tree.PathFromRoot(exit);
  }
  if (!std::ranges::is_sorted(path, {}, cluster_of)) return {};
  return {path.begin(), path.end()};
}

}  // namespace undercroft
