#include "core/carve/room_space.h"

#include <algorithm>
#include <bit>

#include "core/carve/paint.h"
#include "core/layout/fit.h"
#include "core/layout/screens/lattice.h"

namespace undercroft {
namespace {

constexpr int kRowsForTwoGates = 3;  // With a row of floor between them.

// A door or an open link may shrink to one wall; a corridor stays one.
int RowsToKeep(const PlanLink& link) {
  const bool two_gates = link.secret && link.locked();
  return WantsSharedWall(link.kind) && !two_gates ? 1 : kRowsForTwoGates;
}

static_assert(kMaxRoomSide <= kMaxScreenSide && kMaxScreenSide + 2 <= Mask::kMaxSide);

// The part of the box that a shape can use: all of it, unless it was made for a large prefab.
Rect UsablePart(const Site& site, const Rect& least) {
  const Rect window = Brush(least.center(), kMaxScreenSide);
  const int width = std::min(site.box.width, window.width);
  const int height = std::min(site.box.height, window.height);
  return {std::clamp(window.x, site.box.x, site.box.right() - width),
          std::clamp(window.y, site.box.y, site.box.bottom() - height), width, height};
}

// The site's reach, as far as a mask can hold it, and a wall round that.
Rect FrameOf(const Site& site, const Rect& box, const Canvas& canvas) {
  const int margin = (Mask::kMaxSide - std::max(box.width, box.height)) / 2;
  return Intersection(Intersection(site.reach.Grown(1), box.Grown(margin)),
                      {0, 0, canvas.width, canvas.height});
}

Rect SpreadSideways(const Rect& rect, const Mask& occupied) {
  const Rect& frame = occupied.frame();
  uint64_t walls = 0;
  for (int y = rect.y - 1; y <= rect.bottom(); ++y) walls |= occupied.Row(y);
  walls = walls << 1U | walls >> 1U | 1U | uint64_t{1} << (frame.width - 1);
  const int west = std::countl_zero(walls << (64 - (rect.x - frame.x)));
  const int east = std::countr_zero(walls >> (rect.right() - frame.x));
  return {rect.x - west, rect.y, rect.width + west + east, rect.height};
}

Rect SpreadUpAndDown(const Rect& rect, const Mask& occupied) {
  const Rect& frame = occupied.frame();
  const uint64_t columns = LowBits(rect.width + 2) << (rect.x - 1 - frame.x);
  int top = rect.y;
  int bottom = rect.bottom();
  while (top > frame.y + 1 && (occupied.Row(top - 2) & columns) == 0) --top;
  while (bottom < frame.bottom() - 1 && (occupied.Row(bottom + 1) & columns) == 0) ++bottom;
  return {rect.x, top, rect.width, bottom - top};
}

Bounds ShapeSizeOf(const RoomSpace& space) {
  const Rect& most = space.max_rect;
  const int width = std::min(space.width.max, most.width);
  const int height = std::min(space.height.max, most.height);
  int least =
      std::max({space.width.min, space.height.min, space.min_rect.width, space.min_rect.height});
  const auto floor = [&] { return (std::min(least, width) - 2) * (std::min(least, height) - 2); };
  while (least < std::max(width, height) && floor() < space.floor_needed) ++least;
  return {least, std::min(width, height)};
}

}  // namespace

void ReserveBoxesAndRoutes(const Plan& plan, BitGrid& reserved, Canvas& canvas) {
  for (const RoomId room : plan.rooms.ids()) reserved.Set(plan.SiteOf(room).box);
  for (const LinkId id : plan.links.ids()) {
    const PlanLink& link = plan.links[id];
    const Candidate& candidate = plan.sites.candidates[link.candidate];
    Polyline& path = canvas.links[id].path;
    path = candidate.route;
    if (candidate.sites[0] != plan.rooms[link.from].site) std::ranges::reverse(path);
    ForEachCorridorRect(path, candidate.width, [&](const Rect& rect) { reserved.Set(rect); });
  }
}

RoomSpace FindRoomSpace(const Recipe& recipe, const Plan& plan, RoomId room, const Canvas& canvas,
                        BitGrid& reserved) {
  const PlanRoom& planned = plan.rooms[room];
  const RoleArchitecture& role = recipe.roles[planned.role].architecture;
  const Site& site = plan.SiteOf(room);
  reserved.Clear(site.box);
  RoomSpace space = {.room = room,
                     .center = site.center,
                     .width = role.width,
                     .height = role.height,
                     .floor_needed = planned.floor_needed,
                     .box = site.box,
                     .occupied = Mask(Rect())};
  absl::InlinedVector<Rect, 6> spare_rows;
  int horizontal_doors = 0;  // Less the vertical ones.
  for (const LinkId id : plan.LinksOf(room)) {
    const PlanLink& link = plan.links[id];
    const Candidate& candidate = plan.sites.candidates[link.candidate];
    const Polyline& path = canvas.links[id].path;
    Socket& socket = space.sockets.emplace_back(candidate.SocketAt(planned.site));
    Entrance& entrance =
        space.entrances.emplace_back(Entrance{id, link.kind, socket.side, socket.width, socket.at});
    socket.door = link.kind == LinkKind::kDoor;
    if (candidate.wall) {
      entrance.deepest = socket.at;
    } else if (socket.door) {
      // What the room beyond has taken off the door's depth, this one may add.
      const int slack = std::max(0, kMaxDoorDepth - 1 - Manhattan(path.front(), path.back()));
      entrance.deepest = socket.at = socket.at - Outward(socket.side) * slack;
    }
    entrance.hidden = link.secret && (!socket.door || candidate.wall);
    socket.bends = PassageBends(recipe, candidate, planned.site, planned.role,
                                plan.rooms[link.Across(room)].role);
    // The room may take over the spare rows, and its floor may touch the row after them.
    const int spare = SpareRows(path, link.from == room, entrance.width, RowsToKeep(link));
    spare_rows.push_back(entrance.Rows(-spare, spare + 1));
    if (WantsSharedWall(link.kind)) horizontal_doors += IsHorizontal(entrance.side) ? 1 : -1;
  }

  space.min_rect = LeastRect(role, site.center, space.sockets);
  if (site.dedicated && site.made_for == planned.role && site.box.width <= role.width.max &&
      site.box.height <= role.height.max) {
    space.min_rect = Hull(space.min_rect, site.box);
  }
  const Rect box = UsablePart(site, space.min_rect);
  space.occupied = Mask::Of(reserved, FrameOf(site, box, canvas));
  for (const Rect& rows : spare_rows) space.occupied.Erase(rows);
  // Space goes first towards the doors, so that they can sit in shared walls.
  const bool sideways_first = horizontal_doors != 0 ? horizontal_doors > 0 : box.width < box.height;
  space.max_rect = sideways_first
                       ? SpreadUpAndDown(SpreadSideways(box, space.occupied), space.occupied)
                       : SpreadSideways(SpreadUpAndDown(box, space.occupied), space.occupied);
  space.shape_size = ShapeSizeOf(space);
  return space;
}

void BringUpLinks(const Plan& plan, const RoomSpace& space, BitGrid& reserved, Canvas& canvas) {
  for (const Entrance& entrance : space.entrances) {
    CarvedLink& link = canvas.links[entrance.link];
    if (link.path.empty()) continue;
    const bool from = plan.links[entrance.link].from == space.room;
    Point& end = from ? link.path.front() : link.path.back();
    const int added = static_cast<int>(Dot(end - entrance.end, Outward(entrance.side)));
    if (added > 0) reserved.Set(entrance.Rows(1 - added, added));
    end = entrance.end;
    if (entrance.neck == 0) continue;
    const Rect neck = entrance.Rows(1, entrance.neck);
    reserved.Set(neck);
    for (int y = neck.y; y < neck.bottom(); ++y) {
      for (int x = neck.x; x < neck.right(); ++x) {
        if (canvas.tiles[canvas.IndexOf({x, y})] != tile::kRock) continue;
        Paint(Rect{x, y, 1, 1}, tile::kFloor, plan.OwnerOf(entrance.link), canvas);
      }
    }
    link.passages[from ? 0 : 1].line = {end, end - Outward(entrance.side) * entrance.neck};
  }
}

void KeepWithin(const Rect& rect, RoomSpace& space) {
  space.max_rect = Intersection(space.max_rect, Hull(rect, space.min_rect));
  space.shape_size = ShapeSizeOf(space);
}

bool HasFloorNeeded(const RoomSpace& space, const Mask& ground, int spare) {
  const int needed = space.floor_needed + spare;
  int thresholds = 0;
  for (const Entrance& entrance : space.entrances) {
    thresholds += (entrance.width + 2) * (1 + entrance.neck);
  }
  if (ground.HasAtLeast(needed + thresholds)) return true;
  Mask clear = ground;
  for (const Entrance& entrance : space.entrances) clear.Erase(entrance.Threshold());
  return clear.HasAtLeast(needed);
}

}  // namespace undercroft
