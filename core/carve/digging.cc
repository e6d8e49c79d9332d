#include "core/carve/digging.h"

#include "core/carve/decoration.h"
#include "core/carve/interior.h"

namespace undercroft {
namespace {

// The route of an open link becomes ground of its two rooms, which share it as evenly as they can.
void OpenTunnel(const Plan& plan, LinkId id, Canvas& canvas) {
  const PlanLink& link = plan.links[id];
  const Socket socket = plan.sites.candidates[link.candidate].SocketAt(plan.rooms[link.to].site);
  Polyline& path = canvas.links[id].path;
  const RoomLane lane = {.side = socket.side, .width = socket.width, .end = path.back()};
  const auto give = [&](RoomId room, const Rect& rect) {
    Paint(rect, tile::kFloor, plan.OwnerOf(room), canvas);
    canvas.rooms[room].bounds = Hull(canvas.rooms[room].bounds, rect);
  };
  const int rows = SpareRows(path, false, lane.width, (Manhattan(path[0], path[1]) + 2) / 2);
  if (rows > 0) give(link.to, lane.Rows(1 - rows, rows));
  path.back() = path.back() + Outward(lane.side) * rows;
  if (path.front() == path.back()) {
    give(link.from, lane.Rows(-rows, 1));
  } else {
    ForEachCorridorRect(path, lane.width, [&](const Rect& rect) { give(link.from, rect); });
  }
  path.clear();
}

Mask GroundOf(const Plan& plan, RoomId room, const Rect& frame, const Canvas& canvas) {
  const Rect rect = Intersection(frame, canvas.rooms[room].bounds);
  const OwnerId owner = plan.OwnerOf(room);
  Mask ground(frame);
  if (rect.empty()) return ground;
  for (int y = rect.y; y < rect.bottom(); ++y) {
    const uint16_t* owners = &canvas.owners[canvas.IndexOf({rect.x, y})];
    uint64_t bits = 0;
    for (int x = 0; x < rect.width; ++x) bits |= static_cast<uint64_t>(owners[x] == owner) << x;
    ground.SetRow(y, bits << (rect.x - frame.x));
  }
  return ground;
}

// A lone room stays within its role's size; a member has no walls of its own to measure between.
Rect LimitOf(const Plan& plan, const Dig& dig) {
  if (plan.rooms[dig.lot.room].super_room != 0) return dig.lot.reach();
  const int most =
      std::min(dig.lot.size.max, std::max({dig.shape->size.max, dig.rect.width, dig.rect.height}));
  return Intersection({dig.rect.x - (most - dig.rect.width) / 2,
                       dig.rect.y - (most - dig.rect.height) / 2, most, most},
                      dig.lot.reach());
}

Surroundings LookAround(const Plan& plan, const Dig& dig, const Claims& claims, const Claims& cores,
                        const Canvas& canvas) {
  const Lot& lot = dig.lot;
  const Rect& frame = lot.taken.frame();
  Surroundings around = {GroundOf(plan, lot.room, frame, canvas), Mask(frame), Mask(frame)};
  for (const RoomLane& lane : lot.lanes) {
    if (lane.kind != LinkKind::kOpen) continue;
    around.friends |= GroundOf(plan, plan.links[lane.link].Across(lot.room), frame, canvas);
  }
  around.free.FillOval(LimitOf(plan, dig));

  Mask foreign = claims.Within(frame);
  foreign -= around.friends;
  foreign |= cores.Within(frame);
  foreign -= around.own;
  around.free -= foreign.Grown();
  around.free -= around.friends;
  around.free |= around.own;
  return around;
}

void Finish(const Plan& plan, const Mask& ground, const Mask& own, Dig& dig, Claims& claims,
            Canvas& canvas) {
  const Lot& lot = dig.lot;
  claims.Take(ground);
  Paint(ground, tile::kFloor, plan.OwnerOf(lot.room), canvas);
  const Rect bounds = ground.Bounds();
  const Shape& shape = *dig.shape;
  if (IsDecorated(shape)) {
    Interior room(bounds);
    room.ground = ground.In(bounds);
    if (plan.rooms[lot.room].super_room != 0) {
      room.exposed = room.ground - room.ground.Shrunk() - dig.core.In(bounds);
    }
    room.body = {bounds, bounds.width > bounds.height ? Side::kEast : Side::kNorth};
    Mask keep = own.In(bounds);  // Of which only the tunnels to other members matter.
    keep.Erase(dig.rect);
    Decorate(shape, lot, keep |= dig.trails.In(bounds), 0, dig.random, room, canvas);
  }

  CarvedRoom& carved = canvas.rooms[lot.room];
  carved.bounds = Hull(carved.bounds, bounds);
  carved.focus = lot.center;
}

}  // namespace

void DigRooms(const Plan& plan, std::deque<Dig>& digs, Claims& claims, Canvas& canvas) {
  for (const Dig& dig : digs) canvas.rooms[dig.lot.room].bounds = Brush(dig.lot.center, 1);
  for (const LinkId id : plan.links.ids()) {
    if (plan.links[id].kind == LinkKind::kOpen) OpenTunnel(plan, id, canvas);
  }

  Claims cores(canvas.width, canvas.height);
  // Caves give up their rectangles first, so that no neighbour is left with a straight wall.
  for (Dig& dig : digs) {
    if (dig.shape->outline != ShapeOutline::kCave) continue;
    dig.core = DigCaveCore(dig);
    const Mask& core = dig.core;
    cores.Take(core);
    claims.Release(dig.rect);
    claims.Take(core);
    Paint(core, tile::kFloor, plan.OwnerOf(dig.lot.room), canvas);
    Rect& bounds = canvas.rooms[dig.lot.room].bounds;
    bounds = Hull(bounds, core.Bounds());
  }

  for (const ShapeOutline outline : {ShapeOutline::kWarren, ShapeOutline::kCave}) {
    for (Dig& dig : digs) {
      if (dig.shape->outline != outline) continue;
      const bool warren = outline == ShapeOutline::kWarren;
      if (warren) claims.Release(dig.rect);
      Surroundings around = LookAround(plan, dig, claims, cores, canvas);
      if (warren) around.free.Fill(dig.rect);
      Finish(plan, warren ? DigWarren(around, dig) : GrowCave(around, dig), around.own, dig, claims,
             canvas);
      if (warren) cores.Take(dig.core);
    }
  }
}

}  // namespace undercroft
