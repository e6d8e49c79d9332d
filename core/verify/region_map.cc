#include "core/verify/region_map.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/base/disjoint_sets.h"

namespace undercroft::verification {
namespace {

bool IsFree(const Link& link) {
  return link.keys.empty() && !link.secret && link.kind != LinkKind::kDrop;
}

void AddRegions(const Dungeon& dungeon, RegionMap& map) {
  DisjointSets joined(dungeon.rooms.size() + 1);
  for (const Link& link : dungeon.links) {
    if (IsFree(link)) joined.Join(link.from_room, link.to_room);
  }
  map.region_of.resize(dungeon.rooms.size() + 1);
  map.first_rooms.reserve(dungeon.rooms.size());
  for (const Room& room : dungeon.rooms) {
    const OwnerId first = joined.Find(room.id);
    if (first == room.id) {
      map.region_of[first] = Count(map.first_rooms);
      map.first_rooms.push_back(first);
    }
    map.region_of[room.id] = map.region_of[first];
  }
}

void AddKeys(const Dungeon& dungeon, RegionMap& map, FaultList& faults) {
  map.keys.reserve(dungeon.solution.size());
  for (const Entity& entity : dungeon.entities) {
    if (entity.category == Category::kKey)
      map.keys.push_back({&entity, map.region_of[entity.room]});
  }
  std::sort(map.keys.begin(), map.keys.end(), [](const Key& a, const Key& b) {
    return std::tie(a.entity->name, a.entity->id) < std::tie(b.entity->name, b.entity->id);
  });
  const auto same_name = [&](const Key& a, const Key& b) {
    if (a.entity->name != b.entity->name) return false;
    faults.Add("entities %d and %d are both the key %s", a.entity->id, b.entity->id,
               Quoted(a.entity->name));
    return true;
  };
  map.keys.erase(std::unique(map.keys.begin(), map.keys.end(), same_name), map.keys.end());
  map.keys_in = {map.first_rooms.size(), [&](auto add) {
                   for (int key = 0; key < Count(map.keys); ++key) add(map.keys[key].region, key);
                 }};
}

void AddCrossings(const Dungeon& dungeon, RegionMap& map, FaultList& faults) {
  map.crossings.reserve(3 * map.first_rooms.size());
  map.needed_keys.reserve(2 * map.keys.size());
  int next_secret = kMaxKeys;
  for (const Link& link : dungeon.links) {
    if (IsFree(link)) continue;
    Crossing crossing = {&link, map.region_of[link.from_room], map.region_of[link.to_room]};
    crossing.first_key = static_cast<int>(map.needed_keys.size());
    for (const std::string& name : link.keys) {
      map.needed_keys.push_back(map.FindKey(name));
      if (map.needed_keys.back() == kNone) {
        faults.Add("%s needs the key %s, which is nowhere", Owner(dungeon, link.id), Quoted(name));
      }
    }
    crossing.end_key = static_cast<int>(map.needed_keys.size());
    if (link.secret && next_secret < static_cast<int>(Holdings().size())) {
      crossing.secret = next_secret++;
    }
    map.has_one_way |= link.kind == LinkKind::kDrop && crossing.from != crossing.to;
    map.crossings.push_back(crossing);
    std::swap(crossing.from, crossing.to);
    if (link.kind != LinkKind::kDrop) map.crossings.push_back(crossing);
  }
  map.crossings_from = {map.first_rooms.size(), [&](auto add) {
                          for (int index = 0; index < Count(map.crossings); ++index)
                            add(map.crossings[index].from, index);
                        }};
}

}  // namespace

int RegionMap::FindKey(absl::string_view name) const {
  const auto found = std::partition_point(keys.begin(), keys.end(),
                                          [&](const Key& key) { return key.entity->name < name; });
  if (found == keys.end() || found->entity->name != name) return kNone;
  return static_cast<int>(found - keys.begin());
}

RegionMap MapRegions(const Dungeon& dungeon, FaultList& faults) {
  RegionMap map;
  AddRegions(dungeon, map);
  AddKeys(dungeon, map, faults);
  AddCrossings(dungeon, map, faults);
  return map;
}

void RegionWalk::Start(int region, const Holdings& held, Secrets secrets) {
  held_ = held;
  secrets_ = secrets;
  walk_.Restart();
  walk_.Reach(region);
  first_wait_.assign(map_.keys.size(), kNone);
  waits_.clear();
  waits_.reserve(map_.needed_keys.size());
  Spread();
}

void RegionWalk::Take(int key) {
  held_.set(key);
  for (int wait = std::exchange(first_wait_[key], kNone); wait != kNone; wait = waits_[wait].next) {
    Try(waits_[wait].crossing, waits_[wait].key);
  }
  Spread();
}

void RegionWalk::TakeAll(int stop_at, int or_at) {
  // Taking a key adds to the regions reached.
  for (size_t next = 0; next < reached().size(); ++next) {
    if (stop_at != kNone && (Reached(stop_at) || Reached(or_at))) return;
    for (const int key : map_.keys_in[reached()[next]]) Take(key);
  }
}

void RegionWalk::Spread() {
  walk_.Run([&](int region) {
    for (const int index : map_.crossings_from[region]) Try(index, map_.crossings[index].first_key);
  });
}

void RegionWalk::Try(int index, int from_key) {
  const Crossing& crossing = map_.crossings[index];
  if (Reached(crossing.to)) return;
  const bool known = crossing.secret != kNone && held_[crossing.secret];
  if (crossing.link->secret && secrets_ == Secrets::kFindsNoMore && !known) return;
  for (int need = from_key; need < crossing.end_key; ++need) {
    const int key = map_.needed_keys[need];
    if (key == kNone) return;
    if (held_[key]) continue;
    waits_.push_back({index, need, first_wait_[key]});
    first_wait_[key] = static_cast<int>(waits_.size()) - 1;
    return;
  }
  walk_.Reach(crossing.to);
}

}  // namespace undercroft::verification
