// What the steps of PlaceContent share.
#pragma once

#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "core/content/choices.h"
#include "core/content/tile_finder.h"
#include "core/model/dungeon.h"
#include "core/plan/plan.h"

namespace undercroft {

struct Placement {
  const Recipe& recipe;
  const Plan& plan;
  const Canvas& canvas;
  Dungeon& dungeon;
  WorkMeter& meter;
  TileFinder tiles;
  ContentAllowance allowance;  // Holds everything that was allotted, placed yet or not.
  ChoiceCache cache;
  IdVector<RoomId, std::optional<Point>> prizes;  // What each room's guards stand in front of.
  // Set with the keys and the quests' things.
  struct Fixtures {
    bool key = false;
    bool quest = false;
  };
  IdVector<RoomId, Fixtures> fixtures;
  int spare_entities = 0;  // Of kMaxEntities, beyond the allotted.
  int groups = 0;

  const RolePopulation& RoleOf(RoomId room) const {
    return recipe.roles[plan.rooms[room].role].population;
  }
  // Invalid in the grid layout, and where the recipe declares no cluster kinds.
  ClusterKindId ClusterOf(RoomId room) const {
    return plan.sites.KindOf(plan.sites.ClusterOf(plan.rooms[room].site));
  }
  // The one of a role's chances that holds in this room.
  int ChanceIn(RoomId room, const Chances& chances) const;
  // The percent of such rooms that its cluster kind lets have entities of the category.
  int ClusterChance(RoomId room, Category category) const;
  // How many entities of the category the room's prefab asks for.
  int PrefabMarkers(RoomId room, Category category) const;

  Choices ChoicesFor(RoomId room, Category category) {
    meter.Spend(Count(TableOf(recipe.population, category)));
    return cache.For(room, ClusterOf(room), category, tiles.GroundOf(room), allowance);
  }

  // For what is optional: whether the rules and the limit allow one more, and counting it.
  bool Admits(RoomId room, RuleSet counters) const {
    return spare_entities > 0 && allowance.Allows(room, counters);
  }
  void Book(RoomId room, RuleSet counters) {
    --spare_entities;
    allowance.Add(room, counters);
  }

  Entity& Put(const EntityKind& kind, RoomId room, Point at);
};

// demands.cc

// Moves demands to rooms whose habitat suits them, where no rule minds, and sorts them by room,
// with the enemies last.
void SettleDemands(std::vector<Demand>& demands, Placement& placement);

// An entry of the demand's class: of those that suit the room where any does, and of those, one
// that `merit` puts highest, from 0 to kTopMerit.
inline constexpr int kTopMerit = 15;
int DrawDemanded(const Demand& demand, const Placement& placement, Random& random,
                 absl::FunctionRef<int(int entry)> merit);

}  // namespace undercroft
