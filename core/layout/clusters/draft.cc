#include "core/layout/clusters/draft.h"

#include <algorithm>

#include "core/base/limits.h"
#include "core/layout/clusters/enclosure.h"
#include "core/layout/clusters/relaxation.h"
#include "core/layout/fit.h"
#include "core/recipe/fixed_roles.h"

namespace undercroft {
namespace {

// Percent of the rooms. An unused site is a hole in its cluster, and a triangulation gives a room
// more neighbours than a grid does, so fewer spare sites are needed.
constexpr int kSpareCut = 7;

// Until it is laid, a street has the size of an ordinary room. It will take this percent of that.
constexpr int kStreetAreaPercent = 240;

// On a set map, each try whose rooms did not fit gives up this percent of the stretch.
constexpr int kStretchLostPerTry = 12;
// It also gives up some of the large plots, and after this many such tries there are none.
constexpr int kSqueezesWithLargePlots = 7;

// A large room is up to a third larger than its role needs, so that it can be cut down in a jam.
ClusterRoom RollLargeRoom(const Recipe& recipe, RoleId role, BoxSize least, const Needs& needs,
                          Random& random) {
  const RoleArchitecture& built = recipe.roles[role].architecture;
  const auto side = [&](int needed, int most) {
    const bool exact = needs.only_doors() && built.only_prefabs();
    return random.Between(needed, std::clamp(exact ? 0 : most, needed, needed + needed / 3));
  };
  const int width = side(least.width, built.width.max);
  const int height = side(least.height, built.height.max);
  return {{0, 0, width, height}, least};
}

// Draws one of the large plots by their shares, or none. On a tight map they are the first to go.
const LargePlots* DrawLargePlots(const Needs& needs, int squeezes, Random& random) {
  if (needs.large.empty()) return nullptr;
  if (random.Below(kSqueezesWithLargePlots) < squeezes) return nullptr;
  int roll = random.Below(kWholeShare);
  for (const LargePlots& plots : needs.large) {
    roll -= plots.share;
    if (roll < 0) return &plots;
  }
  return nullptr;
}

// Sites for a cluster to be fairly sure of its kind's least rooms, as some are out of reach of the
// branches. Most are near the exit, where the path takes few side rooms.
int SitesForLeastRooms(const ClusterKind& kind, const MapSpec& map, const RoomCounts& counts,
                       bool last) {
  constexpr int kFewestWithSpare = 4;  // The path alone would overfill a smaller cluster.
  // In a cluster that a set side makes long, the path would take further spare sites too.
  const int rooms_per_spare = map.width || map.height ? 8 : 4;
  constexpr int kRetriesPerSpare = 3;
  const int rooms = kind.rooms.min;
  if (rooms < kFewestWithSpare) return rooms;
  return rooms + rooms / rooms_per_spare + (last ? 2 : 0) + counts.retries / kRetriesPerSpare;
}

// The fixed roles whose place is known before there is a path. With its length open, that is only a
// landmark just before the exit.
std::vector<FixedRole> KnownRoles(const Recipe& recipe, std::optional<int> steps) {
  if (steps) return FixedRoles(recipe, *steps);
  for (const Landmark& landmark : recipe.path.landmarks) {
    if (landmark.before_exit == 1) return {{-1, landmark.role}};
  }
  return {};
}

}  // namespace

Rect ClusterDraft::Extent() const {
  Rect extent = ground;
  for (const Rect& box : outworks) extent = Hull(extent, box);
  return extent;
}

int ClusterDraft::PaddedArea() const {
  int area = 0;
  for (const ClusterRoom& room : rooms) {
    if (room.plot == PlotUse::kGate) continue;
    const int percent = room.plot == PlotUse::kStreet ? kStreetAreaPercent : 100;
    area += AreaWithGap(room.box, spacing) * percent / 100;
  }
  return area;
}

int ClusterDraft::Pitch() const { return SquareRoot(PaddedArea() / Count(rooms)); }

int ClusterDraft::LongestSide() const {
  int longest = 0;
  for (const ClusterRoom& room : rooms) {
    longest = std::max({longest, room.box.width, room.box.height});
  }
  return longest;
}

int FirstOnPath(const std::vector<ClusterDraft>& drafts) {
  const auto first = std::ranges::find_if(drafts, [](const auto& one) { return one.steps > 0; });
  return first == drafts.end() ? 0 : static_cast<int>(first - drafts.begin());
}

std::optional<int> StepsThrough(const std::vector<ClusterDraft>& drafts) {
  const ClusterDraft& last = drafts.back();
  return last.steps > 0 ? std::optional(last.first_step + last.steps - 1) : std::nullopt;
}

NeedsByKind NeedsOfKinds(const Recipe& recipe, const RoomCounts& counts) {
  NeedsByKind needs;
  needs.reserve(recipe.cluster_kinds.size());
  for (const ClusterKind& kind : recipe.cluster_kinds) needs.Add(NeedsOf(recipe, counts, &kind));
  return needs;
}

bool KindsSetTheSize(const RoomCounts& counts) {
  return !counts.steps && !counts.branch_rooms && !counts.last_resort;
}

BoxSize LeastPlot(const Recipe& recipe, const ClusterKind& kind, const Needs& needs) {
  // The narrowest corridors between clusters and within this one both need a wall.
  const int doorway = std::max(recipe.corridors.width.min, kind.corridors.width.min) + 2;
  const BoxSize asked = Smaller({kind.room_size.min, kind.room_size.min}, needs.largest);
  return Larger(Larger(asked, needs.least), {doorway, doorway});
}

int SpacingIn(const Recipe& recipe, const ClusterKind& kind, const Needs& needs) {
  if (needs.only_doors()) return kMaxDoorDepth;
  return std::max(
      {kind.spacing.value_or(recipe.map.spacing), kLeastSiteGap, kind.corridors.width.min + 2});
}

int GutterRound(const Recipe& recipe, const ClusterKind& kind, const Needs& needs) {
  return std::max(
      {kind.margin + 2 * kReach, SpacingIn(recipe, kind, needs), recipe.corridors.width.min + 2});
}

void RollRooms(const Recipe& recipe, const RoomCounts& counts, const Shortfalls& shortfalls,
               int spare_percent, std::vector<ClusterDraft>& drafts, Random& random) {
  const std::vector<FixedRole> fixed = KnownRoles(recipe, StepsThrough(drafts));
  const int squeezes = shortfalls.squeezes();
  const int stretch_percent = std::max(0, counts.stretch_percent - 100) *
                              std::max(0, 100 - kStretchLostPerTry * squeezes) / 100;
  // Hundredths of a room, carried from cluster to cluster. Starting at half rounds to the nearest.
  int spare = 50;
  for (ClusterDraft& draft : drafts) {
    const ClusterKind& spec = *draft.spec;
    const Needs& needs = *draft.needs;
    const BoxSize least = LeastPlot(recipe, spec, needs);
    const BoxSize most =
        Larger(least, Smaller({spec.room_size.max, spec.room_size.max}, needs.largest));
    const int spacing = SpacingIn(recipe, spec, needs);
    const int stretch =
        needs.only_doors() ? 0 : ((least.width + most.width) / 2 + spacing) * stretch_percent / 100;
    draft.spacing = spacing + stretch;
    const int rings = RingsRound(draft.kind, counts.landscape);
    draft.gutter =
        std::max(GutterRound(recipe, spec, needs) + stretch, rings > 0 ? rings + 2 * kBank : 0);

    spare += draft.needed * std::max(0, spare_percent - (counts.steps ? kSpareCut : 0));
    int rooms = draft.needed + spare / 100;
    if (KindsSetTheSize(counts) && squeezes == 0) {
      rooms =
          std::max(rooms, SitesForLeastRooms(spec, recipe.map, counts, &draft == &drafts.back()));
    }
    spare %= 100;
    draft.rooms.reserve(rooms);
    for (const auto& [step, role] : fixed) {
      const bool here = step < 0
                            ? &draft == &drafts.back()
                            : step >= draft.first_step && step < draft.first_step + draft.steps;
      const BoxSize box = LandmarkBox(recipe, role, needs);
      if (!here || Holds(least, box)) continue;
      draft.rooms.push_back(RollLargeRoom(recipe, role, Larger(box, least), needs, random));
      draft.rooms.back().hall = true;
      draft.rooms.back().step = step;
    }
    while (Count(draft.rooms) < rooms) {
      if (const LargePlots* plots = DrawLargePlots(needs, squeezes, random)) {
        draft.rooms.push_back(
            RollLargeRoom(recipe, plots->role, Larger(plots->box, least), needs, random));
        draft.rooms.back().made_for = plots->role;
      } else {
        const int width = random.Between(least.width, most.width);
        const int height = random.Between(least.height, most.height);
        draft.rooms.push_back({{0, 0, width, height}, least});
      }
    }
  }
}

}  // namespace undercroft
