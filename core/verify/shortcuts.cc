#include "core/verify/shortcuts.h"

#include <vector>

#include "core/base/walk.h"
#include "core/gates/puzzle.h"

namespace undercroft::verification {

void CheckNoShortcut(const Dungeon& dungeon, const RoomGraph& graph,
                     absl::FunctionRef<bool(const Room&)> draws_secret, FaultList& faults) {
  const auto is_excused = [&](const Link& link) {
    return link.secret && (draws_secret(dungeon.rooms[link.from_room - 1]) ||
                           draws_secret(dungeon.rooms[link.to_room - 1]));
  };
  const std::vector<OwnerId>& path = dungeon.critical_path;
  Walk<OwnerId> walk(dungeon.rooms.size() + 1);
  walk.Reach(path.front());
  walk.Run([&](OwnerId room) {
    for (const ExitId exit : graph.ExitsOf(room)) {
      if (IsWrongWay(dungeon, exit) || is_excused(LinkOf(dungeon, exit))) continue;
      walk.Reach(RoomBeyond(dungeon, exit));
    }
  });
  const int steps = static_cast<int>(path.size()) - 1;
  if (walk.DistanceTo(path.back()) >= steps) return;
  int step = 0;
  while (walk.DistanceTo(path[step]) >= step) ++step;
  faults.Add("the critical path has %d links, but there is a way of %d, with a shortcut to %s",
             steps, walk.DistanceTo(path.back()), Owner(dungeon, path[step]));
}

}  // namespace undercroft::verification
