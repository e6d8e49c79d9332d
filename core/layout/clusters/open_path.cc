#include "core/layout/clusters/open_path.h"

#include <algorithm>

#include "core/layout/clusters/chain.h"
#include "core/layout/clusters/straighten.h"
#include "core/layout/clusters/tree.h"
#include "core/layout/entry.h"
#include "core/recipe/fixed_roles.h"

namespace undercroft {
namespace {

// Times that an open path is found, since growing its landmarks' sites may never settle it.
constexpr int kGrowthRounds = 4;
// The last rooms of a path seldom take side rooms, so a cluster that has no others on the path
// would lose the rest of its sites.
constexpr int kApproachRooms = 5;

// The clusters again, without their rooms, each with the steps that the proposed path has in it.
std::vector<ClusterDraft> WithStepsOfPath(const RoomCounts& counts,
                                          const std::vector<ClusterDraft>& drafts,
                                          const Sites& sites) {
  std::vector<ClusterDraft> next;
  next.reserve(drafts.size());
  for (const ClusterDraft& draft : drafts) {
    const int needed = KindsSetTheSize(counts) ? draft.needed : Count(draft.rooms);
    next.push_back({.kind = draft.kind, .spec = draft.spec, .needed = needed});
  }
  for (int step = Count(sites.proposed_path) - 1; step >= 0; --step) {
    ClusterDraft& draft = next[sites.ClusterOf(sites.proposed_path[step])];
    draft.first_step = step;
    ++draft.steps;
  }
  return next;
}

}  // namespace

bool FindOpenPath(const Recipe& recipe, const RoomCounts& counts,
                  const std::vector<ClusterDraft>& drafts, SiteId last_hall, ClusterLinks& links,
                  Sites& sites, Shortfalls& shortfalls, WorkMeter& meter) {
  std::vector<SiteId>& path = sites.proposed_path;
  // The landmarks' places are known only once the path is. A site that grows for its landmark may
  // change the tree, and so the path is found again.
  bool blocked = false;
  for (int round = 0; round < kGrowthRounds && !blocked; ++round) {
    path = LongestTreePath(sites, last_hall, meter, EntrySite(recipe, sites));
    if (last_hall.valid()) {
      LengthenApproach(sites, std::min(kApproachRooms, drafts.back().spec->rooms.min), path);
    }
    if (path.empty() || (KindsSetTheSize(counts) && !CutToKinds(recipe, sites, path, meter))) {
      return FallShort(shortfalls.paths);
    }
    if (!Straighten(recipe, sites, path, meter)) {
      ++shortfalls.reversals;
      return FallShort(shortfalls.paths);
    }
    const int steps = Count(path) - 1;
    if (steps < FewestSteps(counts, drafts) || !LandmarksFit(recipe, steps)) {
      return FallShort(shortfalls.rooms);
    }
    bool changed = false;
    for (const auto& [step, role] : FixedRoles(recipe, steps)) {
      if (step == 0 && recipe.path.entry_at) continue;
      const Site& site = sites.sites[path[step]];
      const ClusterDraft& draft = drafts[site.district];
      const BoxSize size = LandmarkBox(recipe, role, *draft.needs);
      if (Holds({site.box.width, site.box.height}, size)) continue;
      changed = true;
      blocked = blocked || !links.Enlarge(path[step], size, draft.ground);
    }
    if (!changed) return true;
  }
  shortfalls.to_follow = WithStepsOfPath(counts, drafts, sites);
  return false;
}

}  // namespace undercroft
