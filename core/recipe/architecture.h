// How rooms are built: sizes, shapes, prefabs and super-rooms.
#pragma once

#include "core/base/bounds.h"
#include "core/base/limits.h"

namespace undercroft {

struct RoleArchitecture {
  Bounds size = {3, kMaxRoomSide};  // Tiles of floor across, both ways. Walls are not counted.
  bool merges = true;               // May join a super-room.
};

struct SuperRoomSpec {
  int share = 0;          // Percent of the links that could merge that do.
  Bounds rooms = {2, 5};  // Members of one super-room.
};

struct Architecture {
  SuperRoomSpec super_rooms;
};

}  // namespace undercroft
