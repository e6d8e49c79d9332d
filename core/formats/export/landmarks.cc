#include "core/formats/export/landmarks.h"

#include <map>
#include <set>
#include <utility>

namespace undercroft::picture {

// A boss is the first enemy of its room, unless a rule demanded others. Those give themselves away
// by turning up in ordinary rooms too, or more than once.
std::vector<const Entity*> FindBosses(const Dungeon& dungeon) {
  std::set<absl::string_view> ordinary;
  std::map<std::pair<OwnerId, absl::string_view>, int> counts;
  std::vector<const Entity*> candidates;
  for (const Entity& entity : dungeon.entities) {
    if (entity.category != Category::kEnemy) continue;
    if (dungeon.rooms[entity.room - 1].encounter.tactic == Tactic::kBoss) {
      ++counts[{entity.room, entity.name}];
      candidates.push_back(&entity);
    } else {
      ordinary.insert(entity.name);
    }
  }
  const auto doubts = [&](const Entity* enemy) {
    return std::pair(ordinary.contains(enemy->name), counts[{enemy->room, enemy->name}] > 1);
  };
  std::vector<const Entity*> bosses(dungeon.rooms.size() + 1);
  for (const Entity* enemy : candidates) {
    const Entity*& boss = bosses[enemy->room];
    if (boss == nullptr || doubts(enemy) < doubts(boss)) boss = enemy;
  }
  return bosses;
}

const std::string& CaptionOf(const Dungeon& dungeon, const Room& room) {
  const auto flow_of = [&](OwnerId id) -> const std::string& { return dungeon.rooms[id - 1].flow; };
  const bool drawn = room.flow == flow_of(dungeon.critical_path.front()) &&
                     room.flow == flow_of(dungeon.critical_path.back());
  return drawn && !room.name.empty() ? room.name : room.role;
}

std::vector<Landmark> FindLandmarks(const Dungeon& dungeon) {
  const Point entry = dungeon.spawn_tiles.empty()
                          ? dungeon.rooms[dungeon.critical_path.front() - 1].center
                          : dungeon.EntryPoint();
  std::vector<Landmark> landmarks = {{"entry", entry}, {"exit", dungeon.exit_point}};
  const std::vector<const Entity*> bosses = FindBosses(dungeon);
  for (const Room& room : dungeon.rooms) {
    const Entity* boss = bosses[room.id];
    if (boss == nullptr && room.role != "boss" && room.role != "miniboss") continue;
    landmarks.push_back({room.role == "miniboss" ? "miniboss" : "boss",
                         boss != nullptr ? boss->position : room.center});
  }
  return landmarks;
}

}  // namespace undercroft::picture
