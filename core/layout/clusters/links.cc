#include "core/layout/clusters/links.h"

#include <algorithm>
#include <optional>

#include "core/base/walk.h"
#include "core/layout/clusters/draft.h"
#include "core/layout/clusters/land.h"

namespace undercroft {
namespace {

// A link that skips a cluster of the chain can only be a loop, and nearly always would be a
// shortcut. So only the likeliest are offered.
constexpr int kFarthestLinkedCluster = 3;
constexpr int kLongestSkip = 14;  // Tiles between the boxes.

constexpr int kDeepestFrontage = 8;  // Tiles from a street or a yard to a box that opens on it.
constexpr int kLongestHighway = 32;  // Tiles between the streets of two clusters.

// Tiles by which a road may be longer than the shortest from its cluster to the next.
constexpr int kLongestDetour = 16;

// Rooms along a street all weigh the same, and ties would go to the earlier clusters.
constexpr int kWeightJitter = 8;

// For reserving space: a triangulation has about three edges a point, and some get two candidates.
constexpr int kEdgesPerSite = 3;
constexpr int kCandidatesPerHundredEdges = 125;

std::vector<Edge> Triangulate(const Sites& sites, WorkMeter& meter) {
  std::vector<Point> centers;
  centers.reserve(sites.sites.size());
  for (const Site& site : sites.sites) centers.push_back(site.center);
  const auto cluster_of = [&](int site) { return sites.sites[SiteId(site)].district; };

  std::vector<Edge> edges;
  edges.reserve(kEdgesPerSite * centers.size());
  for (int first = 0, end = 0; first < Count(centers); first = end) {
    while (end < Count(centers) && cluster_of(end) == cluster_of(first)) ++end;
    const auto own = absl::MakeSpan(centers).subspan(first, end - first);
    for (const Edge edge : DelaunayEdges(own, meter)) {
      edges.push_back({first + edge.a, first + edge.b});
    }
  }
  for (const Edge edge : DelaunayEdges(centers, meter)) {
    if (cluster_of(edge.a) != cluster_of(edge.b)) edges.push_back(edge);
  }
  return edges;
}

// Whether a link is worth trying that the centres alone may not suggest: to a street, a yard or a
// gate from a site that faces it, or from a street to one of the next cluster. One of the two
// is dedicated.
bool IsFrontage(const Recipe& recipe, const Sites& sites, const Site& a, const Site& b) {
  const int gap = Gap(a.box, b.box);
  if (a.district != b.district) {
    const auto is_street = [&](const Site& site) {
      return site.dedicated &&
             site.made_for == recipe.cluster_kinds[sites.KindOf(site.district)].street;
    };
    return b.district == a.district + 1 && gap <= kLongestHighway && is_street(a) && is_street(b);
  }
  const Rect shared = Intersection(a.box, b.box);
  const bool gate = a.made_for == recipe.entry || b.made_for == recipe.entry;
  return std::max(shared.width, shared.height) >= kLeastSiteGap &&
         (gate || gap <= kDeepestFrontage);
}

void AddFrontages(const Recipe& recipe, const Sites& sites, std::vector<Edge>& edges,
                  WorkMeter& meter) {
  if (std::ranges::none_of(sites.sites, &Site::dedicated)) return;
  const auto site = [&](int index) -> const Site& { return sites.sites[SiteId(index)]; };
  const auto wanted = [&](Edge edge) {
    const Site& a = site(edge.a);
    const Site& b = site(edge.b);
    return (a.dedicated || b.dedicated) && IsFrontage(recipe, sites, a, b);
  };
  std::erase_if(edges, wanted);
  for (int a = 0; a < sites.sites.count(); ++a) {
    int b = a + 1;
    for (; b < sites.sites.count() && site(b).district <= site(a).district + 1; ++b) {
      if (wanted({a, b})) edges.push_back({a, b});
    }
    if (!meter.Spend(b - a)) return;
  }
}

// The triangulation also spans the bays between clusters, where no one would build a road.
void DropLongRoads(const Sites& sites, std::vector<Edge>& edges) {
  const auto site = [&](int index) -> const Site& { return sites.sites[SiteId(index)]; };
  const auto is_road = [&](Edge edge) {
    return site(edge.a).district + 1 == site(edge.b).district;
  };
  const auto length = [&](Edge edge) { return Gap(site(edge.a).box, site(edge.b).box); };
  std::vector<int> shortest(sites.clusters.size(), kEndless);
  for (const Edge edge : edges) {
    int& own = shortest[site(edge.a).district];
    if (is_road(edge)) own = std::min(own, length(edge));
  }
  std::erase_if(edges, [&](Edge edge) {
    const int least = shortest[site(edge.a).district];
    return is_road(edge) && length(edge) > least + std::max(kLongestDetour, least);
  });
}

// Of the boxes on `ground` that hold the site's own and `size`, the one that is
// farthest from its nearest neighbour.
std::optional<Rect> RoomiestBox(const Sites& sites, const Site& site, BoxSize size,
                                const Rect& ground) {
  const int side = std::max(size.width, size.height);
  std::vector<Rect> neighbours;
  for (const Site& other : sites.sites) {
    if (&other != &site && Gap(other.box, site.box) < side + kLeastSiteGap) {
      neighbours.push_back(other.box);
    }
  }
  std::optional<Rect> best;
  int widest_gap = kLeastSiteGap - 1;
  Rect box = {0, 0, std::max(site.box.width, size.width), std::max(site.box.height, size.height)};
  for (box.y = site.box.bottom() - box.height; box.y <= site.box.y; ++box.y) {
    for (box.x = site.box.right() - box.width; box.x <= site.box.x; ++box.x) {
      int gap = kEndless;
      for (const Rect& other : neighbours) gap = std::min(gap, Gap(box, other));
      if (gap > widest_gap && ground.Contains(box)) {
        widest_gap = gap;
        best = box;
      }
    }
  }
  return best;
}

}  // namespace

ClusterLinks::ClusterLinks(const Recipe& recipe, const NeedsByKind& needs, Sites& sites,
                           int outlying, absl::Span<const Rect> shut, Random& random,
                           WorkMeter& meter)
    : recipe_(recipe),
      needs_(needs),
      sites_(sites),
      outlying_(outlying),
      shut_(shut),
      random_(random),
      meter_(meter),
      router_(sites, recipe.rules, shut),
      edges_(Triangulate(sites, meter)) {
  AddFrontages(recipe, sites, edges_, meter);
  DropLongRoads(sites, edges_);
  sites.candidates.reserve(edges_.size() * kCandidatesPerHundredEdges / 100);
  for (const Edge edge : edges_) {
    if (meter.cancelled()) return;
    Offer(SiteId(edge.a), SiteId(edge.b));
  }
  IndexCandidates(sites);
}

bool ClusterLinks::Enlarge(SiteId site, BoxSize size, const Rect& ground) {
  if (!meter_.Spend(sites_.candidates.count() + size.width * size.height)) return false;
  const std::optional<Rect> box = RoomiestBox(sites_, sites_.sites[site], size, ground);
  if (!box) return false;
  const auto crosses = [&](const Rect& rect) { return Gap(rect, *box) < 0; };
  const auto floods = [&](const Bed& bed) { return bed.Touches(box->Grown(kBank)); };
  if (std::ranges::any_of(shut_, crosses) || std::ranges::any_of(sites_.beds, floods)) return false;
  router_.Enlarge(site, *box);
  sites_.sites[site].reach = box->Grown(kReach);

  std::vector<std::array<SiteId, 2>> blocked;
  for (const Candidate& candidate : sites_.candidates) {
    bool touches = false;
    ForEachCorridorRect(candidate.route, candidate.width,
                        [&](const Rect& rect) { touches = touches || Gap(rect, *box) <= 0; });
    if (touches && std::ranges::count(blocked, candidate.sites) == 0) {
      blocked.push_back(candidate.sites);
    }
  }
  std::erase_if(sites_.candidates, [&](const Candidate& candidate) {
    return std::ranges::count(blocked, candidate.sites) > 0;
  });
  for (const auto& [a, b] : blocked) Offer(a, b);
  IndexCandidates(sites_);
  return true;
}

void ClusterLinks::Offer(SiteId a, SiteId b) {
  const int cluster = sites_.sites[a].district;
  const int apart = sites_.sites[b].district - cluster;
  const int gap = Gap(sites_.sites[a].box, sites_.sites[b].box);
  const bool unlikely = apart > kFarthestLinkedCluster || (apart > 1 && gap > kLongestSkip);
  if (unlikely && cluster >= outlying_) return;
  if (!meter_.Spend(gap)) return;
  const ClusterKindId kind = sites_.clusters[cluster].kind;
  router_.Offer(a, b, CorridorsBetween(recipe_, sites_, a, b), needs_[kind], random_);
}

void LevelWeights(Sites& sites, Random& random) {
  std::vector<int> usual(sites.clusters.size());  // Of the lightest candidate at a site.
  std::vector<int> counted(sites.clusters.size());
  for (const SiteId site : sites.sites.ids()) {
    int lightest = kEndless;
    for (const CandidateId id : sites.CandidatesAt(site)) {
      lightest = std::min(lightest, sites.candidates[id].weight);
    }
    if (lightest == kEndless) continue;
    usual[sites.ClusterOf(site)] += lightest;
    ++counted[sites.ClusterOf(site)];
  }
  for (int i = 0; i < Count(usual); ++i) usual[i] /= std::max(1, counted[i]);
  const int heaviest = std::ranges::max(usual);
  IdVector<SiteId, int> jitter;
  jitter.reserve(sites.sites.size());
  for (const Site& site : sites.sites) jitter.Add(site.dedicated ? 0 : random.Below(kWeightJitter));
  for (Candidate& candidate : sites.candidates) {
    const auto [a, b] = candidate.sites;
    candidate.weight += heaviest - std::min(usual[sites.ClusterOf(a)], usual[sites.ClusterOf(b)]) +
                        std::max(jitter[a], jitter[b]);
  }
}

void DropStrandedSites(Sites& sites) {
  Walk<SiteId> joined(sites.sites.size());
  for (const SiteId site : sites.proposed_path) joined.Reach(site);
  const int first_on_path = sites.sites[sites.proposed_path[0]].district;
  for (int i = 0, cluster = 0; cluster < first_on_path; ++i) {
    if (sites.sites[SiteId(i)].district != cluster) continue;
    joined.Reach(SiteId(i));
    ++cluster;
  }
  joined.Run([&](SiteId site) {
    for (const CandidateId id : sites.CandidatesAt(site)) {
      const SiteId next = sites.candidates[id].Across(site);
      if (sites.sites[next].district == sites.sites[site].district) joined.Reach(next);
    }
  });
  if (joined.reached().size() == sites.sites.size()) return;

  IdVector<SiteId, SiteId> renamed(sites.sites.size());
  IdVector<SiteId, Site> kept;
  for (const SiteId site : sites.sites.ids()) {
    if (joined.Reached(site)) renamed[site] = kept.Add(sites.sites[site]);
  }
  sites.sites = std::move(kept);
  for (SiteId& site : sites.proposed_path) site = renamed[site];
  for (Candidate& candidate : sites.candidates) {
    for (SiteId& site : candidate.sites) site = renamed[site];
  }
  std::erase_if(sites.candidates, [](const Candidate& candidate) {
    return !candidate.sites[0].valid() || !candidate.sites[1].valid();
  });
  IndexCandidates(sites);
}

}  // namespace undercroft
