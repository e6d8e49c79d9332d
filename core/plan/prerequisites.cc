#include "core/plan/prerequisites.h"

namespace undercroft {

Prerequisites::Prerequisites(const Draft& draft)
    : meter_(draft.budget().meter()),
      earlier_(draft.rooms().size()),
      later_(draft.rooms().size()),
      walk_(draft.rooms().size()) {
  for (const RoomId room : IdRange<RoomId>{1, draft.rooms().count()}) {
    Add(room, draft.rooms()[room].parent, /*shuts=*/false);
  }
  for (const DraftLock& lock : draft.locks()) {
    const RoomId door = draft.facts().links[lock.link].rooms[1];
    if (draft.rooms()[door].parent_link != lock.link) continue;
    Add(door, draft.keys()[lock.key].room, lock.shuts);
  }
}

void Prerequisites::Add(RoomId door, RoomId key_room, bool shuts) {
  earlier_[door].push_back({key_room, shuts});
  later_[key_room].push_back(door);
}

RoomFlags Prerequisites::After(absl::Span<const RoomId> rooms) {
  walk_.Restart();
  for (const RoomId room : rooms) walk_.Reach(room);
  walk_.Run([&](RoomId room) {
    for (const RoomId next : later_[room]) walk_.Reach(next);
  });
  return Reached();
}

RoomFlags Prerequisites::Back(RoomId room, bool with_shut_doors) {
  walk_.Restart();
  walk_.Reach(room);
  walk_.Run([&](RoomId later) {
    for (const Need& need : earlier_[later]) {
      if (with_shut_doors || !need.shuts) walk_.Reach(need.room);
    }
  });
  return Reached();
}

RoomFlags Prerequisites::Reached() {
  RoomFlags flags(earlier_.size());
  for (const RoomId room : walk_.reached()) flags[room] = 1;
  meter_.Spend(flags.count());
  return flags;
}

}  // namespace undercroft
