#include "core/layout/clusters/cluster_sites.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/limits.h"
#include "core/base/status.h"
#include "core/layout/clusters/capacity.h"
#include "core/layout/clusters/chain.h"
#include "core/layout/clusters/enclosure.h"
#include "core/layout/clusters/gather.h"
#include "core/layout/clusters/grounds.h"
#include "core/layout/clusters/links.h"
#include "core/layout/clusters/open_path.h"
#include "core/layout/clusters/path_search.h"
#include "core/layout/clusters/plots.h"
#include "core/layout/clusters/rooms.h"
#include "core/layout/clusters/snapshots.h"
#include "core/layout/clusters/tree.h"
#include "core/layout/clusters/waters.h"
#include "core/layout/entry.h"
#include "core/layout/fit.h"
#include "core/layout/refusals.h"

namespace undercroft {
namespace {

// Layouts tried in one attempt. Each learns from the last, which a new attempt does not.
constexpr int kTries = 12;
constexpr int kTightReach = 6;  // Tiles. Lets a room take over part of an unused site beside it.
// Beside an open path, one site is spare for this many branch rooms: not every one can be used.
constexpr int kBranchRoomsPerSpareSite = 8;
// Where this percent of the rooms found a place, another roll may fit them all.
constexpr int kNearMissPercent = 85;
// One try at the sites. Where it fails, it adds the reason to `shortfalls`.
class LayoutTry {
 public:
  LayoutTry(const Recipe& recipe, const RoomCounts& counts, const NeedsByKind& needs,
            std::vector<ClusterDraft> drafts, Shortfalls& shortfalls, Random& random,
            WorkMeter& meter)
      : recipe_(recipe),
        counts_(counts),
        needs_(needs),
        shortfalls_(shortfalls),
        random_(random),
        meter_(meter),
        drafts_(std::move(drafts)),
        steps_(StepsThrough(drafts_)) {}

  // Decides the map's size and every box.
  bool PlaceRooms() {
    int rolled = 0;
    for (const ClusterDraft& draft : drafts_) rolled += Count(draft.rooms);
    if (!meter_.Spend(rolled)) return false;
    if (rolled < RoomsWanted()) return FallShort(shortfalls_.rooms);
    const Landscape& landscape = counts_.landscape;
    Rect entry;
    if (recipe_.path.entry_at) {
      const std::vector<Rect> boxes =
          EntryBoxes(recipe_, *drafts_[FirstOnPath(drafts_)].needs, landscape.outline);
      if (boxes.empty()) return FallShort(shortfalls_.entries);
      entry = boxes.front();
      if (!DedicateEntry(recipe_, entry, drafts_)) return FallShort(shortfalls_.rooms);
    }
    const bool planned = DedicatePlots(recipe_, counts_, shortfalls_, drafts_, random_);
    std::optional<Land> land =
        LayOutGrounds(recipe_.map, landscape, shortfalls_, drafts_, random_, meter_, entry);
    if (!land) return FallShort(shortfalls_.space);
    ReserveWaters(landscape, drafts_, *land, random_, meter_);
    if (!entry.empty()) land->barred.Set(entry.Grown(drafts_[FirstOnPath(drafts_)].spacing));
    if (planned) PlaceCorners(recipe_, drafts_, *land);
    int most = 0;
    for (const ClusterDraft& draft : drafts_) most += MostRoomsOn(draft) + Count(draft.outworks);
    if (most < RoomsWanted()) return FallShort(shortfalls_.space);
    const int halls = CountHalls();
    ScatterRooms(drafts_, shortfalls_.space > 0, *land, random_, meter_);
    if (meter_.cancelled()) return false;
    if (!TrimGrounds(drafts_)) return FallShort(shortfalls_.space);
    // That would close a figure up, and anything else has been fitted to where the clusters stand.
    if (landscape.features.empty() && landscape.chain == Chain::kWinding &&
        !land->barred.Any(land->map)) {
      GatherClusters(drafts_, land->frame, random_, meter_);
    }
    AddInlets(landscape, drafts_, *land, meter_);
    if (!Enclose(landscape, drafts_, *land, meter_)) return FallShort(shortfalls_.paths);
    if (meter_.cancelled()) return false;
    CloseMap(drafts_, *land);
    ListSites(*std::move(land));
    const int placed = sites_.sites.count();
    const auto lost_too_many = [&](const ClusterDraft& draft) {
      return KindsSetTheSize(counts_) && Count(draft.rooms) < draft.spec->rooms.min;
    };
    if (Count(halls_) == halls && placed >= RoomsWanted() &&
        std::ranges::none_of(drafts_, lost_too_many)) {
      return true;
    }
    if (100 * placed >= kNearMissPercent * RoomsWanted()) ++shortfalls_.near_misses;
    return FallShort(shortfalls_.space);
  }

  // Decides the candidates and the path.
  bool LinkRooms(std::vector<Snapshot>* snapshots) {
    const auto stepless = std::ranges::count(drafts_, 0, &ClusterDraft::steps);
    ClusterLinks links(recipe_, needs_, sites_, counts_.steps ? static_cast<int>(stepless) : 0,
                       shut_, random_, meter_);
    if (meter_.cancelled()) return false;
    if (steps_) {
      sites_.proposed_path =
          FindClusterPath(recipe_, *steps_, sites_, drafts_, halls_, random_, meter_);
    } else if (!FindOpenPath(recipe_, counts_, drafts_, LastHall(), links, sites_, shortfalls_,
                             meter_)) {
      return false;
    }
    if (sites_.proposed_path.empty() || OverfillsACluster()) return FallShort(shortfalls_.paths);
    std::vector<Snapshot> drawings;
    if (snapshots != nullptr) {
      drawings = DrawClusterSnapshots(drafts_, sites_, links.edges(),
                                      ClusterTree(sites_, LastHall(), meter_));
    }
    DropStrandedSites(sites_);
    if (sites_.sites.count() < RoomsWanted()) return FallShort(shortfalls_.rooms);
    if (counts_.branch_rooms) LevelWeights(sites_, random_);
    for (const SiteId site : sites_.proposed_path) {
      sites_.district_of_step.push_back(sites_.sites[site].district);
    }
    for (const SiteId site : sites_.sites.ids()) {
      const ClusterDraft& draft = drafts_[sites_.ClusterOf(site)];
      if (draft.spacing > kMaxDoorDepth) SaveForDoorRoom(site, *draft.needs, random_, sites_);
    }
    for (Snapshot& drawing : drawings) snapshots->push_back(std::move(drawing));
    return true;
  }

  Sites& sites() { return sites_; }

 private:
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
    const int path_rooms = std::max(Count(sites_.proposed_path), FewestSteps(counts_, drafts_) + 1);
    return std::max(least, path_rooms + branch_rooms + branch_rooms / kBranchRoomsPerSpareSite);
  }

  // The hall before the exit of an open path, if it has one.
  SiteId LastHall() const {
    return steps_ || halls_.empty() || halls_[0].step >= 0 ? SiteId() : halls_[0].site;
  }

  void ListSites(Land land) {
    sites_.width = land.map.width;
    sites_.height = land.map.height;
    sites_.beds = std::move(land.beds);
    shut_ = std::move(land.shut);
    sites_.path_is_longest = !counts_.steps && !recipe_.path.entry_at;
    for (const ClusterDraft& draft : drafts_) {
      const int spread = draft.tight() ? kTightReach : kReach;
      for (const ClusterRoom& room : draft.rooms) {
        const bool dedicated = room.plot != PlotUse::kOrdinary;
        const Rect reach =
            dedicated ? room.box : Intersection(room.box.Grown(spread), draft.ground.Grown(kReach));
        const SiteId site = sites_.sites.Add(
            {room.box, reach, room.box.center(), Count(sites_.clusters), room.made_for, dedicated});
        if (room.box == land.entry) sites_.sites[site].center = *recipe_.path.entry_at;
        if (room.hall) halls_.push_back({room.step, site});
      }
      sites_.clusters.push_back({draft.kind, draft.spec->margin, draft.spec->fog,
                                 KindsSetTheSize(counts_) ? draft.needed : kEndless});
    }
    std::ranges::sort(halls_, {}, &Hall::step);
    MarkPrefabSites(recipe_, counts_, sites_);
  }

  // Whether the path takes spare sites that give a cluster more rooms than its kind allows.
  bool OverfillsACluster() const {
    if (!KindsSetTheSize(counts_)) return false;
    std::vector<int> rooms(drafts_.size());
    return std::ranges::any_of(sites_.proposed_path, [&](SiteId site) {
      const int cluster = sites_.ClusterOf(site);
      return ++rooms[cluster] > drafts_[cluster].spec->rooms.max;
    });
  }

  const Recipe& recipe_;
  const RoomCounts& counts_;
  const NeedsByKind& needs_;
  Shortfalls& shortfalls_;
  Random& random_;
  WorkMeter& meter_;
  std::vector<ClusterDraft> drafts_;
  const std::optional<int> steps_;
  std::vector<Hall> halls_;
  std::vector<Rect> shut_;  // To corridors.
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

std::string WhatDoesNotFit(const Landscape& landscape) {
  const bool outlined = landscape.outline != nullptr;
  return absl::StrCat("the rooms of its clusters do not fit", outlined ? " inside map.outline" : "",
                      !outlined && landscape.chain != Chain::kWinding ? " in map.chain" : "",
                      landscape.features.empty() ? "" : " beside the features");
}

}  // namespace

absl::StatusOr<Sites> MakeClusterSites(const Recipe& recipe, const RoomCounts& counts,
                                       Random random, WorkMeter& meter,
                                       std::vector<Snapshot>* snapshots) {
  UC_RETURN_IF_ERROR(CheckCorridorsFit(recipe));
  const NeedsByKind needs = NeedsOfKinds(recipe, counts);
  Shortfalls shortfalls = {.set_map = recipe.map.width || recipe.map.height};
  for (int i = 0; i < kTries; ++i) {
    UC_ASSIGN_OR_RETURN(std::vector<ClusterDraft> drafts,
                        RollChain(recipe, counts, needs, shortfalls, random));
    shortfalls.to_follow.clear();
    LayoutTry layout(recipe, counts, needs, std::move(drafts), shortfalls, random, meter);
    const bool placed = layout.PlaceRooms();
    if (placed && !WithinLimits(layout.sites())) return TooLarge(layout.sites());
    const bool linked = placed && layout.LinkRooms(snapshots);
    if (meter.cancelled()) return absl::CancelledError("cancelled");
    if (linked) return std::move(layout.sites());
  }
  if (shortfalls.entries == kTries) return NoEntry(recipe, kEntryDoesNotFit);
  if (shortfalls.squeezes() == kTries) {
    if (recipe.path.entry_at) return NoEntry(recipe, WhatDoesNotFit(counts.landscape));
    const bool hopeless = shortfalls.near_misses == 0;
    return MapTooSmall(hopeless ? absl::StatusCode::kInvalidArgument : absl::StatusCode::kAborted,
                       recipe.map, WhatDoesNotFit(counts.landscape));
  }
  if (2 * shortfalls.reversals > kTries) {
    return absl::AbortedError("no path through the clusters kept within the rules on reversals");
  }
  return absl::AbortedError("no layout of the clusters had room for the path and its landmarks");
}

}  // namespace undercroft
