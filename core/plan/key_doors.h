// Which doors a declared key should have. A door is named by the room behind it.
#pragma once

#include <vector>

#include "core/base/random.h"
#include "core/plan/draft.h"

namespace undercroft {

bool IsLockedDoor(RoomId door, const Draft& draft);

// Of the step from which the room hangs.
inline int PercentAlongPath(RoomId room, const Draft& draft) {
  return 100 * draft.AnchorOf(room) / draft.steps();
}

// The doors from `first` on that can be locked, the best first. `on_path` is the sort that is
// wished for, and `aim` the percent of the path near which it should be.
std::vector<RoomId> RankDoors(RoomId first, bool on_path, int aim, Random& random, Draft& draft);

}  // namespace undercroft
