// What must be visited before what, by a player who keeps to a draft's tree: a room comes after its
// parent, and after the kept keys and the levers of its door. While that has no cycle, every room
// can be reached. Where a flow has drawn gates it is only a guide, and IsSolvable decides.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "core/base/walk.h"
#include "core/plan/draft.h"

namespace undercroft {

// A flag for each room.
using RoomFlags = IdVector<RoomId, uint8_t>;

class Prerequisites {
 public:
  // Takes in the draft's rooms, and the locks that it has so far.
  explicit Prerequisites(const Draft& draft);

  // The way into `door` now needs what lies in `key_room`, or with `shuts` is shut by it.
  void Add(RoomId door, RoomId key_room, bool shuts);

  // These rooms, and all that come after one of them.
  RoomFlags After(absl::Span<const RoomId> rooms);
  // The room, and all that may have to be visited before it.
  RoomFlags Before(RoomId room) { return Back(room, /*with_shut_doors=*/true); }
  // The room, and all that whoever stands in it has visited. A lever that only shuts is not one.
  RoomFlags SurelyBefore(RoomId room) { return Back(room, /*with_shut_doors=*/false); }

 private:
  struct Need {
    RoomId room;
    bool shuts = false;
  };

  RoomFlags Back(RoomId room, bool with_shut_doors);
  RoomFlags Reached();

  WorkMeter& meter_;
  IdVector<RoomId, std::vector<Need>> earlier_;
  IdVector<RoomId, std::vector<RoomId>> later_;
  Walk<RoomId> walk_;
};

}  // namespace undercroft
