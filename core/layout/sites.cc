#include "core/layout/sites.h"

#include <bit>

#include "core/layout/corridor_tiles.h"

namespace undercroft {

bool Candidate::Takes(LinkTraits traits) const {
  if (bridge && (traits & (kSecretTrait | kOpenTrait)) != 0) return false;
  if (!wall) return true;
  const unsigned gates = traits & (kLockedTrait | kSecretTrait | kDropTrait);
  return (traits & (kCorridorTrait | kOpenTrait)) == 0 && std::popcount(gates) <= 1;
}

Socket Candidate::SocketAt(SiteId site) const {
  const bool first = site == sites[0];
  const Point at = first ? route.front() : route.back();
  if (wall) return {first ? *wall : Opposite(*wall), at, width};
  const Point out = (first ? route[1] : route[route.size() - 2]) - at;
  if (out.x != 0) return {out.x > 0 ? Side::kEast : Side::kWest, at, width};
  return {out.y > 0 ? Side::kSouth : Side::kNorth, at, width};
}

void IndexCandidates(Sites& sites) {
  sites.candidates_at = {sites.sites.size(), [&](auto add) {
                           for (const CandidateId id : sites.candidates.ids()) {
                             for (const SiteId site : sites.candidates[id].sites) add(site, id);
                           }
                         }};
}

BitGrid BedTiles(const Sites& sites) {
  BitGrid tiles(sites.width, sites.height);
  for (const Bed& bed : sites.beds) bed.AddTo(tiles);
  return tiles;
}

void MarkBridges(Sites& sites) {
  if (sites.beds.empty()) return;
  const BitGrid beds = BedTiles(sites);
  for (Candidate& candidate : sites.candidates) {
    if (!candidate.wall && !candidate.bridge) candidate.bridge = Touches(candidate, beds);
  }
}

void Reframe(const Rect& frame, Sites& sites) {
  const Point by = {-frame.x, -frame.y};
  const auto shifted = [by](const Rect& rect) {
    return Rect{rect.x + by.x, rect.y + by.y, rect.width, rect.height};
  };
  sites.width = frame.width;
  sites.height = frame.height;
  for (Site& site : sites.sites) {
    site.box = shifted(site.box);
    site.reach = shifted(Intersection(site.reach, frame.Grown(-1)));
    site.center = site.center + by;
  }
  for (Candidate& candidate : sites.candidates) {
    for (Point& at : candidate.route) at = at + by;
  }
  for (Bed& bed : sites.beds) bed.Shift(by);
}

const CorridorStyle& CorridorsBetween(const Recipe& recipe, const Sites& sites, SiteId a,
                                      SiteId b) {
  const ClusterKindId kind = sites.KindOf(sites.ClusterOf(a));
  const bool within = kind.valid() && sites.ClusterOf(a) == sites.ClusterOf(b);
  return within ? recipe.cluster_kinds[kind].corridors : recipe.corridors;
}

}  // namespace undercroft
