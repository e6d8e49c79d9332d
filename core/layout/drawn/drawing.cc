#include "core/layout/drawn/drawing.h"

#include <algorithm>
#include <cstdlib>

#include "absl/container/inlined_vector.h"
#include "core/layout/drawn/pin.h"
#include "core/layout/fit.h"
#include "core/layout/room_edges.h"

namespace undercroft {
namespace {

constexpr int kMissedDoorCost = 15 * kTileCost;  // Where a door is only wished for.
constexpr int kSharedPassageCost = 40 * kTileCost;
// More than a tile of link, so that a room is bent only where two links gain by it.
constexpr int kResizeCost = 4 * kTileCost;
// Past this many tiles a link's cost grows no steeper, so that sums of costs fit an int.
constexpr int kSteepestLength = 400;

}  // namespace

Rect HullOf(const Brief& brief, const Drawing& drawing) {
  Rect hull = drawing.rooms[0].box;
  for (const Stand& stand : drawing.rooms) hull = Hull(hull, stand.box);
  for (int link = 0; link < Count(drawing.routes); ++link) {
    const Polyline& route = drawing.routes[link];
    for (int i = 1; i + 1 < Count(route); ++i) {
      hull = Hull(hull, Brush(route[i], brief.links[link].width));
    }
  }
  return hull;
}

void Shift(Point by, Drawing& drawing) {
  for (Stand& stand : drawing.rooms) {
    stand.box.x += by.x;
    stand.box.y += by.y;
  }
  for (Polyline& route : drawing.routes) {
    for (Point& at : route) at = at + by;
  }
}

Candidate CandidateOf(const Brief& brief, const Drawing& drawing, int link) {
  const LinkBrief& spec = brief.links[link];
  return {.sites = {SiteId(spec.rooms[0]), SiteId(spec.rooms[1])},
          .route = drawing.routes[link],
          .width = spec.width,
          .door = spec.join == DrawnJoin::kDoor};
}

int TilesAlong(const Polyline& route) {
  int tiles = 1;
  for (int i = 1; i < Count(route); ++i) tiles += Manhattan(route[i - 1], route[i]);
  return tiles;
}

bool MayBeDoor(const Polyline& route) {
  return route.size() == 2 && TilesAlong(route) <= kMaxDoorDepth;
}

bool BreaksTurnRule(const Brief& brief, const Polyline& route) {
  return std::ranges::any_of(brief.turn_rules, [&](const Rule* rule) {
    return Count(route) - 2 > rule->bounds.max && MostBends(route, rule->tiles) > rule->bounds.max;
  });
}

int OffAxisCost(const Rect& box, Side side, Point at) {
  const Point off = at - box.center();
  return IsHorizontal(side) ? OffAxisCost(box.height) * std::abs(off.y)
                            : OffAxisCost(box.width) * std::abs(off.x);
}

int RunCost(const LinkBrief& link, int tiles, int bends) {
  const int extra = std::max(0, tiles - link.apart);
  int cost = extra * (kTileCost + std::min(extra, kSteepestLength) / 4) + kBendCost * bends;
  if (cost == 0) return 0;
  if (link.join == DrawnJoin::kDoor) cost = 3 * cost + kFailureCost;
  if (link.join == DrawnJoin::kDoorIfPossible) cost += kMissedDoorCost;
  return cost;
}

int LinkCost(const Brief& brief, const Drawing& drawing, int link) {
  const LinkBrief& spec = brief.links[link];
  const Polyline& route = drawing.routes[link];
  const auto off_axis = [&](int room, Point at, Point next) {
    return OffAxisCost(drawing.rooms[room].box, at.y == next.y ? Side::kEast : Side::kNorth, at);
  };
  return RunCost(spec, TilesAlong(route), Count(route) - 2) +
         off_axis(spec.rooms[0], route[0], route[1]) +
         off_axis(spec.rooms[1], route.back(), route[route.size() - 2]) +
         (BreaksTurnRule(brief, route) ? kFailureCost : 0);
}

int SizeCost(const RoomBrief& room, const Stand& stand) {
  if (stand.exact != nullptr) return 0;
  return kResizeCost * (std::abs(stand.box.width - room.size.width) +
                        std::abs(stand.box.height - room.size.height));
}

int MisfitCost(const Brief& brief, const Drawing& drawing, int room) {
  const RoomBrief& spec = brief.rooms[room];
  if (!spec.fussy) return 0;
  const Recipe& recipe = *brief.recipe;
  absl::InlinedVector<Socket, 8> sockets;
  for (const int link : spec.links) {
    const Candidate candidate = CandidateOf(brief, drawing, link);
    const RoleId beyond = brief.rooms[brief.links[link].Across(room)].role;
    Socket& socket = sockets.emplace_back(candidate.SocketAt(SiteId(room)));
    socket.door = candidate.door;
    socket.bends = PassageBends(recipe, candidate, SiteId(room), spec.role, beyond);
  }
  const Site site = SiteOf(drawing.rooms[room]);
  if (RoleFits(recipe, spec.role, site, sockets)) return 0;
  for (Socket& socket : sockets) socket.bends.reset();
  return RoleFits(recipe, spec.role, site, sockets) ? kSharedPassageCost : kFailureCost;
}

int64_t TotalCost(const Brief& brief, const Drawing& drawing) {
  const Rect hull = HullOf(brief, drawing);
  const int overflow = brief.pinned_in != nullptr
                           ? PinnedOverflow(brief, drawing)
                           : std::max(0, hull.width - brief.space.width) +
                                 std::max(0, hull.height - brief.space.height);
  int64_t cost = int64_t{kExtentCost} * (hull.width + hull.height);
  if (overflow > 0) cost += kFailureCost + int64_t{kOverflowCost} * overflow;
  for (int link = 0; link < Count(brief.links); ++link) cost += LinkCost(brief, drawing, link);
  for (int room = 0; room < Count(brief.rooms); ++room) {
    cost += SizeCost(brief.rooms[room], drawing.rooms[room]) + MisfitCost(brief, drawing, room);
  }
  return cost;
}

}  // namespace undercroft
