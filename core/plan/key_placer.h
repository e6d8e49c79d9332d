// Places the keys that a recipe declares. No order of play can get a party stuck among them:
//  - a kept key or a lever lies where none of its own doors is a prerequisite, and past a secret
//    only if the exit does not need it;
//  - no way leads through both a door that a switch opens and one that it shuts;
//  - each door of a spent key has a copy that whoever comes to the door can fetch, at no cost. So a
//    party that has looked everywhere can pay for every door that it has found.
// Among gates that a flow has drawn these are only a guide, and each key is proved as it is placed.
#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "core/base/random.h"
#include "core/plan/draft.h"

namespace undercroft {

// A door is named by the room behind it.
struct WantedKey {
  const KeySpec* spec;
  // The doors to add, and the fewest that will do. A flow's own come on top of both.
  int doors = 1;
  int least = 1;
  KeyId held;                    // Valid where a flow has placed it.
  std::vector<RoomId> reserved;  // Doors that are locked for it already.

  // The message for when only that many found a place.
  std::string TooFewDoors(int found) const;
};

// Locks each key's remaining doors and puts it in its room, in the order given. If `strict`, it
// fails rather than make a switch that shuts nothing.
absl::Status PlaceKeys(absl::Span<const WantedKey> keys, bool strict, Random& random, Draft& draft);

}  // namespace undercroft
