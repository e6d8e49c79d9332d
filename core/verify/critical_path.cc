// Guarantee 4: the critical path is the shortest way out, and no way avoids its bosses.

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "core/base/walk.h"
#include "core/gates/puzzle.h"
#include "core/model/role_traits.h"
#include "core/verify/checks.h"
#include "core/verify/shortcuts.h"

namespace undercroft::verification {
namespace {

constexpr int kOffPath = -1;

OwnerId FindOnly(const Dungeon& dungeon, absl::string_view role, FaultList& faults) {
  OwnerId found = 0;
  int count = 0;
  for (const Room& room : dungeon.rooms) {
    if (room.role != role) continue;
    found = room.id;
    ++count;
  }
  if (count == 1) return found;
  faults.Add("%d rooms have the role %s, not one", count, role);
  return 0;
}

void CheckNumbers(const Dungeon& dungeon, FaultList& faults) {
  const int count = static_cast<int>(dungeon.rooms.size());
  std::vector<bool> taken(count);
  for (const Room& room : dungeon.rooms) {
    if (room.order < 0 || room.order >= count || taken[room.order]) {
      faults.Add("%s has order %d, but order must number the rooms from 0 to %d",
                 Owner(dungeon, room.id), room.order, count - 1);
    } else {
      taken[room.order] = true;
    }
    if (room.tension < 0 || room.tension > 100) {
      faults.Add("%s has tension %d, outside 0 to 100", Owner(dungeon, room.id), room.tension);
    }
  }
}

// Returns whether the path can be walked. Fills in `step_of` for the rooms on it.
bool CheckSteps(const Dungeon& dungeon, const RoomGraph& graph, std::vector<int>& step_of,
                FaultList& faults) {
  const std::vector<OwnerId>& path = dungeon.critical_path;
  for (int step = 0; step < static_cast<int>(path.size()); ++step) {
    const OwnerId room = path[step];
    if (std::exchange(step_of[room], step) != kOffPath) {
      faults.Add("the critical path visits %s twice", Owner(dungeon, room));
      return false;
    }
    if (step == 0) continue;
    const OwnerId last = path[step - 1];
    const ExitId exit = graph.ExitBetween(dungeon, last, room);
    if (exit == 0 || IsWrongWay(dungeon, exit)) {
      faults.Add("the critical path goes from %s to %s, but %s", Owner(dungeon, last),
                 Owner(dungeon, room),
                 exit == 0                     ? "no link does"
                 : IsFootOfDrop(dungeon, exit) ? "that is up a drop"
                                               : "that door is barred on this side");
      return false;
    }
    if (const Link& link = LinkOf(dungeon, exit); link.secret) {
      faults.Add("the critical path uses %s, which is secret", Owner(dungeon, link.id));
    }
    if (dungeon.rooms[room - 1].order <= dungeon.rooms[last - 1].order) {
      faults.Add("order does not rise along the critical path from %s to %s", Owner(dungeon, last),
                 Owner(dungeon, room));
    }
  }
  return true;
}

// A path room can be avoided just when an earlier one leads, off the path, to a later one.
void CheckBossesBarTheWay(const Dungeon& dungeon, const RoomGraph& graph,
                          const std::vector<int>& step_of, FaultList& faults) {
  Walk<OwnerId> walk(dungeon.rooms.size() + 1);
  int furthest = 0;
  for (const OwnerId start : dungeon.critical_path) {
    if (furthest > step_of[start] && BarsWay(dungeon.rooms[start - 1])) {
      faults.Add("%s can be avoided, by a way round it to %s", Owner(dungeon, start),
                 Owner(dungeon, dungeon.critical_path[furthest]));
    }
    walk.Reach(start);
    walk.Run([&](OwnerId room) {
      for (const ExitId exit : graph.ExitsOf(room)) {
        if (IsWrongWay(dungeon, exit)) continue;
        const OwnerId to = RoomBeyond(dungeon, exit);
        furthest = std::max(furthest, step_of[to]);
        if (step_of[to] == kOffPath) walk.Reach(to);
      }
    });
  }
}

}  // namespace

Ends CheckCriticalPath(const Dungeon& dungeon, const RoomGraph& graph, FaultList faults) {
  const Ends ends = {FindOnly(dungeon, "entry", faults), FindOnly(dungeon, "exit", faults)};
  CheckNumbers(dungeon, faults);
  if (ends.entry == 0 || ends.exit == 0) return ends;
  const std::vector<OwnerId>& path = dungeon.critical_path;
  if (path.empty() || path.front() != ends.entry || path.back() != ends.exit) {
    faults.Add("the critical path does not run from %s to %s", Owner(dungeon, ends.entry),
               Owner(dungeon, ends.exit));
    return ends;
  }
  std::vector<int> step_of(dungeon.rooms.size() + 1, kOffPath);
  if (!CheckSteps(dungeon, graph, step_of, faults)) return ends;
  // A flow that is spliced in has no boss, and one that is the whole dungeon has both ends.
  const std::string& first_flow = dungeon.rooms[ends.entry - 1].flow;
  const bool whole = !first_flow.empty() && first_flow == dungeon.rooms[ends.exit - 1].flow;
  for (const Room& room : dungeon.rooms) {
    const bool drawn = whole && room.flow == first_flow;
    if (step_of[room.id] == kOffPath && !drawn && DefaultTraits(room.role).landmark_only) {
      faults.Add("%s is not on the critical path", Owner(dungeon, room.id));
    }
  }
  // Only the recipe can say which drawn rooms have a secret, so CheckRules asks again.
  CheckNoShortcut(dungeon, graph, [](const Room& room) { return !room.flow.empty(); }, faults);
  CheckBossesBarTheWay(dungeon, graph, step_of, faults);
  return ends;
}

}  // namespace undercroft::verification
