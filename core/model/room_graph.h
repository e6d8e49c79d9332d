// The exits of each room of a finished dungeon, as its links state them.
#pragma once

#include <cassert>
#include <cstdint>
#include <cstdlib>

#include "absl/types/span.h"
#include "core/base/adjacency.h"
#include "core/model/dungeon.h"
#include "core/model/role_traits.h"

namespace undercroft {

// A link as seen from one of its rooms: the link's id from its `from_room`, and the negative from
// its `to_room`. So -exit is the same link from the other end. 0 is none.
using ExitId = int32_t;

// Into the dungeon's links.
inline int LinkIndexOf(const Dungeon& dungeon, ExitId exit) {
  const int index = std::abs(exit) - Count(dungeon.rooms) - 1;
  assert(index >= 0 && index < Count(dungeon.links));
  return index;
}
inline const Link& LinkOf(const Dungeon& dungeon, ExitId exit) {
  return dungeon.links[LinkIndexOf(dungeon, exit)];
}

// The room that the exit leaves, and the one that it leads to.
inline OwnerId RoomBefore(const Dungeon& dungeon, ExitId exit) {
  const Link& link = LinkOf(dungeon, exit);
  return exit > 0 ? link.from_room : link.to_room;
}
inline OwnerId RoomBeyond(const Dungeon& dungeon, ExitId exit) {
  return RoomBefore(dungeon, -exit);
}

// Such an exit can be seen, but never taken.
inline bool IsFootOfDrop(const Dungeon& dungeon, ExitId exit) {
  return exit < 0 && LinkOf(dungeon, exit).kind == LinkKind::kDrop;
}

// Whether no way to the exit may avoid the room, if it is on the critical path.
inline bool BarsWay(const Room& room) {
  return room.bars_way.value_or(DefaultTraits(room.role).bars_way);
}

// It holds only ids, so the dungeon may be moved or copied. The dungeon's ids must be as CheckForm
// requires; whether its tiles agree with its links is for CheckGuarantees to prove.
class RoomGraph {
 public:
  // Lists each room's exits from its last link to its first.
  explicit RoomGraph(const Dungeon& dungeon)
      : exits_(dungeon.rooms.size() + 1, [&](auto add) {
          for (auto link = dungeon.links.rbegin(); link != dungeon.links.rend(); ++link) {
            add(link->from_room, link->id);
            add(link->to_room, -link->id);
          }
        }) {}

  // Lists them in the order of `exits`, which has every exit once.
  RoomGraph(const Dungeon& dungeon, absl::Span<const ExitId> exits)
      : exits_(dungeon.rooms.size() + 1, [&](auto add) {
          for (const ExitId exit : exits) add(RoomBefore(dungeon, exit), exit);
        }) {
    assert(exits.size() == 2 * dungeon.links.size());
  }

  absl::Span<const ExitId> ExitsOf(OwnerId room) const { return exits_[room]; }

  // The first exit of `from` that leads to `to`, or 0.
  ExitId ExitBetween(const Dungeon& dungeon, OwnerId from, OwnerId to) const {
    for (const ExitId exit : ExitsOf(from)) {
      if (RoomBeyond(dungeon, exit) == to) return exit;
    }
    return 0;
  }

 private:
  Adjacency<OwnerId, ExitId> exits_;
};

}  // namespace undercroft
