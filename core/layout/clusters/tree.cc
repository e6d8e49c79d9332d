#include "core/layout/clusters/tree.h"

#include <algorithm>

#include "core/base/bounds.h"
#include "core/layout/clusters/spanning_tree.h"
#include "core/layout/reserved_corridors.h"

namespace undercroft {
namespace {

Edge EndsOf(const Candidate& candidate) {
  return {candidate.sites[0].index(), candidate.sites[1].index()};
}

// Whether the corridors of these links can all be had together. `scratch` is empty, and is left so.
bool FitTogether(absl::Span<const CandidateId> links, ReservedCorridors& scratch) {
  const bool fit = std::ranges::all_of(links, [&](CandidateId id) { return scratch.TryTake(id); });
  scratch.UndoTo(0);
  return fit;
}

// The longest of the tree's paths from its root that can go on into `last_hall` and out again.
std::vector<int> EndBeyond(SiteId last_hall, const RootedTree& tree, const Sites& sites,
                           absl::Span<const CandidateId> links, WorkMeter& meter) {
  const int cluster = sites.sites[last_hall].district;
  std::vector<int> best;
  ReservedCorridors scratch(sites);
  for (const CandidateId in : sites.CandidatesAt(last_hall)) {
    const int before = sites.candidates[in].Across(last_hall).index();
    if (sites.sites[SiteId(before)].district < cluster - 1) continue;
    const int rooms = tree.depth[before] + 3;  // With the root, the hall and the exit.
    if (tree.depth[before] < 0 || rooms <= Count(best)) continue;
    if (!meter.Spend(Count(links))) return {};
    const std::vector<int> path = tree.PathFromRoot(before);
    const auto on_path = [&](SiteId site) {
      const int depth = tree.depth[site.index()];
      return depth >= 0 && depth < Count(path) && path[depth] == site.index();
    };
    // The link out, the link in, and the links of the path that end in this cluster.
    std::vector<CandidateId> nearby = {CandidateId(), in};
    for (const CandidateId id : links) {
      const auto [a, b] = sites.candidates[id].sites;
      if (sites.sites[b].district == cluster && on_path(a) && on_path(b)) nearby.push_back(id);
    }
    for (const CandidateId out : sites.CandidatesAt(last_hall)) {
      const SiteId exit = sites.candidates[out].Across(last_hall);
      if (!meter.Spend(Count(nearby))) return {};
      nearby[0] = out;
      if (sites.sites[exit].district == cluster && !on_path(exit) && FitTogether(nearby, scratch)) {
        best = path;
        best.insert(best.end(), {last_hall.index(), exit.index()});
        break;
      }
    }
  }
  return best;
}

// A site of the cluster of path[step], off the path, by which that step can be reached from the one
// before. Invalid if there is none.
SiteId DetourTo(int step, const std::vector<SiteId>& path, const Sites& sites,
                ReservedCorridors& scratch) {
  for (const CandidateId out : sites.CandidatesAt(path[step])) {
    const SiteId by = sites.candidates[out].Across(path[step]);
    if (sites.ClusterOf(by) != sites.ClusterOf(path[step]) || std::ranges::count(path, by) > 0) {
      continue;
    }
    for (const CandidateId in : sites.CandidatesAt(by)) {
      if (sites.candidates[in].Across(by) == path[step - 1] && FitTogether({in, out}, scratch)) {
        return by;
      }
    }
  }
  return {};
}

}  // namespace

std::vector<CandidateId> ClusterTree(const Sites& sites, SiteId left_out, WorkMeter& meter) {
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
  ReservedCorridors reserved(sites);
  std::vector<CandidateId> tree;
  tree.reserve(sites.sites.size());
  const auto take = [&](int edge) {
    if (meter.cancelled()) return false;
    // A candidate's weight grows with its length, as the work of reserving it does.
    return meter.Spend(sites.candidates[ids[edge]].weight) && reserved.TryTake(ids[edge]);
  };
  for (const int edge : SpanningTree(sites.sites.count(), edges, take)) tree.push_back(ids[edge]);
  return tree;
}

std::vector<SiteId> LongestTreePath(const Sites& sites, SiteId last_hall, WorkMeter& meter,
                                    SiteId start) {
  const std::vector<CandidateId> links = ClusterTree(sites, last_hall, meter);
  std::vector<Edge> forest;
  forest.reserve(links.size());
  for (const CandidateId id : links) forest.push_back(EndsOf(sites.candidates[id]));
  const auto cluster_of = [&](int site) { return sites.sites[SiteId(site)].district; };
  const auto in_first = [&](int site) { return cluster_of(site) == 0; };
  const auto in_last = [&](int site) { return cluster_of(site) + 1 == Count(sites.clusters); };
  if (forest.empty() || meter.cancelled()) return {};

  // The site that is farthest from any other is one end of a longest path.
  const int count = sites.sites.count();
  const int entry =
      start.valid() ? start.index() : RootAt(forest.back().b, count, forest).Deepest(in_first);
  if (entry < 0) return {};
  const RootedTree tree = RootAt(entry, count, forest);
  std::vector<int> path;
  if (last_hall.valid()) {
    path = EndBeyond(last_hall, tree, sites, links, meter);
  } else if (const int exit = tree.Deepest(in_last); exit >= 0) {
    path = tree.PathFromRoot(exit);
  }
  if (!std::ranges::is_sorted(path, {}, cluster_of)) return {};
  return {path.begin(), path.end()};
}

void LengthenApproach(const Sites& sites, int rooms, std::vector<SiteId>& path) {
  const auto in_last = [&](SiteId site) {
    return sites.ClusterOf(site) + 1 == sites.cluster_count();
  };
  int lacking = rooms - static_cast<int>(std::ranges::count_if(path, in_last));
  if (lacking <= 0) return;
  ReservedCorridors scratch(sites);
  for (int step = Count(path) - 2; step > 0 && in_last(path[step]) && lacking > 0;) {
    const SiteId by = DetourTo(step, path, sites, scratch);
    if (by.valid()) {
      path.insert(path.begin() + step++, by);
      --lacking;
    } else {
      --step;
    }
  }
}

}  // namespace undercroft
