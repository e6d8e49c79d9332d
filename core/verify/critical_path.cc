// Guarantee 4: the critical path is the shortest way out, and no way avoids its bosses.

#include <algorithm>
#include <utility>
#include <vector>

#include "core/verify/checks.h"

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
    const absl::Span<const Way> ways = graph.WaysFrom(last);
    const auto* way =
        std::find_if(ways.begin(), ways.end(), [&](const Way& each) { return each.to == room; });
    if (way == ways.end() || !way->passable) {
      faults.Add("the critical path goes from %s to %s, but %s", Owner(dungeon, last),
                 Owner(dungeon, room), way == ways.end() ? "no link does" : "that is up a drop");
      return false;
    }
    if (way->link->secret) {
      faults.Add("the critical path uses %s, which is secret", Owner(dungeon, way->link->id));
    }
    if (dungeon.rooms[room - 1].order <= dungeon.rooms[last - 1].order) {
      faults.Add("order does not rise along the critical path from %s to %s", Owner(dungeon, last),
                 Owner(dungeon, room));
    }
  }
  return true;
}

void CheckNoShortcut(const Dungeon& dungeon, const RoomGraph& graph, Ends ends, FaultList& faults) {
  std::vector<int> distance(dungeon.rooms.size() + 1, -1);
  std::vector<OwnerId> queue;
  queue.reserve(dungeon.rooms.size());
  queue.push_back(ends.entry);
  distance[ends.entry] = 0;
  for (size_t next = 0; next < queue.size(); ++next) {
    const OwnerId room = queue[next];
    for (const Way& way : graph.WaysFrom(room)) {
      if (!way.passable || distance[way.to] >= 0) continue;
      distance[way.to] = distance[room] + 1;
      queue.push_back(way.to);
    }
  }
  const std::vector<OwnerId>& path = dungeon.critical_path;
  const int steps = static_cast<int>(path.size()) - 1;
  if (distance[ends.exit] == steps) return;
  int step = 0;
  while (distance[path[step]] == step) ++step;
  faults.Add("the critical path has %d links, but there is a way of %d, with a shortcut to %s",
             steps, distance[ends.exit], Owner(dungeon, path[step]));
}

// A path room can be avoided just when an earlier one leads, off the path, to a later one.
void CheckBossesBarTheWay(const Dungeon& dungeon, const RoomGraph& graph,
                          const std::vector<int>& step_of, FaultList& faults) {
  std::vector<bool> seen(dungeon.rooms.size() + 1);
  std::vector<OwnerId> pending;
  pending.reserve(dungeon.rooms.size());
  int furthest = 0;
  for (const OwnerId start : dungeon.critical_path) {
    const absl::string_view role = dungeon.rooms[start - 1].role;
    if (furthest > step_of[start] && (role == "boss" || role == "miniboss")) {
      faults.Add("%s can be avoided, by a way round it to %s", Owner(dungeon, start),
                 Owner(dungeon, dungeon.critical_path[furthest]));
    }
    pending.push_back(start);
    while (!pending.empty()) {
      const OwnerId room = pending.back();
      pending.pop_back();
      for (const Way& way : graph.WaysFrom(room)) {
        if (!way.passable) continue;
        furthest = std::max(furthest, step_of[way.to]);
        if (step_of[way.to] != kOffPath || seen[way.to]) continue;
        seen[way.to] = true;
        pending.push_back(way.to);
      }
    }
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
  for (const Room& room : dungeon.rooms) {
    if (step_of[room.id] == kOffPath && room.role == absl::string_view("boss")) {
      faults.Add("%s is not on the critical path", Owner(dungeon, room.id));
    }
  }
  CheckNoShortcut(dungeon, graph, ends, faults);
  CheckBossesBarTheWay(dungeon, graph, step_of, faults);
  return ends;
}

}  // namespace undercroft::verification
