#include "core/content/stage.h"

#include <algorithm>

namespace undercroft {

const ClusterKind* Stage::ClusterOf(RoomId room) const {
  if (plan.sites.clusters.empty()) return nullptr;
  const ClusterKindId kind = plan.sites.clusters[plan.SiteOf(room).district].kind;
  return kind.valid() ? &recipe.cluster_kinds[kind] : nullptr;
}

int Stage::PrefabMarkers(RoomId room, Category category) const {
  const CarvedRoom& carved = canvas.rooms[room];
  if (carved.prefab.empty()) return 0;
  return static_cast<int>(std::ranges::count(carved.markers, category, &Marker::category));
}

Entity& Stage::Put(const EntityKind& kind, RoomId room, Point at) {
  floor.Occupy(at);
  if (kind.category == Category::kKey || kind.category == Category::kQuest ||
      kind.category == Category::kPickup) {
    floor.KeepWithinReach(room, at);
    if (!prizes[room]) prizes[room] = at;
  }
  return dungeon.entities.emplace_back(Entity{.id = Count(dungeon.entities) + 1,
                                              .category = kind.category,
                                              .name = kind.name,
                                              .room = plan.OwnerOf(room),
                                              .position = at,
                                              .properties = kind.properties});
}

const Table& TableOf(const Population& population, Category category) {
  if (category == Category::kEnemy) return population.bestiary;
  if (category == Category::kHazard) return population.hazards;
  return category == Category::kPickup ? population.loot : population.props;
}

}  // namespace undercroft
