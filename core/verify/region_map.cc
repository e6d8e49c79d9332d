#include "core/verify/region_map.h"

#include <algorithm>
#include <tuple>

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
  map.regions.reserve(dungeon.rooms.size());
  for (const Room& room : dungeon.rooms) {
    const OwnerId first = joined.Find(room.id);
    if (first == room.id) {
      map.region_of[first] = static_cast<int>(map.regions.size());
      map.regions.push_back({first});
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
  for (int key = 0; key < static_cast<int>(map.keys.size()); ++key) {
    map.keys[key].next = std::exchange(map.regions[map.keys[key].region].first_key, key);
  }
}

void AddCrossings(const Dungeon& dungeon, RegionMap& map, FaultList& faults) {
  const auto add = [&](Crossing crossing) {
    crossing.next = std::exchange(map.regions[crossing.from].first_crossing,
                                  static_cast<int>(map.crossings.size()));
    map.crossings.push_back(crossing);
  };
  map.crossings.reserve(3 * map.regions.size());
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
    add(crossing);
    std::swap(crossing.from, crossing.to);
    if (link.kind != LinkKind::kDrop) add(crossing);
  }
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

void Walk::Start(int region, const Holdings& held, Secrets secrets) {
  held_ = held;
  secrets_ = secrets;
  reached_.assign(map_.regions.size(), false);
  reached_[region] = true;
  order_.reserve(map_.regions.size());
  order_.assign(1, region);
  spread_ = 0;
  first_wait_.assign(map_.keys.size(), kNone);
  waits_.clear();
  waits_.reserve(map_.needed_keys.size());
  Spread();
}

void Walk::Take(int key) {
  held_.set(key);
  for (int wait = std::exchange(first_wait_[key], kNone); wait != kNone; wait = waits_[wait].next) {
    Try(waits_[wait].crossing, waits_[wait].key);
  }
  Spread();
}

void Walk::TakeAll(int stop_at, int or_at) {
  // Taking a key adds to order_.
  for (size_t next = 0; next < order_.size(); ++next) {
    if (stop_at != kNone && (Reached(stop_at) || Reached(or_at))) return;
    for (int key = map_.regions[order_[next]].first_key; key != kNone; key = map_.keys[key].next) {
      Take(key);
    }
  }
}

void Walk::Spread() {
  for (; spread_ < order_.size(); ++spread_) {
    for (int crossing = map_.regions[order_[spread_]].first_crossing; crossing != kNone;
         crossing = map_.crossings[crossing].next) {
      Try(crossing, map_.crossings[crossing].first_key);
    }
  }
}

void Walk::Try(int index, int from_key) {
  const Crossing& crossing = map_.crossings[index];
  if (reached_[crossing.to]) return;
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
  reached_[crossing.to] = true;
  order_.push_back(crossing.to);
}

}  // namespace undercroft::verification
