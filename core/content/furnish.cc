// Hazards, loot and props, from their weighted tables.
#include <algorithm>

#include "core/content/placement.h"

namespace undercroft {
namespace {

std::optional<Point> PlaceFor(const TableEntry& entry, Category category, RoomId room,
                              Random& random, const Placement& placement) {
  if (const std::optional<Point> marker = placement.tiles.AtMarker(room, category)) return marker;
  // The first treasure of a guarded room is the one that the eye and the guards go to.
  const bool showpiece = category == Category::kPickup && !placement.prizes[room] &&
                         placement.RoleOf(room).tactic == Tactic::kGuard;
  return placement.tiles.At(room, showpiece ? Spot::kFocus : entry.spot, random);
}

// Puts one group of the entry, as far as floor and rules allow.
void PutGroup(Choice choice, int size, RoomId room, Random& random, Placement& placement) {
  const TableEntry& entry = *choice.entry;
  const EntityKind& kind = placement.recipe.entity_kinds[entry.kind];
  const bool huddles = entry.spot != Spot::kWall && entry.spot != Spot::kWater;
  std::optional<Point> at;
  for (; size > 0 && placement.Admits(room, choice.counters); --size) {
    at = at && huddles ? placement.tiles.Near(room, *at, random)
                       : PlaceFor(entry, kind.category, room, random, placement);
    if (!at && kind.category == Category::kPickup)
      at = placement.tiles.At(room, Spot::kFocus, random);
    if (!at) return;
    placement.Book(room, choice.counters);
    placement.Put(kind, room, *at);
  }
}

}  // namespace

void PlaceDemandedThing(const Demand& demand, Random& random, Placement& placement) {
  const Category category = demand.content.category;
  const int index = DrawDemanded(demand, placement, random, [](int) { return 0; });
  const TableEntry& entry = TableOf(placement.recipe.population, category)[index];
  std::optional<Point> at = PlaceFor(entry, category, demand.room, random, placement);
  if (!at) at = placement.tiles.Insist(demand.room, placement.canvas.rooms[demand.room].focus);
  if (at) placement.Put(placement.recipe.entity_kinds[entry.kind], demand.room, *at);
}

void Furnish(RoomId room, Category category, int demanded, Random random, Placement& placement) {
  const RolePopulation& role = placement.RoleOf(room);
  const Fill& fill = category == Category::kHazard   ? role.hazards
                     : category == Category::kPickup ? role.loot
                                                     : role.props;
  const auto chance =
      category == Category::kHazard ? &ClusterKind::hazard_chance : &ClusterKind::pickup_chance;
  if (category != Category::kProp && !placement.ClusterAllows(room, chance, random)) return;
  const int marked = placement.PrefabMarkers(room, category);
  const int draws = std::max(random.Chance(fill.chance) ? random.Within(fill.draws) : 0, marked);
  if (draws <= demanded) return;

  Choices choices = placement.ChoicesFor(room, category);
  for (int draw = demanded; draw < draws && !choices.empty(); ++draw) {
    const int index = random.Weighted(choices, [](Choice choice) { return choice.entry->weight; });
    const Choice choice = choices[index];
    PutGroup(choice, draw < marked ? 1 : random.Within(choice.entry->group), room, random,
             placement);
    const bool centrepiece = choice.entry->spot == Spot::kFocus && category == Category::kProp;
    if (centrepiece || !placement.Admits(room, choice.counters))
      choices.erase(choices.begin() + index);
  }
}

}  // namespace undercroft
