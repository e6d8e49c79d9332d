// Rooms that are dug rather than built: caves and warrens, alone or as members of a super-room.
// Each is first given a rectangle like any other room. Once all rooms have theirs, it digs on into
// whatever rock is left, up to the members that it is open to and a wall short of everything else.
#pragma once

#include <deque>

#include "core/base/bit_grid.h"
#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/carve/canvas.h"
#include "core/carve/room_space.h"
#include "core/plan/plan.h"

namespace undercroft {

struct DugRoom {
  RoomSpace space;
  const Shape* shape = nullptr;
  Rect rect;  // Reserved for it. Its entrances end here.
  Random random;
  // The carvers set these two.
  Mask skeleton;  // Connected ground that joins the centre to every entrance but the secret ones.
  Mask core;      // Ground that has the floor needed. No other member digs up to it.

  // What must be ground, all joined to the centre: the lanes of a wide body, and a way from the
  // centre to the line of each secret entrance, for its link to meet.
  Mask Lanes(const Rect& frame) const;

  // As much of a rectangle round the centre as `rect` has room for. It is at least `side` tiles
  // across, and the role's least size.
  Rect Middle(int side) const {
    const int width = std::min(std::max(side, space.width.min), rect.width);
    const int height = std::min(std::max(side, space.height.min), rect.height);
    return {std::clamp(space.center.x - width / 2, rect.x, rect.right() - width),
            std::clamp(space.center.y - height / 2, rect.y, rect.bottom() - height), width, height};
  }
};

// What a digger finds round it, in the frame of its `space.occupied`.
struct Surroundings {
  Mask own;      // Its ground so far, with its share of the tunnels to other members.
  Mask members;  // The ground of the members that it is open to.
  Mask free;     // Where it may have ground.
};

// Opens the links within super-rooms, then digs and decorates every room of `dug_rooms`.
void DigRooms(const Plan& plan, std::deque<DugRoom>& dug_rooms, BitGrid& reserved, Canvas& canvas,
              WorkMeter& meter);

// The cave carver. The core lies in `dug.rect` and has all that the room is owed: its entrances,
// its least size and its floor. The cave then swells from it in lobes, and is eroded smooth.
Mask DigCaveCore(DugRoom& dug);
Mask GrowCave(const Surroundings& around, DugRoom& dug);

// The chamber-and-tunnel carver: scatters chambers, rings each with hard stone that has a few gaps,
// and joins them and the entrances by the cheapest paths, so that later tunnels reuse earlier ones.
Mask DigWarren(const Surroundings& around, DugRoom& dug);

}  // namespace undercroft
