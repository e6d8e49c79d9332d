// The dungeon's solving order is true.

#include <algorithm>
#include <utility>
#include <vector>

#include "core/verify/checks.h"
#include "core/verify/region_map.h"

namespace undercroft::verification {
namespace {

// `step_of` gives each key's place in the solution.
void CheckOpenedLinks(const Dungeon& dungeon, const RegionMap& map, const std::vector<int>& step_of,
                      FaultList& faults) {
  std::vector<int> opened_at(dungeon.rooms.size() + dungeon.links.size() + 1, kNone);
  for (const Crossing& crossing : map.crossings) {
    for (int need = crossing.first_key; need < crossing.end_key; ++need) {
      if (map.needed_keys[need] == kNone) return;
      int& step = opened_at[crossing.link->id];
      step = std::max(step, step_of[map.needed_keys[need]]);
    }
  }
  for (int step = 0; step < static_cast<int>(dungeon.solution.size()); ++step) {
    for (const OwnerId link : dungeon.solution[step].opens) {
      if (opened_at[link] == step) {
        opened_at[link] = kNone;
      } else {
        faults.Add("the solution says that the key %s opens %s, which it does not",
                   Quoted(dungeon.solution[step].key), Owner(dungeon, link));
      }
    }
  }
  for (const Link& link : dungeon.links) {
    if (opened_at[link.id] == kNone) continue;
    faults.Add("the solution omits that the key %s opens %s",
               Quoted(dungeon.solution[opened_at[link.id]].key), Owner(dungeon, link.id));
  }
}

// Each key's place in the solution; empty unless every key has one.
std::vector<int> PlaceKeys(const Dungeon& dungeon, const RegionMap& map, FaultList& faults) {
  std::vector<int> step_of(map.keys.size(), kNone);
  for (int index = 0; index < static_cast<int>(dungeon.solution.size()); ++index) {
    const SolutionStep& step = dungeon.solution[index];
    const int key = map.FindKey(step.key);
    if (key == kNone || std::exchange(step_of[key], index) != kNone) {
      faults.Add("the solution fetches the key %s, %s", Quoted(step.key),
                 key == kNone ? "which is nowhere" : "twice");
      return {};
    }
    if (const OwnerId room = map.keys[key].entity->room; step.room != room) {
      faults.Add("the solution fetches the key %s from %s, but it is in %s", Quoted(step.key),
                 Owner(dungeon, step.room), Owner(dungeon, room));
    }
  }
  if (const auto left = std::find(step_of.begin(), step_of.end(), kNone); left != step_of.end()) {
    faults.Add("the solution leaves out the key %s",
               Quoted(map.keys[left - step_of.begin()].entity->name));
    return {};
  }
  return step_of;
}

// One player fetches the keys in order, and can turn aside to any room at some point on the way.
void FollowSolution(const Dungeon& dungeon, const RegionMap& map, int entry, RegionWalk& walk,
                    WorkMeter& meter, FaultList& faults) {
  std::vector<bool> within_reach(map.first_rooms.size());
  const auto note_reach = [&] {
    for (const int region : walk.reached()) within_reach[region] = true;
  };
  Holdings held;
  walk.Start(entry, held, RegionWalk::Secrets::kFindsAll);
  for (const SolutionStep& step : dungeon.solution) {
    if (!meter.Spend(map.StepsOfWalk())) return;
    const int key = map.FindKey(step.key);
    if (!walk.Reached(map.keys[key].region)) {
      return faults.Add("the solution fetches the key %s at a point where %s cannot be reached",
                        Quoted(step.key), Owner(dungeon, map.keys[key].entity->room));
    }
    held.set(key);
    if (map.has_one_way) {
      note_reach();
      walk.Start(map.keys[key].region, held, RegionWalk::Secrets::kFindsAll);
    } else {
      walk.Take(key);
    }
  }
  note_reach();
  const auto missed = std::find(within_reach.begin(), within_reach.end(), false);
  if (missed == within_reach.end()) return;
  faults.Add("%s cannot be reached: the keys to it lie past a drop, with no way back",
             Owner(dungeon, map.first_rooms[missed - within_reach.begin()]));
}

}  // namespace

void CheckSolution(const Dungeon& dungeon, const RegionMap& map, int entry, RegionWalk& walk,
                   WorkMeter& meter, FaultList& faults) {
  const std::vector<int> step_of = PlaceKeys(dungeon, map, faults);
  if (step_of.empty()) return;
  FollowSolution(dungeon, map, entry, walk, meter, faults);
  CheckOpenedLinks(dungeon, map, step_of, faults);
}

}  // namespace undercroft::verification
