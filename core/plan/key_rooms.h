// Which room a key should lie in, among those where it may.
#pragma once

#include <vector>

#include "absl/functional/function_ref.h"
#include "core/base/random.h"
#include "core/plan/draft.h"

namespace undercroft {

struct KeyRoom {
  int merit = 0;
  RoomId room;
};

// Those of locks.keys that no key has yet.
std::vector<EntityKindId> UnusedKeyKinds(const Draft& draft);

bool HasFloorForKey(RoomId room, const Draft& draft);

// The far end of a side trip is best, and one key to a room. It is in the hundreds.
int MeritAsKeyRoom(RoomId room, Random& random, const Draft& draft);

// Adds a key to the best of `rooms` that the rules allow, and before all to one that pays a debt.
// `fit_doors` then gives it its doors, and the puzzle must be solvable. Returns whether there was
// such a room. It uses `rooms` up.
bool AddKeyToBest(std::vector<KeyRoom>& rooms, EntityKindId kind, Draft& draft,
                  absl::FunctionRef<void()> fit_doors);

}  // namespace undercroft
