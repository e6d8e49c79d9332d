#include "core/rules/reader.h"

#include <cassert>

namespace undercroft {

int RuleReader::LinksTo(const LabelSet& labels, RoomId room) const {
  assert(facts_.pending.Finished());
  for (const auto& [known, walk] : walks_from_) {
    if (known == labels) return walk.DistanceTo(room);
  }
  Walk<RoomId>& walk = walks_from_.emplace_back(labels, facts_.rooms.size()).second;
  for (const RoomId id : facts_.rooms.ids()) {
    if ((facts_.rooms[id].labels & labels).any()) walk.Reach(id);
  }
  walk.Run(
      [&](RoomId at) { facts_.ForEachExit(at, [&](LinkId, RoomId next) { walk.Reach(next); }); });
  meter_.Spend(facts_.rooms.count());
  return walk.DistanceTo(room);
}

}  // namespace undercroft
