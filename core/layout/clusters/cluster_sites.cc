#include "core/layout/clusters/cluster_sites.h"

#include <algorithm>
#include <optional>

#include "absl/strings/str_cat.h"
#include "core/base/limits.h"
#include "core/base/status.h"
#include "core/layout/clusters/chain.h"
#include "core/layout/clusters/gather.h"
#include "core/layout/clusters/grounds.h"
#include "core/layout/clusters/links.h"
#include "core/layout/clusters/path_search.h"
#include "core/layout/clusters/rooms.h"
#include "core/layout/clusters/snapshots.h"
#include "core/layout/clusters/tree.h"
#include "core/recipe/fixed_roles.h"

namespace undercroft {
namespace {

constexpr int kTries = 12;
constexpr int kTightReach = 6;  // Lets a room take over part of an unused site beside it.

// One try at the sites. Where it fails, it adds the reason to `shortfalls`.
class Layouter {
 public:
  Layouter(const Recipe& recipe, const RoomCounts& counts, std::vector<ClusterDraft> drafts,
           Shortfalls& shortfalls, Random& random)
      : recipe_(recipe),
        counts_(counts),
        shortfalls_(shortfalls),
        random_(random),
        drafts_(std::move(drafts)) {}

  // Decides the map's size and every box.
  bool PlaceRooms() {
    const std::optional<Rect> root = LayOutGrounds(recipe_.map, shortfalls_, drafts_, random_);
    if (!root) return Lack(shortfalls_.space);
    const int halls = CountHalls();
    SettleRooms(drafts_, random_);
    SettleClusters(drafts_, *root, random_);
    ListSites(CloseRootBox(recipe_.map, drafts_));
    return (Count(halls_) == halls && sites_.sites.count() >= RoomsWanted()) ||
           Lack(shortfalls_.space);
  }

  // Decides the candidates and the route.
  bool LinkRooms(std::vector<Snapshot>* snapshots) {
    const auto stepless = std::ranges::count(drafts_, 0, &ClusterDraft::steps);
    ClusterLinks links(recipe_, sites_, counts_.steps ? static_cast<int>(stepless) : 0, random_);
    if (!(counts_.steps ? FindSetRoute() : FindOpenRoute(links))) return false;
    std::vector<Snapshot> stages;
    if (snapshots != nullptr) stages = DrawClusterStages(drafts_, sites_, links.edges(), Finale());
    DropStrandedSites(sites_);
    if (sites_.sites.count() < RoomsWanted()) return Lack(shortfalls_.rooms);
    for (const SiteId site : sites_.route) {
      sites_.district_of_step.push_back(sites_.sites[site].district);
    }
    for (Snapshot& stage : stages) snapshots->push_back(std::move(stage));
    return true;
  }

  Sites& sites() { return sites_; }

 private:
  static bool Lack(int& shortfall) {
    ++shortfall;
    return false;
  }

  int CountHalls() const {
    int halls = 0;
    for (const ClusterDraft& draft : drafts_) {
      for (const ClusterRoom& room : draft.rooms) halls += room.hall ? 1 : 0;
    }
    return halls;
  }

  int RoomsWanted() const {
    const int branch_rooms = counts_.branch_rooms.value_or(0);
    if (counts_.steps) return *counts_.steps + 1 + branch_rooms;
    int least = 0;
    for (const ClusterDraft& draft : drafts_) least += draft.spec->rooms.min;
    const int path_rooms = std::max(Count(sites_.route), kFewestSteps + 1);
    return std::max(least, path_rooms + branch_rooms + branch_rooms / 8);
  }

  SiteId Finale() const { return counts_.steps || halls_.empty() ? SiteId() : halls_[0].site; }

  void ListSites(const Rect& map) {
    sites_.width = map.width;
    sites_.height = map.height;
    for (const ClusterDraft& draft : drafts_) {
      const int spread = draft.spec->packing == Packing::kTight ? kTightReach : kReach;
      for (const ClusterRoom& room : draft.rooms) {
        const Rect reach = Intersection(room.box.Grown(spread), draft.ground.Grown(kReach));
        const SiteId site =
            sites_.sites.Add({room.box, reach, room.box.center(), Count(sites_.clusters)});
        if (room.hall) halls_.push_back({room.step, site});
      }
      sites_.clusters.push_back({draft.kind, draft.spec->margin, draft.spec->fog});
    }
    std::ranges::sort(halls_, {}, &Hall::step);
  }

  bool FindSetRoute() {
    sites_.route = FindRoute(recipe_, *counts_.steps, sites_, drafts_, halls_, random_);
    return !sites_.route.empty() || Lack(shortfalls_.routes);
  }

  // The landmarks' places are known only once the route is. A site that is too small for its
  // landmark grows, which may change the tree, and so the route is found again.
  bool FindOpenRoute(ClusterLinks& links) {
    constexpr int kRounds = 4;
    for (int round = 0; round < kRounds; ++round) {
      sites_.route = LongestRoute(sites_, Finale());
      const int steps = Count(sites_.route) - 1;
      if (steps < 0) return Lack(shortfalls_.routes);
      if (steps < std::max(kFewestSteps, Count(recipe_.path.landmarks) + 1)) {
        return Lack(shortfalls_.rooms);
      }
      bool changed = false;
      for (const auto& [step, role] : FixedRoles(recipe_, steps)) {
        const Site& site = sites_.sites[sites_.route[step]];
        const int side = recipe_.roles[role].architecture.size.min;
        if (std::min(site.box.width, site.box.height) >= side) continue;
        if (!links.Enlarge(sites_.route[step], side, drafts_[site.district].ground)) {
          return Lack(shortfalls_.sizes);
        }
        changed = true;
      }
      if (!changed) return true;
    }
    return Lack(shortfalls_.sizes);
  }

  const Recipe& recipe_;
  const RoomCounts& counts_;
  Shortfalls& shortfalls_;
  Random& random_;
  std::vector<ClusterDraft> drafts_;
  std::vector<Hall> halls_;
  Sites sites_;
};

bool WithinLimits(const Sites& sites) {
  return std::max(sites.width, sites.height) <= kMaxMapSide &&
         int64_t{sites.width} * sites.height <= kMaxTiles;
}

absl::Status TooSmall(const MapSpec& map) {
  const auto side = [](std::optional<int> tiles) { return tiles ? absl::StrCat(*tiles) : "any"; };
  return absl::InvalidArgumentError(
      absl::StrCat("the map is too small: the rooms of its clusters do not fit in ",
                   side(map.width), " x ", side(map.height),
                   " tiles; raise map.width and map.height, or ask for fewer or smaller rooms"));
}

}  // namespace

absl::StatusOr<Sites> MakeClusterSites(const Recipe& recipe, const RoomCounts& counts,
                                       Random random, std::vector<Snapshot>* snapshots) {
  Shortfalls shortfalls;
  for (int i = 0; i < kTries; ++i) {
    UC_ASSIGN_OR_RETURN(std::vector<ClusterDraft> drafts,
                        RollChain(recipe, counts, shortfalls, random));
    Layouter layouter(recipe, counts, std::move(drafts), shortfalls, random);
    if (!layouter.PlaceRooms()) continue;
    Sites& sites = layouter.sites();
    if (!WithinLimits(sites)) {
      return absl::InvalidArgumentError(
          absl::StrCat("the map is too large: its clusters need ", sites.width, " x ", sites.height,
                       " tiles, and the limits are ", kMaxTiles, " tiles and ", kMaxMapSide,
                       " a side; ask for fewer or smaller rooms, or less spacing"));
    }
    sites.path_is_longest = !counts.steps;
    if (layouter.LinkRooms(snapshots)) return std::move(sites);
  }
  if (shortfalls.space == kTries && (recipe.map.width || recipe.map.height)) {
    return TooSmall(recipe.map);
  }
  return absl::AbortedError("no layout of the clusters had room for the path and its landmarks");
}

}  // namespace undercroft
