// What the steps of PlaceContent share.
#pragma once

#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "core/content/floor.h"
#include "core/content/quotas.h"
#include "core/model/dungeon.h"

namespace undercroft {

struct Stage {
  const Recipe& recipe;
  const Plan& plan;
  const Canvas& canvas;
  Dungeon& dungeon;
  Floor floor;
  Quotas quotas;  // Holds everything that was allotted, placed yet or not.
  IdVector<RoomId, std::optional<Point>> prizes;  // What each room's guards stand in front of.
  int spare_entities = 0;                         // Of kMaxEntities, beyond the allotted.
  int groups = 0;

  const RolePopulation& RoleOf(RoomId room) const {
    return recipe.roles[plan.rooms[room].role].population;
  }
  // Null in the grid layout, and where the recipe declares no cluster kinds.
  const ClusterKind* ClusterOf(RoomId room) const;
  // How many entities of the category the room's prefab asks for.
  int PrefabMarkers(RoomId room, Category category) const;

  bool Suits(const Habitat& habitat, RoomId room) const {
    const PlanRoom& planned = plan.rooms[room];
    return (habitat.is.none() || (habitat.is & planned.labels).any()) &&
           (habitat.is_not & planned.labels).none() && habitat.tension.Contains(planned.tension) &&
           habitat.depth.Contains(recipe.population.depth) &&
           (!habitat.water || *habitat.water == floor.HasWater(room));
  }

  // For what is optional: whether the rules and the limit allow one more, and counting it.
  bool Admits(RoomId room, RuleSet counters) const {
    return spare_entities > 0 && quotas.Allows(room, counters);
  }
  void Book(RoomId room, RuleSet counters) {
    --spare_entities;
    quotas.Add(room, counters);
  }

  Entity& Put(const EntityKind& kind, RoomId room, Point at);
};

const Table& TableOf(const Population& population, Category category);

// For each entry of a table: its weight in one room.
using Weights = absl::InlinedVector<int, 32>;
inline int Draw(const Weights& weights, Random& random) {
  return random.Weighted(weights, [](int weight) { return weight; });
}

// demands.cc

// Moves demands to rooms whose habitat suits them, where no rule minds, and sorts them by room,
// with the enemies last.
void SettleDemands(std::vector<Demand>& demands, Stage& stage);

// An entry of the demand's class: of those that suit the room where any does, and of those, one
// that `merit` puts highest, from 0 to 15.
int DrawDemanded(const Demand& demand, const Stage& stage, Random& random,
                 absl::FunctionRef<int(int entry)> merit);

// furnish.cc

void PlaceDemandedThing(const Demand& demand, Random& random, Stage& stage);

// The room's optional hazards, pickups or props, less the number that rules have `demanded`.
void Furnish(RoomId room, Category category, int demanded, Random random, Stage& stage);

}  // namespace undercroft
