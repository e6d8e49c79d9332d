// What core/layout/sites.h promises of a layout, checked by brute force.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/base/disjoint_sets.h"
#include "core/layout/fit.h"
#include "core/layout/room_counts.h"
#include "core/layout/sites.h"
#include "core/recipe/fixed_roles.h"

namespace undercroft {

// Branch rooms are shared out evenly along the path.
inline RoomCounts CountsOf(int steps, int branch_rooms) {
  RoomCounts counts = {steps, branch_rooms, std::vector<int>(steps + 1)};
  for (int step = 0; step <= steps; ++step) {
    counts.branch_share[step] =
        branch_rooms * (step + 1) / (steps + 1) - branch_rooms * step / (steps + 1);
  }
  return counts;
}

inline std::string BoxFault(const Sites& sites) {
  const Rect inside = Rect{0, 0, sites.width, sites.height}.Grown(-1);
  for (const Site& site : sites.sites) {
    if (!inside.Contains(site.reach) || !site.reach.Contains(site.box)) return "a site is outside";
    if (!site.box.Grown(-1).Contains(site.center)) return "a centre is not within its box";
    for (const Site& other : sites.sites) {
      if (&other != &site && Gap(site.box, other.box) < 3) return "two boxes are too close";
    }
  }
  if (sites.clusters.empty()) return "";
  std::vector<Rect> hulls(sites.clusters.size());
  for (const Site& site : sites.sites) {
    Rect& hull = hulls[site.district];
    hull = hull.empty() ? site.reach : Hull(hull, site.reach);
  }
  for (int a = 0; a < Count(hulls); ++a) {
    if (hulls[a].empty()) return "a cluster is empty";
    for (int b = 0; b < Count(hulls); ++b) {
      if (a != b && Gap(hulls[a], hulls[b]) < sites.clusters[a].margin) return "a margin is broken";
    }
  }
  return "";
}

inline std::string CandidateFault(const Sites& sites, const Candidate& candidate) {
  std::vector<Rect> rects;
  ForEachCorridorRect(candidate.route, candidate.width, [&](const Rect& r) { rects.push_back(r); });
  for (const Rect& rect : rects) {
    if (!Rect{0, 0, sites.width, sites.height}.Grown(-1).Contains(rect)) return "on the border";
  }
  for (const SiteId id : sites.sites.ids()) {
    const Rect& box = sites.sites[id].box;
    Rect row;
    if (id == candidate.sites[0] || id == candidate.sites[1]) {
      const Socket socket = candidate.SocketAt(id);
      const Point out = Outward(socket.side);
      row = CutFlat(CutFlat(Brush(socket.at, socket.width), socket.at, out), socket.at, out * -1);
      const Rect within = {row.x - 2 * out.x, row.y - 2 * out.y, row.width, row.height};
      if (Gap(row, box) != 0 || !box.Grown(-1).Contains(within)) return "a socket is misplaced";
    }
    for (const Rect& rect : rects) {
      const Rect contact = Intersection(rect, box.Grown(1));
      if (!contact.empty() && !row.Contains(contact)) return "a corridor touches a box";
    }
  }
  return "";
}

inline std::string PathFault(const Recipe& recipe, const Sites& sites) {
  const int steps = Count(sites.proposed_path) - 1;
  if (Count(sites.district_of_step) != steps + 1) return "the path has no districts";
  for (int step = 0; step <= steps; ++step) {
    const SiteId site = sites.proposed_path[step];
    if (std::ranges::count(sites.proposed_path, site) > 1) return "the path crosses itself";
    if (sites.sites[site].district != sites.district_of_step[step]) return "a wrong district";
    if (step > 0 && std::ranges::none_of(sites.CandidatesAt(site), [&](CandidateId id) {
          return sites.candidates[id].Across(site) == sites.proposed_path[step - 1];
        })) {
      return "the path has a gap";
    }
  }
  if (!std::ranges::is_sorted(sites.district_of_step) ||
      sites.district_of_step.back() != Count(sites.clusters) - 1) {
    return "the path does not follow the chain";
  }
  for (const auto& [step, role] : FixedRoles(recipe, steps)) {
    if (!RoleFits(recipe, role, sites.sites[sites.proposed_path[step]], {})) {
      return absl::StrCat("no room for the ", recipe.roles[role].name);
    }
  }
  return "";
}

inline bool ClustersAreConnected(const Sites& sites) {
  DisjointSets joined(sites.sites.size());
  for (const Candidate& candidate : sites.candidates) {
    const auto [a, b] = candidate.sites;
    if (sites.sites[a].district == sites.sites[b].district) joined.Join(a.index(), b.index());
  }
  int pieces = 0;
  for (int site = 0; site < sites.sites.count(); ++site)
    pieces += joined.Find(site) == site ? 1 : 0;
  return pieces == Count(sites.clusters);
}

// The first broken promise; empty if there is none.
inline std::string SiteFault(const Recipe& recipe, const RoomCounts& counts, const Sites& sites) {
  if (sites.width != recipe.map.width.value_or(sites.width) ||
      sites.height != recipe.map.height.value_or(sites.height)) {
    return "the map is not the size that was set";
  }
  const int steps = Count(sites.proposed_path) - 1;
  if (counts.steps ? steps != *counts.steps : steps < 8) return "the path has the wrong length";
  if (sites.sites.count() < steps + 1 + counts.branch_rooms.value_or(0)) return "too few sites";
  if (!ClustersAreConnected(sites)) return "a cluster is in pieces";
  for (const Candidate& candidate : sites.candidates) {
    if (std::string fault = CandidateFault(sites, candidate); !fault.empty()) return fault;
  }
  return BoxFault(sites) + PathFault(recipe, sites);
}

}  // namespace undercroft
