#include "core/diagnose/overruled.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/disjoint_sets.h"
#include "core/base/status.h"
#include "core/model/holdings.h"
#include "core/model/room_graph.h"

namespace undercroft {
namespace {

using Promises = std::vector<ChanceWatch::Promise>;

// For finding the rules at fault: a few seconds.
constexpr Work kBudget = 30'000;
// With fewer dungeons that break a promise, leaving out any rule might mend them all by luck.
constexpr int kFewestToBlame = 8;

bool IsDrop(const Link& link) { return link.kind == LinkKind::kDrop; }
bool IsOpen(const Link& link) { return link.kind == LinkKind::kOpen; }

// Whether the links that `counts` picks make a ring by themselves. The open ways of a super-room
// are not the recipe's loops.
template <typename Counts>
bool HasRingOf(const Dungeon& dungeon, Counts counts) {
  DisjointSets joined(dungeon.rooms.size() + 1);
  for (const Link& link : dungeon.links) {
    if (IsOpen(link) || !counts(link)) continue;
    if (joined.Find(link.from_room) == joined.Find(link.to_room)) return true;
    joined.Join(link.from_room, link.to_room);
  }
  return false;
}

// A secret that is the only way in is a production's, and no loop.
bool HasSecretLoop(const Dungeon& dungeon) {
  DisjointSets joined(dungeon.rooms.size() + 1);
  for (const bool secret : {false, true}) {
    for (const Link& link : dungeon.links) {
      if (link.secret != secret) continue;
      if (secret && joined.Find(link.from_room) == joined.Find(link.to_room)) return true;
      joined.Join(link.from_room, link.to_room);
    }
  }
  return false;
}

std::vector<bool> PathRooms(const Dungeon& dungeon) {
  std::vector<bool> is_path(dungeon.rooms.size() + 1);
  for (const OwnerId room : dungeon.critical_path) is_path[room] = true;
  return is_path;
}

// Declared keys and their doors stand where the recipe puts them, whatever `locks` says.
bool IsUndeclared(const Dungeon& dungeon, const std::string& key) {
  return std::ranges::count(dungeon.keys, key, &DeclaredKey::name) == 0;
}
int64_t KeysOn(const Dungeon& dungeon, const Link& link) {
  return std::ranges::count_if(link.keys,
                               [&](const std::string& key) { return IsUndeclared(dungeon, key); });
}

bool HasLock(const Dungeon& dungeon, bool on_path) {
  const std::vector<bool> is_path = PathRooms(dungeon);
  return std::ranges::any_of(dungeon.links, [&](const Link& link) {
    return KeysOn(dungeon, link) > 0 &&
           (is_path[link.from_room] && is_path[link.to_room]) == on_path;
  });
}

bool HasNestedKey(const Dungeon& dungeon) {
  const std::vector<bool> is_path = PathRooms(dungeon);
  DisjointSets joined(dungeon.rooms.size() + 1);
  for (const Link& link : dungeon.links) {
    const bool on_path = is_path[link.from_room] && is_path[link.to_room];
    if (on_path || KeysOn(dungeon, link) == 0) joined.Join(link.from_room, link.to_room);
  }
  return std::ranges::any_of(dungeon.solution, [&](const SolutionStep& step) {
    return IsUndeclared(dungeon, step.key) &&
           joined.Find(step.room) != joined.Find(dungeon.critical_path.front());
  });
}

bool HasSecondKeyhole(const Dungeon& dungeon) {
  return std::ranges::any_of(dungeon.links,
                             [&](const Link& link) { return KeysOn(dungeon, link) > 1; });
}

bool HasOpenEnd(const Dungeon& dungeon, const Role& role) {
  const std::vector<bool> is_path = PathRooms(dungeon);
  const RoomGraph graph(dungeon);
  return std::ranges::any_of(dungeon.rooms, [&](const Room& room) {
    return room.role == role.name && room.flow.empty() && !is_path[room.id] &&
           graph.ExitsOf(room.id).size() > 1;
  });
}

bool HasSmallCluster(const Dungeon& dungeon, const ClusterKind& kind) {
  return std::ranges::any_of(dungeon.clusters, [&](const Cluster& cluster) {
    return cluster.kind == kind.name &&
           std::ranges::count(dungeon.rooms, cluster.id, &Room::cluster) < kind.rooms.min;
  });
}

void AddRoomPromises(const Recipe& recipe, Promises& promises) {
  for (const Role& role : recipe.roles) {
    if (!role.dead_end) continue;
    promises.push_back({{"roles", role.name, "dead_end"},
                        "such a room with a second link",
                        [&role](const Dungeon& dungeon) { return HasOpenEnd(dungeon, role); }});
  }
  // The clusters are scaled to these.
  if (recipe.path.steps || recipe.branches.rooms || !recipe.path.flows.empty()) return;
  for (const ClusterKind& kind : recipe.cluster_kinds) {
    promises.push_back(
        {{"clusters", kind.name, "rooms"},
         "such a cluster with fewer rooms",
         [&kind](const Dungeon& dungeon) { return HasSmallCluster(dungeon, kind); }});
  }
}

void AddLinkPromises(const Recipe& recipe, Promises& promises) {
  const auto add = [&](bool made, KeyParts key, const char* breach, bool (*test)(const Dungeon&)) {
    if (made) promises.push_back({std::move(key), breach, test});
  };
  const BranchSpec& branches = recipe.branches;
  const bool generated = recipe.path.flows.empty();  // These chances say nothing of drawn loops.
  add(generated && branches.drop_chance == 0, {"branches", "drop_chance"}, "a drop",
      [](const Dungeon& dungeon) { return std::ranges::any_of(dungeon.links, IsDrop); });
  add(generated && branches.drop_chance == 100, {"branches", "drop_chance"},
      "a loop that is no drop",
      [](const Dungeon& dungeon) { return HasRingOf(dungeon, std::not_fn(IsDrop)); });
  add(generated && branches.secret_chance == 0, {"branches", "secret_chance"}, "a secret loop",
      HasSecretLoop);
  add(generated && branches.secret_chance == 100, {"branches", "secret_chance"},
      "a loop that is no secret", [](const Dungeon& dungeon) {
        return HasRingOf(dungeon, [](const Link& link) { return !link.secret; });
      });
  add(recipe.locks.path_share == 0, {"locks", "path_share"}, "a lock on the path",
      [](const Dungeon& dungeon) { return HasLock(dungeon, /*on_path=*/true); });
  add(recipe.locks.path_share == 100, {"locks", "path_share"}, "a lock off the path",
      [](const Dungeon& dungeon) { return HasLock(dungeon, /*on_path=*/false); });
  add(recipe.locks.nest_chance == 0, {"locks", "nest_chance"}, "a key behind a side door's lock",
      HasNestedKey);
  add(recipe.locks.nest_chance == 100, {"locks", "nest_chance"}, "a door with a second key",
      HasSecondKeyhole);
  add(recipe.architecture.super_rooms.share == 0, {"super_rooms", "share"}, "a super-room",
      [](const Dungeon& dungeon) { return std::ranges::any_of(dungeon.links, IsOpen); });
}

// Where its links must share a passage, a prefab's room is larger than its drawing.
void AddPrefabPromises(const Recipe& recipe, Promises& promises) {
  for (const Prefab& prefab : recipe.architecture.prefabs) {
    const auto is_larger = [&prefab](const Room& room) {
      return room.prefab == prefab.name &&
             room.bounds.area() > prefab.poses.front().width * prefab.poses.front().height;
    };
    ChanceWatch::Promise& promise = promises.emplace_back();
    promise.key = {"prefabs", prefab.name, "map"};
    promise.breach =
        "such a room with floor outside its wall, where links that found no socket of their own "
        "meet,";
    promise.is_broken = [is_larger](const Dungeon& dungeon) {
      return std::ranges::any_of(dungeon.rooms, is_larger);
    };
  }
}

// One kind of content, and the keys that set its chance.
struct Filling {
  Category category;
  const char* role_key;
  const char* noun;
  Chances (*role_chances)(const RolePopulation&);
  const char* cluster_key = nullptr;
  int ClusterKind::* cluster_chance = nullptr;
};

constexpr std::array<Filling, 4> kFillings = {{
    {Category::kEnemy, "enemies", "enemies",
     [](const RolePopulation& role) { return role.enemy_chances; }, "enemy_chance",
     &ClusterKind::enemy_chance},
    {Category::kHazard, "hazards", "hazards",
     [](const RolePopulation& role) { return role.hazards.chances; }, "hazard_chance",
     &ClusterKind::hazard_chance},
    {Category::kPickup, "loot", "pickups",
     [](const RolePopulation& role) { return role.loot.chances; }, "pickup_chance",
     &ClusterKind::pickup_chance},
    {Category::kProp, "props", "props",
     [](const RolePopulation& role) { return role.props.chances; }},
}};

// Whether a room that `picks` picks has such content or, with `filled` false, has none. What a
// prefab holds was drawn there, whatever the chance.
template <typename Picks>
bool HasRoom(const Dungeon& dungeon, Category category, bool filled, Picks picks) {
  const std::vector<RoomHoldings> holdings = HoldingsOf(dungeon);
  return std::ranges::any_of(dungeon.rooms, [&](const Room& room) {
    const RoomHoldings& held = holdings[room.id];
    return (held.entities[category] > 0) == filled && (!filled || room.prefab.empty()) &&
           picks(room, held);
  });
}

// The key of the one that holds in such a room.
absl::string_view KeyInForce(const Chances& chances, const RoomHoldings& held) {
  if (held.entities[Category::kKey] > 0) return chances.key ? "key_chance" : "chance";
  const bool bare = held.dead_end && held.entities[Category::kQuest] == 0;
  return bare && chances.dead_end ? "dead_end_chance" : "chance";
}

bool IsIn(const ClusterKind& kind, const Room& room) {
  return std::ranges::binary_search(room.tags, kind.name);
}

void AddContentPromises(const Recipe& recipe, const Filling& filling, Promises& promises) {
  const auto is_scaled = [&recipe, &filling](const Room& room) {
    return filling.cluster_chance != nullptr &&
           std::ranges::any_of(recipe.cluster_kinds, [&](const ClusterKind& kind) {
             return kind.*filling.cluster_chance < 100 && IsIn(kind, room);
           });
  };
  for (const Role& role : recipe.roles) {
    const Chances chances = filling.role_chances(role.population);
    const auto add = [&](const char* key, std::optional<int> chance) {
      if (chance != 0 && chance != 100) return;
      const bool never = chance == 0;
      const auto picks = [&role, chances, key, never, is_scaled](const Room& room,
                                                                 const RoomHoldings& held) {
        return room.role == role.name && KeyInForce(chances, held) == key &&
               (never || !is_scaled(room));
      };
      promises.push_back({{"roles", role.name, filling.role_key, key},
                          absl::StrCat("such a room with ", never ? "" : "no ", filling.noun),
                          [&filling, never, picks](const Dungeon& dungeon) {
                            return HasRoom(dungeon, filling.category, never, picks);
                          }});
    };
    add("chance", chances.usual);
    add("dead_end_chance", chances.dead_end);
    add("key_chance", chances.key);
  }
  for (const ClusterKind& kind : recipe.cluster_kinds) {
    if (filling.cluster_chance == nullptr || kind.*filling.cluster_chance != 0) continue;
    promises.push_back(
        {{"clusters", kind.name, filling.cluster_key},
         absl::StrCat(filling.noun, " in such a cluster"),
         [&filling, &kind](const Dungeon& dungeon) {
           return HasRoom(dungeon, filling.category, true,
                          [&](const Room& room, const RoomHoldings&) { return IsIn(kind, room); });
         }});
  }
}

}  // namespace

ChanceWatch::ChanceWatch(const Recipe& recipe, const KeyFilter& wanted) : recipe_(recipe) {
  AddLinkPromises(recipe, promises_);
  AddRoomPromises(recipe, promises_);
  AddPrefabPromises(recipe, promises_);
  for (const Filling& filling : kFillings) AddContentPromises(recipe, filling, promises_);
  std::erase_if(promises_, [&](const Promise& promise) { return !wanted(promise.key); });
}

void ChanceWatch::Add(const Dungeon& dungeon) {
  ++dungeons_;
  for (Promise& promise : promises_) promise.broken += promise.is_broken(dungeon) ? 1 : 0;
}

absl::StatusOr<bool> ChanceWatch::IsKeptUnder(RuleSet rules, const Promise& promise, int seeds,
                                              Work& left, Observer* observer) const {
  if (left <= 0) return false;
  const Recipe part = WithOnly(recipe_, rules);
  // Seeds that would show twice the fewest breaches, at the rate that was seen.
  const int enough = std::min(seeds, 2 * kFewestToBlame * seeds / promise.broken);
  for (int seed = 1; seed <= enough; ++seed) {
    UC_ASSIGN_OR_RETURN(const SeedTrial trial, TrySeed(part, seed, 0, observer));
    left -= trial.work;
    if (left <= 0 || !trial.dungeon || promise.is_broken(*trial.dungeon)) return false;
  }
  return true;
}

absl::StatusOr<std::vector<Warning>> ChanceWatch::Warnings(int seeds, int watches,
                                                           Observer* observer) const {
  std::vector<Warning> warnings;
  Work left = kBudget / watches;
  for (const Promise& promise : promises_) {
    if (promise.broken == 0) continue;
    std::string message = absl::StrCat(promise.broken, " of ", dungeons_, " dungeons have ",
                                       promise.breach, " all the same");
    for (int i = 0; promise.broken >= kFewestToBlame && i < Count(recipe_.rules); ++i) {
      UC_ASSIGN_OR_RETURN(const bool kept,
                          IsKeptUnder(~RuleBit(i), promise, seeds, left, observer));
      if (!kept) continue;
      absl::StrAppend(&message, ", to meet the rule ", recipe_.rules[i].name);
      break;
    }
    warnings.push_back({Warning::Kind::kOverruled, promise.key, std::move(message)});
  }
  return warnings;
}

}  // namespace undercroft
