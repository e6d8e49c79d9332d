// Which links the `locks` pass should try to lock.
#pragma once

#include <vector>

#include "core/plan/draft.h"

namespace undercroft {

// A link of the tree, named by the room behind it.
struct Door {
  RoomId room;
  bool owed = false;  // A rule needs it locked, or needs a key that it is the lock for.
};

// The doors that rules are owed, and enough others to make `count`, on the path and on the branch
// rooms worth locking. With `any`, other branch rooms make up the number. They are in the reverse
// of the order in which a player meets them.
std::vector<Door> ChooseDoors(int count, bool any, Random& random, Draft& draft);

}  // namespace undercroft
