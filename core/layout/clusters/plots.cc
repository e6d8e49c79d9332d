#include "core/layout/clusters/plots.h"

#include <algorithm>

#include "core/base/limits.h"
#include "core/layout/clusters/enclosure.h"
#include "core/layout/clusters/grounds.h"
#include "core/layout/needs.h"
#include "core/rules/measure.h"
#include "core/rules/selectors.h"

namespace undercroft {
namespace {

// The plots give way after this many failed attempts, or tries that found no path.
constexpr int kRetriesWithPlots = 2;
constexpr int kMissesWithPlots = 6;
constexpr int kMissesWithGate = 2;  // The first cluster may be nowhere near the wall.

constexpr int kRoomsPerStreet = 5;
constexpr int kFewestRoomsWithPlots = 4;  // In a cluster.
constexpr int kBranchRoomsPerCorner = 2;  // The path seldom goes through one.
constexpr int kFewestStepsWithGate = 2;   // In the first cluster.
constexpr int kLargestYard = 25;          // Tiles. Too few rooms would stand round a larger one.
constexpr int kCornerSide = 9;            // Tiles: the least that looks round, with its doors.
constexpr int kCornersApart = 24;         // Tiles between the rooms on two corners.
constexpr int kJut = 6;  // Tiles by which a corner stands out from its neighbours, to count as one.

// The last room that is nothing else yet; null if there is none.
ClusterRoom* SpareRoom(ClusterDraft& draft) {
  for (auto room = draft.rooms.rbegin(); room != draft.rooms.rend(); ++room) {
    if (!room->hall && !room->made_for.valid()) return &*room;
  }
  return nullptr;
}

// As near to `wished` as the role allows, with space for any doorway.
BoxSize SizeFor(const Recipe& recipe, RoleId role, BoxSize wished, const ClusterDraft& draft) {
  const RoleArchitecture& built = recipe.roles[role].architecture;
  const int doorway = draft.spec->corridors.width.min + 2;
  const BoxSize least = Larger(LeastBox(recipe, role, *draft.needs), {doorway, doorway});
  return built.only_prefabs() ? least
                              : Larger(least, Smaller(wished, {built.width.max, built.height.max}));
}

void Dedicate(const Recipe& recipe, PlotUse plot, RoleId role, ClusterRoom& room) {
  room.plot = plot;
  room.made_for = role;
  room.built = &recipe.roles[role].architecture;
}

void DedicateYard(const Recipe& recipe, ClusterDraft& draft, Random& random) {
  ClusterRoom* room = SpareRoom(draft);
  if (room == nullptr) return;
  const int side = std::min(2 * draft.Pitch(), kLargestYard);
  const BoxSize most = SizeFor(recipe, draft.spec->yard, {side, side}, draft);
  room->least = SizeFor(recipe, draft.spec->yard, {2 * most.width / 3, 2 * most.height / 3}, draft);
  room->box = {0, 0, most.width, most.height};
  if (random.Chance(50)) {
    room->box.width = random.Between(room->least.width, most.width);
  } else {
    room->box.height = random.Between(room->least.height, most.height);
  }
  Dedicate(recipe, PlotUse::kYard, draft.spec->yard, *room);
}

// Whether a rule wants more links or neighbours for the entry than a gatehouse has.
bool WantsCompany(const Recipe& recipe, int steps) {
  return std::ranges::any_of(recipe.rules, [&](const Rule& rule) {
    const bool more = (Limits(rule, Amount::kExits) && rule.bounds.min > 1) ||
                      (Limits(rule, Amount::kNeighbours) && rule.bounds.min > 0);
    return more && StepsSurelySelected(recipe, steps, rule.rooms)[0];
  });
}

void DedicateGate(const Recipe& recipe, std::vector<ClusterDraft>& drafts) {
  const auto first = std::ranges::find_if(drafts, [](const auto& one) { return one.steps > 0; });
  if (first == drafts.end() || first->steps < kFewestStepsWithGate) return;
  if (WantsCompany(recipe, StepsThrough(drafts).value_or(0))) return;
  ClusterRoom* room = &first->rooms.front();
  if (!room->hall || room->step != 0) room = SpareRoom(*first);
  if (room == nullptr) return;
  room->hall = true;
  room->box = {0, 0, room->least.width, room->least.height};
  Dedicate(recipe, PlotUse::kGate, recipe.entry, *room);
}

// Whether any of the other pieces lies beyond the corner, once that is drawn in by `tiles`.
bool HasBeyond(const OuterCorner& corner, int tiles, const std::vector<Rect>& pieces) {
  const Point from = corner.at - corner.out * (tiles - 1);
  const Rect beyond = Rect::Spanning(from, from + corner.out * kMaxMapSide);
  return std::ranges::any_of(pieces, [&](const Rect& other) {
    return &other != &pieces[corner.piece] && Gap(other, beyond) < 0;
  });
}

}  // namespace

bool DedicatePlots(const Recipe& recipe, const RoomCounts& counts, const Shortfalls& shortfalls,
                   std::vector<ClusterDraft>& drafts, Random& random) {
  if (counts.retries >= kRetriesWithPlots || shortfalls.paths >= kMissesWithPlots ||
      shortfalls.squeezes() > 0) {
    return false;
  }
  const Landscape& landscape = counts.landscape;
  if (RingsRoundAll(landscape) > 0 && shortfalls.paths < kMissesWithGate && !shortfalls.set_map &&
      !FillsAnOutline(landscape, Count(drafts))) {
    DedicateGate(recipe, drafts);
  }
  for (ClusterDraft& draft : drafts) {
    const int rooms = Count(draft.rooms);
    if (rooms < kFewestRoomsWithPlots || draft.needs->only_doors()) continue;
    if (draft.spec->yard.valid()) DedicateYard(recipe, draft, random);
    if (!draft.spec->street.valid()) continue;
    // Spread over the list, so that each block of a large cluster gets its share.
    for (int i = rooms - 1; i >= kRoomsPerStreet / 2; i -= kRoomsPerStreet) {
      ClusterRoom& room = draft.rooms[i];
      ClusterRoom* spare = room.hall || room.made_for.valid() ? SpareRoom(draft) : &room;
      if (spare != nullptr) Dedicate(recipe, PlotUse::kStreet, draft.spec->street, *spare);
    }
  }
  return true;
}

bool DedicateEntry(const Recipe& recipe, const Rect& box, std::vector<ClusterDraft>& drafts) {
  ClusterDraft& first = drafts[FirstOnPath(drafts)];
  ClusterRoom* room = &first.rooms.front();
  if (!room->hall || room->step != 0) room = SpareRoom(first);
  if (room == nullptr) return false;
  *room = {.box = box, .least = {box.width, box.height}, .hall = true};
  Dedicate(recipe, PlotUse::kGate, recipe.entry, *room);
  first.outworks.push_back(box);
  return true;
}

std::vector<OuterCorner> OuterCorners(const std::vector<Rect>& pieces) {
  std::vector<OuterCorner> corners;
  for (int i = 0; i < Count(pieces); ++i) {
    const Rect& piece = pieces[i];
    for (const Point out : {Point{-1, -1}, Point{1, -1}, Point{1, 1}, Point{-1, 1}}) {
      const Point at = {out.x < 0 ? piece.x : piece.right() - 1,
                        out.y < 0 ? piece.y : piece.bottom() - 1};
      if (!HasBeyond({i, at, out}, 0, pieces)) corners.push_back({i, at, out});
    }
  }
  std::ranges::stable_partition(
      corners, [&](const OuterCorner& corner) { return !HasBeyond(corner, kJut, pieces); });
  return corners;
}

void PlaceCorners(const Recipe& recipe, std::vector<ClusterDraft>& drafts, Land& land) {
  std::vector<Rect> grounds;
  std::vector<int> left;  // Corner rooms that each may still have.
  for (const ClusterDraft& draft : drafts) {
    const int branch_rooms = draft.steps > 0 ? draft.needed - draft.steps : draft.needed / 2;
    grounds.push_back(draft.ground);
    left.push_back(draft.spec->corners.valid() ? branch_rooms / kBranchRoomsPerCorner : 0);
  }
  if (std::ranges::max(left) == 0) return;
  std::vector<Point> taken;
  for (const auto& [piece, at, out] : OuterCorners(grounds)) {
    ClusterDraft& draft = drafts[piece];
    // Large plots give up their share too, or their roles would be the commoner for the corners.
    const auto room = std::find_if(draft.rooms.rbegin(), draft.rooms.rend(), [](const auto& one) {
      return !one.hall && one.plot == PlotUse::kOrdinary;
    });
    const auto near = [corner = at](Point other) {
      return Chebyshev(corner, other) < kCornersApart;
    };
    if (left[piece] == 0 || room == draft.rooms.rend() || std::ranges::any_of(taken, near))
      continue;
    const auto [width, height] =
        SizeFor(recipe, draft.spec->corners, {kCornerSide, kCornerSide}, draft);
    // Enough of it stays on the ground for a doorway.
    const int inside = draft.spec->corridors.width.min + 3;
    const Point jut = {out.x * std::max(0, width - inside), out.y * std::max(0, height - inside)};
    const Rect flush = Rect::Spanning(at, at - Point{out.x * (width - 1), out.y * (height - 1)});
    for (const Point by : {jut, Point{jut.x, 0}, Point{0, jut.y}, Point{}}) {
      const Rect box = Moved(flush, by);
      if (!draft.ground.Contains(flush) || !MayReachOut(draft, box, drafts, land)) continue;
      Dedicate(recipe, PlotUse::kCorner, draft.spec->corners, *room);
      room->box = box;
      room->least = {width, height};
      draft.outworks.push_back(box);
      land.barred.Set(box.Grown(draft.spacing));
      taken.push_back(at);
      --left[piece];
      break;
    }
  }
}

bool MayReachOut(const ClusterDraft& own, const Rect& box, const std::vector<ClusterDraft>& drafts,
                 const Land& land) {
  const Rect extent = Hull(own.Extent(), box);
  return land.frame.Contains(box) && !land.barred.Any(box) &&
         std::ranges::all_of(drafts, [&](const ClusterDraft& other) {
           return &other == &own ||
                  Gap(extent, other.Extent()) >= std::max(own.gutter, other.gutter);
         });
}

}  // namespace undercroft
