// Guarantee 5: every room can be reached, and no order of play cuts a player off from the exit.

#include <algorithm>
#include <string>
#include <vector>

#include "core/verify/checks.h"
#include "core/verify/region_map.h"

namespace undercroft::verification {
namespace {

// Names each key that lies out of the walk's reach and that a lock at its edge needs.
void ReportKeysOutOfReach(const Dungeon& dungeon, const RegionMap& map, const RegionWalk& walk,
                          absl::string_view manner, FaultList& faults) {
  Holdings reported;
  for (const Crossing& crossing : map.crossings) {
    if (!walk.Reached(crossing.from) || walk.Reached(crossing.to)) continue;
    for (int need = crossing.first_key; need < crossing.end_key; ++need) {
      const int key = map.needed_keys[need];
      if (key == kNone || walk.Reached(map.keys[key].region) || reported[key]) continue;
      reported.set(key);
      const Entity& entity = *map.keys[key].entity;
      faults.Add("the key %s, in %s, cannot be reached%s before its lock on %s",
                 Quoted(entity.name), Owner(dungeon, entity.room), manner,
                 Owner(dungeon, crossing.link->id));
    }
  }
}

// Returns whether they all can be.
bool CheckRoomsReached(const Dungeon& dungeon, const RegionMap& map, const RegionWalk& walk,
                       FaultList& faults) {
  if (walk.reached().size() == map.first_rooms.size()) return true;
  ReportKeysOutOfReach(dungeon, map, walk, "", faults);
  const auto lost = [&](const Room& room) { return !walk.Reached(map.region_of[room.id]); };
  const auto& rooms = dungeon.rooms;
  faults.Add("%d of the rooms cannot be reached, such as %s",
             std::count_if(rooms.begin(), rooms.end(), lost),
             Owner(dungeon, std::find_if(rooms.begin(), rooms.end(), lost)->id));
  return false;
}

// What a player has at the far end of a crossing, whichever way they came.
Holdings CertainAfter(const RegionMap& map, const std::vector<Holdings>& certain,
                      const Crossing& crossing) {
  Holdings held = certain[crossing.from];
  if (crossing.secret != kNone) held.set(crossing.secret);
  for (int need = crossing.first_key; need < crossing.end_key; ++need) {
    const int key = map.needed_keys[need];
    if (key == kNone) return Holdings().set();
    held.set(key) |= certain[map.keys[key].region];
  }
  return held;
}

// For each region, what every player who stands in it has. `order` has every region, each after
// one that leads to it, so this most often settles in a few rounds.
std::vector<Holdings> FindCertainHoldings(const RegionMap& map, absl::Span<const int> order,
                                          WorkMeter& meter) {
  std::vector<Holdings> certain(map.first_rooms.size(), Holdings().set());
  certain[order.front()].reset();
  for (bool changed = true; changed && meter.Spend(map.StepsOfWalk());) {
    changed = false;
    for (const int region : order) {
      for (const int index : map.crossings_from[region]) {
        const Crossing& crossing = map.crossings[index];
        const Holdings common = certain[crossing.to] & CertainAfter(map, certain, crossing);
        changed |= common != certain[crossing.to];
        certain[crossing.to] = common;
      }
    }
  }
  return certain;
}

void CheckKeysMatter(const RegionMap& map, const std::vector<Holdings>& certain,
                     FaultList& faults) {
  Holdings has_lock;
  for (const int key : map.needed_keys) {
    if (key != kNone) has_lock.set(key);
  }
  Holdings guards;
  for (const Holdings& held : certain) guards |= held;
  for (size_t key = 0; key < map.keys.size(); ++key) {
    if (guards[key]) continue;
    faults.Add("the key %s %s", Quoted(map.keys[key].entity->name),
               has_lock[key] ? "guards no room: all can be reached without it" : "has no lock");
  }
}

// Only a drop cannot be undone. It is harmless if a player with no more than they must have can get
// to the exit from its foot, or back to its top, where they were safe before.
void CheckDrops(const Dungeon& dungeon, const RegionMap& map, const std::vector<Holdings>& certain,
                int exit, RegionWalk& walk, WorkMeter& meter, FaultList& faults) {
  for (const Crossing& crossing : map.crossings) {
    if (crossing.link->kind != LinkKind::kDrop || crossing.from == crossing.to) continue;
    if (faults.full() || !meter.Spend(map.StepsOfWalk())) return;
    walk.Start(crossing.to, CertainAfter(map, certain, crossing),
               RegionWalk::Secrets::kFindsNoMore);
    walk.TakeAll(exit, crossing.from);
    if (walk.Reached(exit) || walk.Reached(crossing.from)) continue;
    faults.Add("a player who takes the drop of %s can be cut off from the exit",
               Owner(dungeon, crossing.link->id));
    ReportKeysOutOfReach(dungeon, map, walk, " from the foot of that drop", faults);
  }
}

}  // namespace

void CheckSolvable(const Dungeon& dungeon, Ends ends, WorkMeter& meter, FaultList faults) {
  const RegionMap map = MapRegions(dungeon, faults);
  const int entry = map.region_of[ends.entry];
  const int exit = map.region_of[ends.exit];
  RegionWalk walk(map);
  walk.Start(entry, {}, RegionWalk::Secrets::kFindsAll);
  walk.TakeAll();
  if (!CheckRoomsReached(dungeon, map, walk, faults)) return;
  const std::vector<Holdings> certain = FindCertainHoldings(map, walk.reached(), meter);
  if (meter.cancelled()) return;
  CheckKeysMatter(map, certain, faults);

  walk.Start(entry, {}, RegionWalk::Secrets::kFindsNoMore);
  walk.TakeAll();
  if (!walk.Reached(exit)) {
    faults.Add("a player who finds no secret cannot reach the exit");
    ReportKeysOutOfReach(dungeon, map, walk, " without a secret", faults);
  }
  CheckDrops(dungeon, map, certain, exit, walk, meter, faults);
  CheckSolution(dungeon, map, entry, walk, meter, faults);
  CheckQuests(dungeon, map, walk, meter, faults);
}

}  // namespace undercroft::verification
