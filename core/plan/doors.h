// Which links the `locks` pass should try to lock.
#pragma once

#include <cstdint>
#include <vector>

#include "core/plan/draft.h"

namespace undercroft {

// A link of the tree, named by the room behind it.
struct Door {
  RoomId room;
  bool owed = false;  // A rule needs it locked, or needs a key that it is the lock for.
};

// Which doors may be taken. Each widens the one before it.
enum class DoorChoice : uint8_t {
  kWorthLocking,  // On the path, and on the rooms of locks.rooms.
  kAnyRoom,
  kAnyPlace,  // Even where a path_share of 0 or 100 wants none.
};

// The doors that rules are owed, and enough others to make `count`. They are in the reverse of the
// order in which a player meets them.
std::vector<Door> ChooseDoors(int count, DoorChoice choice, Random& random, Draft& draft);

}  // namespace undercroft
