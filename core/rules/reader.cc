#include "core/rules/reader.h"

#include <cassert>

namespace undercroft {

int RuleReader::LinksTo(const LabelSet& labels, RoomId room) const {
  assert(facts_.pending.Finished());
  if (!from_labelled_ || labelled_ != labels) {
    labelled_ = labels;
    Walk<RoomId>& walk = from_labelled_.emplace(facts_.rooms.size());
    for (const RoomId id : facts_.rooms.ids()) {
      if ((facts_.rooms[id].labels & labels).any()) walk.Reach(id);
    }
    walk.Run(
        [&](RoomId at) { facts_.ForEachExit(at, [&](LinkId, RoomId next) { walk.Reach(next); }); });
    meter_.Spend(facts_.rooms.count());
  }
  return from_labelled_->DistanceTo(room);
}

}  // namespace undercroft
