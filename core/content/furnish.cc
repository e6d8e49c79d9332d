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
void PutGroup(const TableEntry& entry, int size, RoomId room, Random& random, Stage& stage) {
  const EntityKind& kind = stage.recipe.entity_kinds[entry.kind];
  const RuleSet counters = stage.quotas.CountersOf(entry.kind);
  const bool huddles = entry.spot != Spot::kWall && entry.spot != Spot::kWater;
  std::optional<Point> at;
  for (; size > 0 && stage.Admits(room, counters); --size) {
    at = at && huddles ? stage.floor.Near(room, *at, random)
                       : PlaceFor(entry, kind.category, room, random, stage);
    if (!at && kind.category == Category::kPickup) at = stage.floor.At(room, Spot::kFocus, random);
    if (!at) return;
    stage.Book(room, counters);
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
  const ClusterKind* cluster = stage.ClusterOf(room);
  if (cluster != nullptr && category != Category::kProp &&
      !random.Chance(category == Category::kHazard ? cluster->hazard_chance
                                                   : cluster->pickup_chance)) {
    return;
  }
  const int marked = stage.PrefabMarkers(room, category);
  const int draws = std::max(random.Chance(fill.chance) ? random.Within(fill.draws) : 0, marked);
  if (draws <= demanded) return;

  const Table& table = TableOf(stage.recipe.population, category);
  Weights weights(table.size());
  for (int index = 0; index < Count(table); ++index) {
    const TableEntry& entry = table[index];
    if (stage.Suits(entry.habitat, room) &&
        stage.Admits(room, stage.quotas.CountersOf(entry.kind))) {
      weights[index] = entry.weight;
    }
  }
  for (int draw = demanded; draw < draws; ++draw) {
    const int index = Draw(weights, random);
    if (index < 0) return;
    const TableEntry& entry = table[index];
    PutGroup(entry, draw < marked ? 1 : random.Within(entry.group), room, random, stage);
    // A room has one centrepiece.
    if (entry.spot == Spot::kFocus && category == Category::kProp) weights[index] = 0;
  }
}

}  // namespace undercroft
