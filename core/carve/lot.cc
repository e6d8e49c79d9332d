#include "core/carve/lot.h"

#include <bit>

namespace undercroft {
namespace {

constexpr int kRowsForTwoGates = 3;

// A door or an open link may shrink to one wall; a corridor stays one.
int RowsToKeep(const PlanLink& link) {
  const bool two_gates = link.secret && !link.keys.empty();
  return IsClose(link.kind) && !two_gates ? 1 : kRowsForTwoGates;
}

// The site's reach, as far as a mask can hold it, and a wall round that.
Rect FrameOf(const Site& site, const Canvas& canvas) {
  const int margin = (Mask::kMaxSide - std::max(site.box.width, site.box.height)) / 2;
  return Intersection(Intersection(site.reach.Grown(1), site.box.Grown(margin)),
                      {0, 0, canvas.width, canvas.height});
}

Rect SpreadSideways(const Rect& rect, const Mask& taken) {
  const Rect& frame = taken.frame();
  uint64_t walls = 0;
  for (int y = rect.y - 1; y <= rect.bottom(); ++y) walls |= taken.Row(y);
  walls = walls << 1U | walls >> 1U | 1U | uint64_t{1} << (frame.width - 1);
  const int west = std::countl_zero(walls << (64 - (rect.x - frame.x)));
  const int east = std::countr_zero(walls >> (rect.right() - frame.x));
  return {rect.x - west, rect.y, rect.width + west + east, rect.height};
}

Rect SpreadUpAndDown(const Rect& rect, const Mask& taken) {
  const Rect& frame = taken.frame();
  const uint64_t columns = LowBits(rect.width + 2) << (rect.x - 1 - frame.x);
  int top = rect.y;
  int bottom = rect.bottom();
  while (top > frame.y + 1 && (taken.Row(top - 2) & columns) == 0) --top;
  while (bottom < frame.bottom() - 1 && (taken.Row(bottom + 1) & columns) == 0) ++bottom;
  return {rect.x, top, rect.width, bottom - top};
}

Bounds ShapeSizeOf(const Lot& lot) {
  const Rect& space = lot.space;
  int least = std::max({lot.size.min, lot.core.width, lot.core.height});
  const auto floor = [&] {
    return (std::min(least, space.width) - 2) * (std::min(least, space.height) - 2);
  };
  while (least < lot.size.max && floor() < lot.floor_needed) ++least;
  return {least, std::min({lot.size.max, space.width, space.height})};
}

}  // namespace

void RoomLane::EndAt(const Rect& rect) {
  if (side == Side::kNorth) end.y = rect.y - 1;
  if (side == Side::kEast) end.x = rect.right();
  if (side == Side::kSouth) end.y = rect.bottom();
  if (side == Side::kWest) end.x = rect.x - 1;
}

int SpareRows(const Polyline& path, bool front, int width, int rows_to_keep) {
  const size_t last = path.size() - 1;
  const int length = front ? Manhattan(path[0], path[1]) : Manhattan(path[last], path[last - 1]);
  // A gate needs rock on both sides, so it keeps a row clear of the bend.
  return std::max(0, last == 1 ? length + 1 - rows_to_keep : length - width / 2 - 2);
}

void StakeOut(const Plan& plan, Claims& claims, Canvas& canvas) {
  for (const RoomId room : plan.rooms.ids()) claims.Take(plan.SiteOf(room).box);
  for (const LinkId id : plan.links.ids()) {
    const PlanLink& link = plan.links[id];
    const Candidate& candidate = plan.sites.candidates[link.candidate];
    Polyline& path = canvas.links[id].path;
    path = candidate.route;
    if (candidate.sites[0] != plan.rooms[link.from].site) std::ranges::reverse(path);
    ForEachCorridorRect(path, candidate.width, [&](const Rect& rect) { claims.Take(rect); });
  }
}

Lot Survey(const Recipe& recipe, const Plan& plan, RoomId room, const Canvas& canvas,
           Claims& claims) {
  const PlanRoom& planned = plan.rooms[room];
  const Site& site = plan.SiteOf(room);
  claims.Release(site.box);
  Lot lot = {.room = room,
             .center = site.center,
             .size = recipe.roles[planned.role].architecture.size,
             .floor_needed = planned.floor_needed,
             .taken = claims.Within(FrameOf(site, canvas))};
  Rect span = {site.center.x, site.center.y, 1, 1};
  int level_doors = 0;  // Less the upright ones.
  for (const LinkId id : plan.LinksOf(room)) {
    const PlanLink& link = plan.links[id];
    const Socket socket = plan.sites.candidates[link.candidate].SocketAt(planned.site);
    const RoomLane lane = {id, link.kind, socket.side, socket.width, socket.at};
    lot.lanes.push_back(lane);
    // The room may take over the spare rows, and its floor may touch the row after them.
    const int spare =
        SpareRows(canvas.links[id].path, link.from == room, lane.width, RowsToKeep(link));
    lot.taken.Erase(lane.Rows(-spare, spare + 1));
    const Rect row = lane.Rows(0, 1);
    span = Hull(span, IsLevel(lane.side) ? Rect{site.center.x, row.y, 1, row.height}
                                         : Rect{row.x, site.center.y, row.width, 1});
    if (IsClose(link.kind)) level_doors += IsLevel(lane.side) ? 1 : -1;
  }

  lot.core = span.Grown(1);
  const bool sideways_first = level_doors != 0 ? level_doors > 0 : site.box.width < site.box.height;
  lot.space = sideways_first ? SpreadUpAndDown(SpreadSideways(site.box, lot.taken), lot.taken)
                             : SpreadSideways(SpreadUpAndDown(site.box, lot.taken), lot.taken);
  lot.shape_size = ShapeSizeOf(lot);
  return lot;
}

void Settle(const Plan& plan, const Lot& lot, const Rect& rect, Claims& claims, Canvas& canvas) {
  claims.Take(rect);
  for (const RoomLane& lane : lot.lanes) {
    Polyline& path = canvas.links[lane.link].path;
    Point& end = plan.links[lane.link].from == lot.room ? path.front() : path.back();
    const int added = static_cast<int>(Dot(end - lane.end, Outward(lane.side)));
    if (added > 0) claims.Take(lane.Rows(1 - added, added));
    end = lane.end;
  }
}

bool HasFloorNeeded(const Lot& lot, const Mask& ground) {
  int doorways = 0;
  for (const RoomLane& lane : lot.lanes) doorways += lane.width + 2;
  if (ground.HasAtLeast(lot.floor_needed + doorways)) return true;
  Mask clear = ground;
  for (const RoomLane& lane : lot.lanes) clear.Erase(lane.Rows(0, 1).Grown(1));
  return clear.HasAtLeast(lot.floor_needed);
}

}  // namespace undercroft
