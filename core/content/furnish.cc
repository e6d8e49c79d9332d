// Hazards, loot and props, from their weighted tables.
#include <algorithm>

#include "core/content/stage.h"

namespace undercroft {
namespace {

std::optional<Point> PlaceFor(const TableEntry& entry, Category category, RoomId room,
                              Random& random, const Stage& stage) {
  if (const std::optional<Point> marker = stage.floor.AtMarker(room, category)) return marker;
  // The first treasure of a guarded room is the one that the eye and the guards go to.
  const bool showpiece = category == Category::kPickup && !stage.prizes[room] &&
                         stage.RoleOf(room).tactic == Tactic::kGuard;
  return stage.floor.At(room, showpiece ? Spot::kFocus : entry.spot, random);
}

// Puts one group of the entry, as far as floor and rules allow.
void PutGroup(MenuItem item, int size, RoomId room, Random& random, Stage& stage) {
  const TableEntry& entry = *item.entry;
  const EntityKind& kind = stage.recipe.entity_kinds[entry.kind];
  const bool huddles = entry.spot != Spot::kWall && entry.spot != Spot::kWater;
  std::optional<Point> at;
  for (; size > 0 && stage.Admits(room, item.counters); --size) {
    at = at && huddles ? stage.floor.Near(room, *at, random)
                       : PlaceFor(entry, kind.category, room, random, stage);
    if (!at && kind.category == Category::kPickup) at = stage.floor.At(room, Spot::kFocus, random);
    if (!at) return;
    stage.Book(room, item.counters);
    stage.Put(kind, room, *at);
  }
}

}  // namespace

void PlaceDemandedThing(const Demand& demand, Random& random, Stage& stage) {
  const Category category = demand.content.category;
  const int index = DrawDemanded(demand, stage, random, [](int) { return 0; });
  const TableEntry& entry = TableOf(stage.recipe.population, category)[index];
  std::optional<Point> at = PlaceFor(entry, category, demand.room, random, stage);
  if (!at) at = stage.floor.Insist(demand.room, stage.canvas.rooms[demand.room].focus);
  if (at) stage.Put(stage.recipe.entity_kinds[entry.kind], demand.room, *at);
}

void Furnish(RoomId room, Category category, int demanded, Random random, Stage& stage) {
  const RolePopulation& role = stage.RoleOf(room);
  const Fill& fill = category == Category::kHazard   ? role.hazards
                     : category == Category::kPickup ? role.loot
                                                     : role.props;
  const auto chance =
      category == Category::kHazard ? &ClusterKind::hazard_chance : &ClusterKind::pickup_chance;
  if (category != Category::kProp && !stage.ClusterAllows(room, chance, random)) return;
  const int marked = stage.PrefabMarkers(room, category);
  const int draws = std::max(random.Chance(fill.chance) ? random.Within(fill.draws) : 0, marked);
  if (draws <= demanded) return;

  Menu menu = stage.MenuOf(room, category);
  for (int draw = demanded; draw < draws && !menu.empty(); ++draw) {
    const int index = random.Weighted(menu, [](MenuItem item) { return item.entry->weight; });
    const MenuItem item = menu[index];
    PutGroup(item, draw < marked ? 1 : random.Within(item.entry->group), room, random, stage);
    const bool centrepiece = item.entry->spot == Spot::kFocus && category == Category::kProp;
    if (centrepiece || !stage.Admits(room, item.counters)) menu.erase(menu.begin() + index);
  }
}

}  // namespace undercroft
