// What the steps of PlaceContent share.
#pragma once

#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "core/content/floor.h"
#include "core/content/menus.h"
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
  Menus menus;
  IdVector<RoomId, std::optional<Point>> prizes;  // What each room's guards stand in front of.
  int spare_entities = 0;                         // Of kMaxEntities, beyond the allotted.
  int groups = 0;

  const RolePopulation& RoleOf(RoomId room) const {
    return recipe.roles[plan.rooms[room].role].population;
  }
  // Invalid in the grid layout, and where the recipe declares no cluster kinds.
  ClusterKindId ClusterOf(RoomId room) const {
    if (plan.sites.clusters.empty()) return {};
    return plan.sites.clusters[plan.SiteOf(room).district].kind;
  }
  // Rolls one of the chances of the room's cluster kind.
  bool ClusterAllows(RoomId room, int ClusterKind::* chance, Random& random) const {
    const ClusterKindId cluster = ClusterOf(room);
    return !cluster.valid() || random.Chance(recipe.cluster_kinds[cluster].*chance);
  }
  // How many entities of the category the room's prefab asks for.
  int PrefabMarkers(RoomId room, Category category) const;

  Menu MenuOf(RoomId room, Category category) {
    return menus.For(room, ClusterOf(room), category, floor.HasWater(room), quotas);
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
