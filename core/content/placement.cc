#include "core/content/placement.h"

#include <algorithm>

namespace undercroft {

int Placement::ChanceIn(RoomId room, const Chances& chances) const {
  if (fixtures[room].key) return chances.key.value_or(chances.usual);
  const bool dead_end = plan.LinksOf(room).size() == 1 && !plan.OnPath(room);
  return dead_end && !fixtures[room].quest ? chances.dead_end.value_or(chances.usual)
                                           : chances.usual;
}

int Placement::ClusterChance(RoomId room, Category category) const {
  const ClusterKindId cluster = ClusterOf(room);
  if (!cluster.valid() || category == Category::kProp) return kPercent.max;
  const ClusterKind& kind = recipe.cluster_kinds[cluster];
  if (category == Category::kEnemy) return kind.enemy_chance;
  return category == Category::kHazard ? kind.hazard_chance : kind.pickup_chance;
}

int Placement::PrefabMarkers(RoomId room, Category category) const {
  const CarvedRoom& carved = canvas.rooms[room];
  return static_cast<int>(std::ranges::count_if(carved.markers, [category](const Marker& marker) {
    return marker.category == category && !marker.kind.valid();
  }));
}

Entity& Placement::Put(const EntityKind& kind, RoomId room, Point at) {
  tiles.Occupy(at);
  if (IsPrize(kind.category)) {
    tiles.KeepWithinReach(room, at);
    if (!prizes[room]) prizes[room] = at;
  }
  Entity& entity = dungeon.entities.emplace_back();
  entity.id = Count(dungeon.entities);
  entity.category = kind.category;
  entity.name.append(kind.name);
  entity.room = plan.OwnerOf(room);
  entity.position = at;
  if (!kind.properties.empty()) entity.properties = kind.properties;
  return entity;
}

}  // namespace undercroft
