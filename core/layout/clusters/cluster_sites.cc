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

// Layouts tried in one attempt. Each learns from the last, which a new attempt does not.
constexpr int kTries = 12;
constexpr int kTightReach = 6;  // Tiles. Lets a room take over part of an unused site beside it.
// Times that an open path is found, since growing its landmarks' sites may never settle it.
constexpr int kGrowthRounds = 4;
// Beside an open path, one site is spare for this many branch rooms: not every one can be used.
constexpr int kBranchRoomsPerSpareSite = 8;

// One try at the sites. Where it fails, it adds the reason to `shortfalls`.
class LayoutTry {
 public:
  LayoutTry(const Recipe& recipe, const RoomCounts& counts, std::vector<ClusterDraft> drafts,
            Shortfalls& shortfalls, Random& random, WorkMeter& meter)
      : recipe_(recipe),
        counts_(counts),
        shortfalls_(shortfalls),
        random_(random),
        meter_(meter),
        drafts_(std::move(drafts)) {}

  // Decides the map's size and every box.
  bool PlaceRooms() {
    for (const ClusterDraft& draft : drafts_)
      meter_.Spend(Count(draft.rooms));  // For rolling them.
    const std::optional<Rect> bounds = LayOutGrounds(recipe_.map, shortfalls_, drafts_, random_);
    if (!bounds) return FallShort(shortfalls_.space);
    const int halls = CountHalls();
    ScatterRooms(drafts_, random_, meter_);
    if (meter_.cancelled()) return false;
    GatherClusters(drafts_, *bounds, random_, meter_);
    if (meter_.cancelled()) return false;
    ListSites(CloseMap(recipe_.map, drafts_));
    return (Count(halls_) == halls && sites_.sites.count() >= RoomsWanted()) ||
           FallShort(shortfalls_.space);
  }

  // Decides the candidates and the path.
  bool LinkRooms(std::vector<Snapshot>* snapshots) {
    const auto stepless = std::ranges::count(drafts_, 0, &ClusterDraft::steps);
    ClusterLinks links(recipe_, sites_, counts_.steps ? static_cast<int>(stepless) : 0, random_,
                       meter_);
    if (meter_.cancelled()) return false;
    if (!(counts_.steps ? FindSetPath() : FindOpenPath(links))) return false;
    std::vector<Snapshot> drawings;
    if (snapshots != nullptr) {
      drawings = DrawClusterSnapshots(drafts_, sites_, links.edges(),
                                      ClusterTree(sites_, LastHall(), meter_));
    }
    DropStrandedSites(sites_);
    if (sites_.sites.count() < RoomsWanted()) return FallShort(shortfalls_.rooms);
    for (const SiteId site : sites_.proposed_path) {
      sites_.district_of_step.push_back(sites_.sites[site].district);
    }
    for (Snapshot& drawing : drawings) snapshots->push_back(std::move(drawing));
    return true;
  }

  Sites& sites() { return sites_; }

 private:
  static bool FallShort(int& shortfall) {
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
    const int path_rooms = std::max(Count(sites_.proposed_path), kFewestSteps + 1);
    return std::max(least, path_rooms + branch_rooms + branch_rooms / kBranchRoomsPerSpareSite);
  }

  // The hall before the exit of an open path, if it has one.
  SiteId LastHall() const { return counts_.steps || halls_.empty() ? SiteId() : halls_[0].site; }

  void ListSites(const Rect& map) {
    sites_.width = map.width;
    sites_.height = map.height;
    sites_.path_is_longest = !counts_.steps;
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

  bool FindSetPath() {
    sites_.proposed_path =
        FindClusterPath(recipe_, *counts_.steps, sites_, drafts_, halls_, random_, meter_);
    return !sites_.proposed_path.empty() || FallShort(shortfalls_.paths);
  }

  // The landmarks' places are known only once the path is. A site that is too small for its
  // landmark grows, which may change the tree, and so the path is found again.
  bool FindOpenPath(ClusterLinks& links) {
    for (int round = 0; round < kGrowthRounds; ++round) {
      sites_.proposed_path = LongestTreePath(sites_, LastHall(), meter_);
      const int steps = Count(sites_.proposed_path) - 1;
      if (steps < 0) return FallShort(shortfalls_.paths);
      if (steps < std::max(kFewestSteps, Count(recipe_.path.landmarks) + 1)) {
        return FallShort(shortfalls_.rooms);
      }
      bool changed = false;
      for (const auto& [step, role] : FixedRoles(recipe_, steps)) {
        const Site& site = sites_.sites[sites_.proposed_path[step]];
        const int side = recipe_.roles[role].architecture.least_square();
        if (std::min(site.box.width, site.box.height) >= side) continue;
        if (!links.Enlarge(sites_.proposed_path[step], side, drafts_[site.district].ground)) {
          return FallShort(shortfalls_.sizes);
        }
        changed = true;
      }
      if (!changed) return true;
    }
    return FallShort(shortfalls_.sizes);
  }

  const Recipe& recipe_;
  const RoomCounts& counts_;
  Shortfalls& shortfalls_;
  Random& random_;
  WorkMeter& meter_;
  std::vector<ClusterDraft> drafts_;
  std::vector<Hall> halls_;
  Sites sites_;
};

bool WithinLimits(const Sites& sites) {
  return std::max(sites.width, sites.height) <= kMaxMapSide &&
         int64_t{sites.width} * sites.height <= kMaxTiles;
}

absl::Status TooLarge(const Sites& sites) {
  return absl::InvalidArgumentError(
      absl::StrCat("the map is too large: its clusters need ", sites.width, " x ", sites.height,
                   " tiles, and the limits are ", kMaxTiles, " tiles and ", kMaxMapSide,
                   " a side; ask for fewer or smaller rooms, or less spacing"));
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
                                       Random random, WorkMeter& meter,
                                       std::vector<Snapshot>* snapshots) {
  Shortfalls shortfalls;
  for (int i = 0; i < kTries; ++i) {
    UC_ASSIGN_OR_RETURN(std::vector<ClusterDraft> drafts,
                        RollChain(recipe, counts, shortfalls, random));
    LayoutTry layout(recipe, counts, std::move(drafts), shortfalls, random, meter);
    const bool placed = layout.PlaceRooms();
    if (placed && !WithinLimits(layout.sites())) return TooLarge(layout.sites());
    const bool linked = placed && layout.LinkRooms(snapshots);
    if (meter.cancelled()) return absl::CancelledError("cancelled");
    if (linked) return std::move(layout.sites());
  }
  if (shortfalls.space == kTries && (recipe.map.width || recipe.map.height)) {
    return TooSmall(recipe.map);
  }
  return absl::AbortedError("no layout of the clusters had room for the path and its landmarks");
}

}  // namespace undercroft
