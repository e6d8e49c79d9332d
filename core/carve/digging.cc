#include "core/carve/digging.h"

#include <algorithm>

#include "core/carve/bits.h"
#include "core/carve/decoration.h"
#include "core/carve/interior.h"
#include "core/carve/lanes.h"
#include "core/carve/paint.h"

namespace undercroft {
namespace {

// The route of an open link becomes ground of its two rooms, which share it as evenly as they can.
void OpenTunnel(const Plan& plan, LinkId id, Canvas& canvas) {
  const PlanLink& link = plan.links[id];
  const Socket socket = plan.sites.candidates[link.candidate].SocketAt(plan.rooms[link.to].site);
  Polyline& path = canvas.links[id].path;
  const Entrance entrance = {.side = socket.side, .width = socket.width, .end = path.back()};
  const auto give = [&](RoomId room, const Rect& rect) {
    Paint(rect, tile::kFloor, plan.OwnerOf(room), canvas);
    canvas.rooms[room].bounds = Hull(canvas.rooms[room].bounds, rect);
  };
  const int rows = SpareRows(path, false, entrance.width, (Manhattan(path[0], path[1]) + 2) / 2);
  if (rows > 0) give(link.to, entrance.Rows(1 - rows, rows));
  path.back() = path.back() + Outward(entrance.side) * rows;
  if (path.front() == path.back()) {
    give(link.from, entrance.Rows(-rows, 1));
  } else {
    ForEachCorridorRect(path, entrance.width, [&](const Rect& rect) { give(link.from, rect); });
  }
  path.clear();
}

Mask GroundOf(const Plan& plan, RoomId room, const Rect& frame, const Canvas& canvas) {
  const Rect rect = Intersection(frame, canvas.rooms[room].bounds);
  const auto owner = static_cast<uint16_t>(plan.OwnerOf(room));
  Mask ground(frame);
  if (rect.empty()) return ground;
  for (int y = rect.y; y < rect.bottom(); ++y) {
    const uint16_t* owners = &canvas.owners[canvas.IndexOf({rect.x, y})];
    uint64_t bits = 0;
    for (int x = 0; x < rect.width; x += kStrip) bits |= BitsEqual(owners + x, owner) << x;
    ground.SetRow(y, (bits & LowBits(rect.width)) << (rect.x - frame.x));
  }
  return ground;
}

// A lone room stays within its role's size; a member has no walls of its own to measure between.
Rect LimitOf(const Plan& plan, const DugRoom& dug) {
  if (plan.rooms[dug.space.room].super_room != 0) return dug.space.reach();
  const int most = std::max({dug.shape->size.max, dug.rect.width, dug.rect.height});
  const int width = std::min(dug.space.width.max, most);
  const int height = std::min(dug.space.height.max, most);
  return Intersection({dug.rect.x - (width - dug.rect.width) / 2,
                       dug.rect.y - (height - dug.rect.height) / 2, width, height},
                      dug.space.reach());
}

Surroundings SurroundingsOf(const Plan& plan, const DugRoom& dug, const BitGrid& reserved,
                            const BitGrid& cores, const Canvas& canvas) {
  const RoomSpace& space = dug.space;
  const Rect& frame = space.occupied.frame();
  Surroundings around = {GroundOf(plan, space.room, frame, canvas), Mask(frame), Mask(frame)};
  for (const Entrance& entrance : space.entrances) {
    if (entrance.kind != LinkKind::kOpen) continue;
    around.members |= GroundOf(plan, plan.links[entrance.link].Across(space.room), frame, canvas);
  }
  around.free.FillOval(LimitOf(plan, dug));

  Mask foreign = Mask::Of(reserved, frame);
  foreign -= around.members;
  Mask other_cores = Mask::Of(cores, frame);
  for (const Entrance& entrance : space.entrances) {
    if (entrance.hidden) other_cores.Erase(entrance.Rows(1, entrance.neck));
  }
  foreign |= other_cores;
  foreign -= around.own;
  around.free -= foreign.Grown();
  around.free -= around.members;
  around.free |= around.own;
  return around;
}

// Until the room is dug, a secret entrance has the longest neck that it could need.
void KeepSpaceForNecks(DugRoom& dug, BitGrid& cores) {
  for (Entrance& entrance : dug.space.entrances) {
    if (!entrance.hidden) continue;
    const Rect approach = LaneOf(dug.space, dug.rect, entrance).approach;
    entrance.neck = IsHorizontal(entrance.side) ? approach.width : approach.height;
    cores.Set(entrance.Rows(1, entrance.neck));
  }
}

void FinishRoom(const Plan& plan, Mask ground, const Mask& own, DugRoom& dug, BitGrid& reserved,
                Canvas& canvas) {
  RoomSpace& space = dug.space;
  const bool has_secret = std::ranges::any_of(space.entrances, &Entrance::hidden);
  if (has_secret) {
    if (space.body > 1) OpenLanes(space, dug.rect, ground);
    JoinEntrances(dug.rect, space.entrances, ground);
  }
  ground.AddTo(reserved);
  Paint(ground, tile::kFloor, plan.OwnerOf(space.room), canvas);
  if (has_secret) BringUpLinks(plan, space, reserved, canvas);
  const Rect bounds = ground.Bounds();
  const Shape& shape = *dug.shape;
  if (IsDecorated(shape)) {
    Interior room(bounds);
    room.ground = ground.In(bounds);
    if (plan.rooms[space.room].super_room != 0) {
      room.exposed = room.ground - room.ground.Shrunk() - dug.core.In(bounds);
    }
    room.body = {bounds, bounds.width > bounds.height ? Side::kEast : Side::kNorth};
    Mask keep = own.In(bounds);  // Of which only the tunnels to other members matter.
    keep.Erase(dug.rect);
    if (space.body > 1) FillLanes(space, dug.rect, keep);
    keep &= room.ground;
    Decorate(shape, space, keep |= dug.skeleton.In(bounds), 0, dug.random, room, canvas);
  }

  CarvedRoom& carved = canvas.rooms[space.room];
  carved.bounds = Hull(carved.bounds, bounds);
  carved.focus = space.center;
}

}  // namespace

Mask DugRoom::Lanes(const Rect& frame) const {
  Mask lanes(frame);
  for (const Entrance& entrance : space.entrances) {
    if (!entrance.hidden && space.body == 1) continue;
    const Lane lane = LaneOf(space, rect, entrance);
    lanes.Fill(lane.crossing);
    if (!entrance.hidden) lanes.Fill(lane.approach);
  }
  return lanes;
}

void DigRooms(const Plan& plan, std::deque<DugRoom>& dug_rooms, BitGrid& reserved, Canvas& canvas,
              WorkMeter& meter) {
  for (const DugRoom& dug : dug_rooms)
    canvas.rooms[dug.space.room].bounds = Brush(dug.space.center, 1);
  for (const LinkId id : plan.links.ids()) {
    if (plan.links[id].kind != LinkKind::kOpen) continue;
    const Polyline& path = canvas.links[id].path;
    if (!meter.Spend(Manhattan(path.front(), path.back()) + 1)) return;
    OpenTunnel(plan, id, canvas);
  }

  BitGrid cores(canvas.width, canvas.height);
  for (DugRoom& dug : dug_rooms) KeepSpaceForNecks(dug, cores);
  // Caves give up their rectangles first, so that no neighbour is left with a straight wall.
  for (DugRoom& dug : dug_rooms) {
    if (dug.shape->outline != ShapeOutline::kCave) continue;
    if (!meter.Spend(dug.rect.area())) return;
    dug.core = DigCaveCore(dug);
    const Mask& core = dug.core;
    core.AddTo(cores);
    reserved.Clear(dug.rect);
    core.AddTo(reserved);
    Paint(core, tile::kFloor, plan.OwnerOf(dug.space.room), canvas);
    Rect& bounds = canvas.rooms[dug.space.room].bounds;
    bounds = Hull(bounds, core.Bounds());
  }

  for (const ShapeOutline outline : {ShapeOutline::kWarren, ShapeOutline::kCave}) {
    for (DugRoom& dug : dug_rooms) {
      if (dug.shape->outline != outline) continue;
      if (!meter.Spend(dug.space.reach().area())) return;
      const bool warren = outline == ShapeOutline::kWarren;
      if (warren) reserved.Clear(dug.rect);
      Surroundings around = SurroundingsOf(plan, dug, reserved, cores, canvas);
      if (warren) around.free.Fill(dug.rect);
      FinishRoom(plan, warren ? DigWarren(around, dug) : GrowCave(around, dug), around.own, dug,
                 reserved, canvas);
      if (warren) dug.core.AddTo(cores);
    }
  }
}

}  // namespace undercroft
