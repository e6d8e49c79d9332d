#include "core/model/sites.h"

namespace undercroft {

Socket Candidate::SocketAt(SiteId site) const {
  const bool first = site == sites[0];
  const Point at = first ? route.front() : route.back();
  const Point out = (first ? route[1] : route[route.size() - 2]) - at;
  if (out.x != 0) return {out.x > 0 ? Side::kEast : Side::kWest, at, width};
  return {out.y > 0 ? Side::kSouth : Side::kNorth, at, width};
}

void IndexCandidates(Sites& sites) {
  std::vector<int>& first = sites.first_candidate;
  first.assign(sites.sites.size() + 2, 0);
  for (const Candidate& candidate : sites.candidates) {
    for (const SiteId site : candidate.sites) ++first[site.index() + 2];
  }
  for (size_t i = 2; i < first.size(); ++i) first[i] += first[i - 1];
  sites.candidates_by_site.resize(2 * sites.candidates.size());
  for (const CandidateId id : sites.candidates.ids()) {
    for (const SiteId site : sites.candidates[id].sites) {
      sites.candidates_by_site[first[site.index() + 1]++] = id;
    }
  }
  first.pop_back();
}

}  // namespace undercroft
