#include "core/layout/demand.h"

#include <algorithm>
#include <cstdint>

#include "core/recipe/flow_roles.h"
#include "core/rules/groups.h"
#include "core/rules/measure.h"
#include "core/rules/rooms_needed.h"
#include "core/rules/selectors.h"

namespace undercroft {
namespace {

// A production may get any of the plots, so a role needs the share of all of them that it has of
// its production. Where that makes few rooms, this many plots for each room are enough.
constexpr int kMostPlotsPerRoom = 3;
// Other rooms take some of the plots, and the rules bar others.
constexpr int kPlotsPerOwedRoom = 3;
constexpr int kRoomsInUsualCluster = 8;
// A role that only a production's flows have is counted as one in this many of its rooms.
constexpr int kRoomsPerSplicedRole = 8;
// Of a cluster's side rooms, those that are left to its production when its corners have theirs.
constexpr int kPercentBesideCorners = 60;

// Adds the roles of a production that proposes `share` of the rooms, and may get `plots` of the
// plots.
void AddProduction(const Recipe& recipe, ProductionId id, int share, PlotDemand& demand,
                   IdVector<RoleId, RoleDemand>& weights, int plots = kWholeShare) {
  if (!id.valid() || share == 0) return;
  demand.productions.push_back(id);
  std::ranges::fill(weights, RoleDemand());
  int64_t total = 0;
  int64_t doors = 0;
  for (const Phrase& phrase : recipe.productions[id].phrases) {
    for (const PhraseRoom& room : phrase.rooms) {
      const int behind_door = room.link == LinkWish::kDoor ? phrase.weight : 0;
      weights[room.role].rooms += phrase.weight;
      weights[room.role].doors += behind_door;
      total += phrase.weight;
      doors += behind_door;
    }
  }
  for (const Splice& splice : recipe.productions[id].splices) {
    ForEachRoleOf(recipe.flows[splice.flow], recipe, [&](RoleId role) {
      if (weights[role].rooms == 0)
        weights[role].rooms = static_cast<int>(total / kRoomsPerSplicedRole);
    });
  }
  // Rounded up, so that nothing that is proposed is taken for absent.
  const auto part = [total](int64_t weight, int whole) {
    return weight == 0 ? 0 : static_cast<int>((weight * whole + total - 1) / total);
  };
  for (const RoleId role : recipe.roles.ids()) {
    RoleDemand& wanted = demand.roles[role];
    wanted.rooms += part(weights[role].rooms, share);
    wanted.doors += part(weights[role].doors, share);
    wanted.plots = std::max(wanted.plots, part(weights[role].rooms, plots));
  }
  demand.doors += part(doors, share);
  demand.only_doors = demand.only_doors && doors == total;
}

bool IsFixed(const Recipe& recipe, RoleId role) {
  return role == recipe.entry || role == recipe.exit ||
         std::ranges::count(recipe.path.landmarks, role, &Landmark::role) > 0;
}

// Gives plots to the roles that a rule needs some of, in a dungeon of `rooms`.
void AddOwedRoles(const Recipe& recipe, const Rule& rule, int rooms, PlotDemand& demand) {
  const Selector* needed = RoomsNeeded(rule);
  if (needed == nullptr) return;
  const int groups = rule.per == Per::kQuadrant  ? kQuadrants
                     : rule.per == Per::kCluster ? 1 + rooms / kRoomsInUsualCluster
                                                 : 1;
  const int64_t owed = int64_t{Limits(rule, Amount::kRooms) ? rule.bounds.min : 1} * groups;
  const auto plots = static_cast<int>(std::min<int64_t>(kPlotsPerOwedRoom * owed, rooms));
  LabelSet labels = needed->is;
  for (const auto* part : {&needed->before, &needed->after, &needed->near}) {
    if (*part) labels |= (*part)->is;
  }
  for (const RoleId role : recipe.roles.ids()) {
    if ((recipe.roles[role].labels & labels).none() || IsFixed(recipe, role)) continue;
    RoleDemand& wanted = demand.roles[role];
    wanted.owed = true;
    wanted.plots = std::max(wanted.plots, (plots * kWholeShare + rooms - 1) / rooms);
    if (wanted.doors > 0 && wanted.doors == wanted.rooms) demand.doors_owed = true;
  }
}

void AddOwedDoors(const Rule& rule, PlotDemand& demand) {
  if (!Limits(rule, Amount::kExits)) return;
  const LinkTraits kinds = rule.links & (kDoorTrait | kCorridorTrait);
  const bool few_corridors = kinds == kCorridorTrait && rule.bounds.max < kEndless;
  if (few_corridors || (kinds == kDoorTrait && rule.bounds.min > 0)) demand.doors_owed = true;
  if (few_corridors && rule.bounds.max == 0 && SelectsAll(rule.rooms)) demand.only_doors = true;
}

}  // namespace

PlotDemand DemandOf(const Recipe& recipe, const RoomCounts& counts, const ClusterKind* kind) {
  const int steps = counts.steps.value_or(kUsualCount);
  const int branch_rooms = counts.branch_rooms.value_or(kUsualCount);
  const int rooms = steps + branch_rooms;
  const auto share = [rooms](int count, int percent) {
    return (count * percent * (kWholeShare / 100) + rooms - 1) / rooms;
  };
  PlotDemand demand = {.roles = IdVector<RoleId, RoleDemand>(recipe.roles.size()),
                       .only_doors = true};
  IdVector<RoleId, RoleDemand> weights(recipe.roles.size());
  if (kind != nullptr && kind->path_production.valid()) {
    AddProduction(recipe, kind->path_production, share(steps, 100), demand, weights);
  } else {
    int from = 0;
    for (const Phase& phase : recipe.arc) {
      AddProduction(recipe, phase.production, share(steps, phase.until - from), demand, weights);
      from = phase.until;
    }
  }
  const bool own = kind != nullptr && kind->branch_production.valid();
  const int percent = kind != nullptr && kind->corners.valid() ? kPercentBesideCorners : 100;
  AddProduction(recipe, own ? kind->branch_production : recipe.branches.production,
                share(branch_rooms, percent), demand, weights, kWholeShare * percent / 100);
  demand.only_doors = demand.only_doors && demand.doors > 0;
  for (RoleDemand& role : demand.roles) {
    role.plots = std::min(role.plots, kMostPlotsPerRoom * role.rooms);
  }
  for (const Rule& rule : recipe.rules) {
    AddOwedRoles(recipe, rule, rooms, demand);
    AddOwedDoors(rule, demand);
  }
  return demand;
}

}  // namespace undercroft
