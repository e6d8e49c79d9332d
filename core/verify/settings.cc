#include "core/verify/settings.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "core/recipe/fixed_roles.h"
#include "core/verify/flows.h"

namespace undercroft {
namespace {

std::string Spelt(Bounds bounds) {
  return bounds.max > bounds.min ? absl::StrCat(bounds.min, " to ", bounds.max)
                                 : absl::StrCat(bounds.min);
}

// The index in a table that is sorted by name; -1 if it is not there.
template <typename Table, typename NameOf>
int IndexNamed(const Table& table, const std::string& name, NameOf name_of) {
  const auto found = std::ranges::lower_bound(table, name, {}, name_of);
  const bool there = found != table.end() && std::invoke(name_of, *found) == name;
  return there ? static_cast<int>(found - table.begin()) : -1;
}

// Those that `locks` placed.
int CountKeys(const Dungeon& dungeon) {
  std::vector<absl::string_view> names;
  for (const Link& link : dungeon.links)
    names.insert(names.end(), link.keys.begin(), link.keys.end());
  for (const DeclaredKey& declared : dungeon.keys) std::erase(names, declared.name);
  std::ranges::sort(names);
  return static_cast<int>(std::unique(names.begin(), names.end()) - names.begin());
}

void CheckCounts(const Recipe& recipe, const Dungeon& dungeon, std::vector<Fault>& faults) {
  const auto check = [&](absl::string_view key, std::optional<Bounds> wanted, int value) {
    if (!wanted || wanted->Contains(value)) return;
    faults.push_back({"rules", absl::StrCat(key, " is ", value, ", not ", Spelt(*wanted))});
  };
  const auto exactly = [](std::optional<int> value) {
    return value ? std::optional<Bounds>({*value, *value}) : std::nullopt;
  };
  const int loops = Count(dungeon.links) - Count(dungeon.rooms) + 1;
  if (const Flow* flow = WholeFlowOf(recipe, dungeon)) {
    // A dungeon does not say which of its other rooms belong to stretches.
    std::optional<Bounds> others = recipe.branches.rooms;
    for (const FlowLink& link : flow->links) {
      if (!others || !link.through) continue;
      others = {others->min + link.through->rooms.min, others->max + link.through->rooms.max};
    }
    check("branches.rooms, with the rooms of stretches,", others,
          Count(dungeon.rooms) - Count(flow->rooms));
    check("branches.loops", recipe.branches.loops,
          loops - (Count(flow->links) - Count(flow->rooms) + 1));
  } else {
    check("path.steps", recipe.path.steps, Count(dungeon.critical_path) - 1);
    check("branches.rooms", recipe.branches.rooms,
          Count(dungeon.rooms) - Count(dungeon.critical_path));
    check("branches.loops", recipe.branches.loops, loops);
  }
  if (recipe.locks.count) check("locks.count", recipe.locks.count, CountKeys(dungeon));
  check("play.spawn_tiles", recipe.population.spawn_tiles, Count(dungeon.spawn_tiles));
  check("map.width", exactly(recipe.map.width), dungeon.width);
  check("map.height", exactly(recipe.map.height), dungeon.height);
  if (const std::optional<Point> at = recipe.path.entry_at; at && !dungeon.spawn_tiles.empty()) {
    check("path.entry_at.x", exactly(at->x), dungeon.EntryPoint().x);
    check("path.entry_at.y", exactly(at->y), dungeon.EntryPoint().y);
  }
  if (recipe.map.layout == Layout::kClusters && dungeon.clusters.empty()) {
    faults.push_back({"rules", "map.layout is clusters, and the dungeon has none"});
  }
}

// A walkable tile that the outline does not hold, if there is one.
std::optional<Point> FloorOutside(const Outline& outline, const Dungeon& dungeon) {
  for (int y = 0; y < dungeon.height; ++y) {
    for (int x = 0; x < dungeon.width; ++x) {
      if (tile::IsWalkable(dungeon.TileAt({x, y})) &&
          !outline.Holds({x, y, 1, 1}, {dungeon.width, dungeon.height})) {
        return Point{x, y};
      }
    }
  }
  return std::nullopt;
}

// A dungeon does not say which of several outlines it drew, so any will do.
void CheckOutline(const MapSpec& map, const Dungeon& dungeon, std::vector<Fault>& faults) {
  if (std::ranges::any_of(map.outlines, &Outline::whole)) return;
  std::optional<Point> stray;
  for (const Outline& outline : map.outlines) {
    stray = FloorOutside(outline, dungeon);
    if (!stray) return;
  }
  if (!stray) return;
  faults.push_back({"rules", absl::StrCat("map.outline: the floor at (", stray->x, ", ", stray->y,
                                          ") is outside it")});
}

// What is wrong with how the room was built; empty if nothing is. A prefab has its own size, and a
// member of a super-room has no walls of its own to measure between.
std::string BuildingFault(const Recipe& recipe, const RoleArchitecture& role, const Room& room) {
  const auto is_its_prefab = [&](PrefabId id) {
    return recipe.architecture.prefabs[id].name == room.prefab;
  };
  if (!room.prefab.empty() || role.only_prefabs()) {
    if (std::ranges::any_of(role.prefabs, is_its_prefab)) return "";
    return absl::StrCat("prefabs: room ", room.id, " is none of them");
  }
  if (room.super_room != 0 ||
      (role.width.Contains(room.bounds.width) && role.height.Contains(room.bounds.height))) {
    return "";
  }
  return absl::StrCat("size: room ", room.id, " is ", room.bounds.width, " by ", room.bounds.height,
                      ", not ", Spelt(role.width), " by ", Spelt(role.height));
}

void CheckRoomSizes(const Recipe& recipe, const Dungeon& dungeon, std::vector<Fault>& faults) {
  IdVector<RoleId, uint8_t> reported(recipe.roles.size());
  for (const Room& room : dungeon.rooms) {
    const RoleId role(IndexNamed(recipe.roles, room.role, &Role::name));
    if (!role.valid() || reported[role] != 0) continue;
    const std::string fault = BuildingFault(recipe, recipe.roles[role].architecture, room);
    if (fault.empty()) continue;
    faults.push_back({"rules", absl::StrCat("roles.", room.role, ".", fault)});
    reported[role] = 1;
  }
}

void CheckLandmarks(const Recipe& recipe, const Dungeon& dungeon, std::vector<Fault>& faults) {
  const int steps = Count(dungeon.critical_path) - 1;
  // Version 1 parted landmarks that asked for one step in another order, each by a step for every
  // other landmark at the most.
  const bool first_version = dungeon.generator_version == 1;
  const int play = first_version ? Count(recipe.path.landmarks) : 0;
  const std::vector<FixedRole> fixed = FixedRoles(recipe, steps);
  if (fixed.empty() && !first_version) {
    faults.push_back({"rules", absl::StrCat("path.landmarks: they do not fit ", steps, " steps")});
  }
  for (const auto& [step, role] : fixed) {
    const std::string& name = recipe.roles[role].name;
    bool found = false;
    for (int near = std::max(step - play, 0); near <= std::min(step + play, steps); ++near) {
      found = found || dungeon.rooms[dungeon.critical_path[near] - 1].role == name;
    }
    if (found) continue;
    faults.push_back(
        {"rules", absl::StrCat("path.landmarks: step ", step, " is room ",
                               dungeon.critical_path[step], ", whose role is not ", name)});
  }
}

// What an encounter says was spent is what its enemies cost.
void CheckEncounters(const Recipe& recipe, const Dungeon& dungeon, std::vector<Fault>& faults) {
  const Table& bestiary = recipe.population.bestiary;
  const auto name_of = [&](const TableEntry& entry) -> const std::string& {
    return recipe.entity_kinds[entry.kind].name;
  };
  std::vector<std::optional<int>> costs(dungeon.rooms.size(), 0);
  for (const Entity& entity : dungeon.entities) {
    std::optional<int>& cost = costs[entity.room - 1];
    if (entity.category != Category::kEnemy || !cost) continue;
    const int entry = IndexNamed(bestiary, entity.name, name_of);
    cost = entry < 0 ? std::nullopt : std::optional(*cost + bestiary[entry].cost);
  }
  for (const Room& room : dungeon.rooms) {
    const int cost = costs[room.id - 1].value_or(room.encounter.spent);
    if (cost == room.encounter.spent) continue;
    faults.push_back(
        {"rules", absl::StrCat("bestiary: the enemies of room ", room.id, " cost ", cost,
                               ", but its encounter spent ", room.encounter.spent)});
    return;
  }
}

}  // namespace

void CheckSettings(const Recipe& recipe, const Dungeon& dungeon, std::vector<Fault>& faults) {
  CheckCounts(recipe, dungeon, faults);
  CheckOutline(recipe.map, dungeon, faults);
  CheckRoomSizes(recipe, dungeon, faults);
  if (recipe.path.flows.empty()) CheckLandmarks(recipe, dungeon, faults);
  CheckEncounters(recipe, dungeon, faults);
}

}  // namespace undercroft
