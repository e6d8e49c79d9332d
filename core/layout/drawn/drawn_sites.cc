#include "core/layout/drawn/drawn_sites.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/base/limits.h"
#include "core/base/status.h"
#include "core/layout/drawn/brief.h"
#include "core/layout/drawn/drawing.h"
#include "core/layout/drawn/pin.h"
#include "core/layout/drawn/rebuild.h"
#include "core/layout/drawn/slant.h"
#include "core/layout/drawn/slide.h"
#include "core/layout/drawn/start.h"
#include "core/layout/entry.h"
#include "core/layout/fit.h"
#include "core/layout/needs.h"
#include "core/layout/refusals.h"

namespace undercroft {
namespace {

// Several starts get a few rounds each, and the cheapest goes on, as the heat falls to nothing.
constexpr int kStarts = 4;
constexpr int kStartSlides = 3;
constexpr int kStartRounds = 4;
constexpr int kRounds = 36;
constexpr int kHeat = 70 * kTileCost;
// A large or tangled graph gets fewer of each, within these steps of the WorkMeter.
constexpr int kStepsForStarts = 10'000'000;
constexpr int kStepsForRounds = 25'000'000;
// A slide costs more than its share in a large graph, which has one round more between slides for
// each of this many links.
constexpr int kLinksPerSkippedSlide = 200;

// A start that is this many times the largest map has no hope of shrinking to it.
constexpr int kHopelessTimes = 16;
// Of a set map, the most that rooms and their spacing can be expected to cover.
constexpr int kFillPercent = 75;
// Drawings of a small graph that are made before the attempt is given up. A large one gets fewer.
constexpr int kMostTries = 8;
constexpr int kRoomsInAllTries = 400;

constexpr int kFringe = 3;  // Rock round a map that is free to grow, for rooms to spread into.
// Tiles beyond the spacing that a room may spread, where it finds them free.
constexpr int kExtraReach = 2;

int64_t AreaOf(int width, int height) { return int64_t{width} * height; }

// The cheapest of the drawings that it is shown.
struct Best {
  Drawing drawing;
  int64_t cost = INT64_MAX;

  void Consider(const Brief& brief, const Drawing& other) {
    const int64_t other_cost = TotalCost(brief, other);
    if (other_cost >= cost) return;
    cost = other_cost;
    drawing = other;
  }
};

// Rounds are left out where they would take more than `steps` of the meter.
void Anneal(const Brief& brief, int rounds, int64_t steps, Drawing drawing, Best& best,
            Random& random, WorkMeter& meter) {
  const Rect hull = HullOf(brief, drawing);
  if (AreaOf(hull.width, hull.height) > AreaOf(kMaxTiles, kHopelessTimes)) rounds = 0;
  best.Consider(brief, drawing);
  const int slide_every = 2 + Count(brief.links) / kLinksPerSkippedSlide;
  const int64_t end = meter.steps() + steps;
  for (int round = 1, left = rounds; left > 0 && !meter.cancelled(); ++round) {
    left =
        static_cast<int>(std::clamp<int64_t>(rounds * (end - meter.steps()) / steps, 0, left - 1));
    Rebuild(brief, kHeat * left / kRounds, drawing, random, meter);
    if (left == 0 || round % slide_every == 0) Slide(brief, drawing, meter);
    best.Consider(brief, drawing);
  }
}

Drawing Draw(const Brief& brief, Random& random, WorkMeter& meter) {
  Best best;
  const int64_t end = meter.steps() + kStepsForStarts;
  for (int start = 0; start < kStarts && meter.steps() < end && !meter.cancelled(); ++start) {
    Drawing drawing = StartDrawing(brief, random, meter);
    for (int i = 0; i < kStartSlides; ++i) Slide(brief, drawing, meter);
    Anneal(brief, kStartRounds, kStepsForStarts / 2, std::move(drawing), best, random, meter);
  }
  if (!meter.cancelled())
    Anneal(brief, kRounds, kStepsForRounds, best.drawing, best, random, meter);
  return std::move(best.drawing);
}

// Each box with the spacing to its east and south.
int64_t AreaNeeded(const Brief& brief) {
  int64_t area = 0;
  for (const RoomBrief& room : brief.rooms) {
    area += AreaOf(room.size.width + brief.spacing, room.size.height + brief.spacing);
  }
  return area;
}

absl::Status TooLarge(absl::StatusCode code, const Recipe& recipe, const DrawnGraph& graph) {
  const std::string rooms = absl::StrCat("the flow's ", graph.rooms.size(), " rooms");
  if (recipe.map.width || recipe.map.height) {
    return MapTooSmall(code, recipe.map, absl::StrCat(rooms, " and their links do not fit"));
  }
  return {code, absl::StrCat(rooms, " and their links need a map of over ", kMaxTiles,
                             " tiles; draw fewer links, or ask for fewer or smaller rooms")};
}

// Whether even the least boxes cannot share the map.
bool CannotFit(const Recipe& recipe, const DrawnGraph& graph) {
  const int width = recipe.map.width.value_or(kMaxMapSide) - 2;
  const int height = recipe.map.height.value_or(kMaxMapSide) - 2;
  int64_t area = 0;
  for (const DrawnRoom& room : graph.rooms) {
    const RoleArchitecture& built = recipe.roles[room.role].architecture;
    BoxSize least = {built.width.min, built.height.min};
    for (const PrefabId id : built.prefabs) {
      for (const PrefabPose& pose : recipe.architecture.prefabs[id].poses) {
        if (built.only_prefabs()) least = Smaller(least, {pose.width, pose.height});
      }
    }
    if (!Holds({width, height}, least)) return true;
    area += AreaOf(least.width + kMaxDoorDepth, least.height + kMaxDoorDepth);
  }
  return area > AreaOf(width + kMaxDoorDepth, height + kMaxDoorDepth);
}

absl::Status CheckLinks(const Brief& brief, const DrawnGraph& graph, const Drawing& drawing) {
  const auto name = [&](int room) { return NameOf(*brief.recipe, graph.rooms[room]); };
  for (int link = 0; link < Count(brief.links); ++link) {
    const LinkBrief& spec = brief.links[link];
    if (spec.join != DrawnJoin::kDoor || MayBeDoor(drawing.routes[link])) continue;
    return absl::AbortedError(absl::StrCat(
        "the link between ", name(spec.rooms[0]), " and ", name(spec.rooms[1]),
        " must be a door, but no way was found to stand them side by side with all their other "
        "links; let some of those links be corridors, or allow the rooms more sizes"));
  }
  for (int room = 0; room < Count(brief.rooms); ++room) {
    if (MisfitCost(brief, drawing, room) < kFailureCost) continue;
    return absl::AbortedError(absl::StrCat("no way was found to build ", name(room), " with its ",
                                           brief.rooms[room].links.size(),
                                           " links; give its role a larger size or its prefabs "
                                           "more sockets, or lower corridors.width"));
  }
  return absl::OkStatus();
}

// Wherever two rooms stand side by side, and both can be built with all the doors that they have.
void OfferDoors(const Brief& brief, Sites& sites) {
  const auto fits = [&](int room) {
    std::vector<Socket> sockets;
    for (const int link : brief.rooms[room].links) {
      const Candidate& candidate = sites.candidates[CandidateId(link)];
      sockets.push_back(candidate.SocketAt(SiteId(room)));
      sockets.back().door = candidate.door;
    }
    return RoleFits(*brief.recipe, brief.rooms[room].role, sites.sites[SiteId(room)], sockets);
  };
  for (const DrawnJoin join : {DrawnJoin::kDoorIfPossible, DrawnJoin::kAny}) {
    for (const CandidateId id : sites.candidates.ids()) {
      const LinkBrief& link = brief.links[id.index()];
      Candidate& candidate = sites.candidates[id];
      if (link.join != join || !MayBeDoor(candidate.route)) continue;
      candidate.door = true;
      candidate.door = std::ranges::all_of(link.rooms, fits);
    }
  }
}

// The drawing stands in the middle of the map, unless it is pinned.
Sites SitesOf(const Brief& brief, BoxSize map, Drawing drawing, Random& random) {
  const Rect hull = HullOf(brief, drawing);
  const Point to_middle = {(map.width - hull.width) / 2 - hull.x,
                           (map.height - hull.height) / 2 - hull.y};
  Shift(brief.pinned_in != nullptr ? ToMap(brief, drawing) : to_middle, drawing);
  if (brief.recipe->corridors.mode == CorridorMode::kFlex) Slant(brief, drawing, random);
  Sites sites = {.width = map.width, .height = map.height};
  const Rect inside = Rect{0, 0, map.width, map.height}.Grown(-1);
  for (const Stand& stand : drawing.rooms) {
    Site& site = sites.sites.emplace_back(SiteOf(stand));
    site.reach = Intersection(site.box.Grown(brief.spacing + kExtraReach), inside);
  }
  if (brief.pinned_in != nullptr) sites.sites.front().center = *brief.recipe->path.entry_at;
  for (int link = 0; link < Count(brief.links); ++link) {
    sites.candidates.Add(CandidateOf(brief, drawing, link));
  }
  OfferDoors(brief, sites);
  IndexCandidates(sites);
  return sites;
}

}  // namespace

absl::StatusOr<Sites> MakeDrawnSites(const Recipe& recipe, const DrawnGraph& graph, Random& random,
                                     WorkMeter& meter, const Landscape& landscape) {
  if (CannotFit(recipe, graph)) return TooLarge(absl::StatusCode::kInvalidArgument, recipe, graph);
  absl::Status failure;
  int squeeze = 0;
  for (int tries = std::clamp(kRoomsInAllTries / Count(graph.rooms), 2, kMostTries); tries > 0;) {
    UC_ASSIGN_OR_RETURN(Brief brief, RollBrief(recipe, graph, squeeze, random));
    if (recipe.path.entry_at) brief.pinned_in = &landscape;
    const int64_t space =
        std::min<int64_t>(AreaOf(brief.space.width, brief.space.height), kMaxTiles);
    if (squeeze < kFullSqueeze && 100 * AreaNeeded(brief) > kFillPercent * space) {
      ++squeeze;
      continue;
    }
    --tries;
    Drawing drawing = Draw(brief, random, meter);
    if (meter.cancelled()) return absl::CancelledError("cancelled");
    const Rect hull = HullOf(brief, drawing);
    const BoxSize map = {
        recipe.map.width.value_or(std::min(hull.width + 2 * kFringe, kMaxMapSide)),
        recipe.map.height.value_or(std::min(hull.height + 2 * kFringe, kMaxMapSide))};
    const bool fits =
        Holds(brief.space, {hull.width, hull.height}) && AreaOf(map.width, map.height) <= kMaxTiles;
    if (!fits || (brief.pinned_in != nullptr && PinnedOverflow(brief, drawing) > 0)) {
      failure = fits ? NoEntry(recipe, kFlowDoesNotFit)
                     : TooLarge(absl::StatusCode::kAborted, recipe, graph);
      squeeze = tries == 1 ? kFullSqueeze : std::min(squeeze + 1 + squeeze / 2, kFullSqueeze);
      continue;
    }
    failure = CheckLinks(brief, graph, drawing);
    if (failure.ok()) return SitesOf(brief, map, std::move(drawing), random);
  }
  return failure;
}

}  // namespace undercroft
