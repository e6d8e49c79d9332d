#include "core/content/placement.h"

#include <algorithm>

namespace undercroft {

int Placement::PrefabMarkers(RoomId room, Category category) const {
  const CarvedRoom& carved = canvas.rooms[room];
  if (carved.prefab.empty()) return 0;
  return static_cast<int>(std::ranges::count(carved.markers, category, &Marker::category));
}

Entity& Placement::Put(const EntityKind& kind, RoomId room, Point at) {
  tiles.Occupy(at);
  if (kind.category == Category::kKey || kind.category == Category::kQuest ||
      kind.category == Category::kPickup) {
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
