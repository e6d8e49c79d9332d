#include "core/plan/sketch_layout.h"

#include <algorithm>

#include "core/base/status.h"
#include "core/layout/drawn/drawn_sites.h"
#include "core/layout/needs.h"
#include "core/layout/screens/screen_sites.h"
#include "core/rules/measure.h"

namespace undercroft {
namespace {

// Attempts that a rule on nearby rooms may fail by bad luck, before the rooms are moved apart.
constexpr int kAttemptsAtUsualSpacing = 3;
// Tiles that a room keeps beside those that its keys and the rules need.
constexpr int kSpareFloor = 3;
// Screens to leave free where only the rules add side rooms.
constexpr int kSideRoomsForRules = 12;

int FloorWanted(RoomId room, const Draft& draft) {
  const Recipe& recipe = draft.recipe();
  int tiles = draft.rooms()[room].keys;
  if (room.index() == 0) tiles += recipe.population.spawn_tiles.min;
  ForEachRule(draft.facts().rooms[room].selected, [&](int index) {
    const Rule& rule = recipe.rules[index];
    if (Limits(rule, Amount::kEntities) && rule.per == Per::kRoom) tiles += rule.bounds.min;
  });
  return tiles > 0 ? tiles + kSpareFloor : 0;
}

DrawnJoin JoinOf(const SkeletonLink& link) {
  if (link.Is(kKindTraits)) return link.Is(kDoorTrait) ? DrawnJoin::kDoor : DrawnJoin::kCorridor;
  if (link.wish == LinkWish::kDoor) return DrawnJoin::kDoor;
  if (link.wish == LinkWish::kCorridor) return DrawnJoin::kCorridor;
  return link.likes_door ? DrawnJoin::kDoorIfPossible : DrawnJoin::kAny;
}

// The recipe as the layout sees it: in the style of the one cluster, and on every other attempt
// with the rooms farther apart, where a maximum on nearby rooms keeps objecting.
Recipe ForLayout(Recipe recipe, ClusterKindId kind, const Effort& effort) {
  if (kind.valid()) {
    recipe.corridors = recipe.cluster_kinds[kind].corridors;
    recipe.map.spacing = recipe.cluster_kinds[kind].spacing.value_or(recipe.map.spacing);
    const Bounds room_size = recipe.cluster_kinds[kind].room_size;
    for (ClusterKind& each : recipe.cluster_kinds) each.room_size = room_size;
  }
  if (effort.attempts > kRetriesWithLargePrefabs + 1) {
    for (Role& role : recipe.roles) role.architecture.large_prefabs.clear();
  }
  int radius = 0;
  for (int index = 0; index < Count(recipe.rules); ++index) {
    const Rule& rule = recipe.rules[index];
    if (Reads(rule, kReadsNearbyRooms) && rule.bounds.max < kEndless && effort.vetoes[index] > 0) {
      radius = std::max(radius, rule.tiles);
    }
  }
  const int added = effort.attempts % 2 == 0 ? effort.attempts - kAttemptsAtUsualSpacing : 0;
  recipe.map.spacing += std::clamp(added, 0, radius);
  return recipe;
}

}  // namespace

DrawnGraph GraphOf(const Skeleton& skeleton, const Draft& draft) {
  const Flow& flow = draft.recipe().flows[skeleton.flow];
  DrawnGraph graph;
  for (const RoomId id : skeleton.rooms.ids()) {
    const SkeletonRoom& room = skeleton.rooms[id];
    graph.rooms.push_back({room.role,
                           room.flow_room != kNotDrawn ? flow.rooms[room.flow_room].name : "",
                           FloorWanted(id, draft)});
  }
  for (const SkeletonLink& link : skeleton.links) {
    int gates = 0;
    for (const LinkTraits gate : {kLockedTrait, kSecretTrait, kDropTrait}) {
      gates += link.Is(gate) ? 1 : 0;
    }
    graph.links.push_back({{link.from.index(), link.to.index()}, JoinOf(link), gates});
  }
  return graph;
}

void MakeOneDistrict(const Recipe& recipe, const Sketch& sketch, Sites& sites) {
  sites.district_of_step.assign(sketch.skeleton.steps + 1, 0);
  if (recipe.map.layout != Layout::kClusters) return;
  const ClusterKindId kind = sketch.kind;
  sites.clusters = {{.kind = kind, .fog = kind.valid() ? recipe.cluster_kinds[kind].fog : 0}};
}

absl::StatusOr<Sites> LayOutSketch(const Recipe& recipe, const Sketch& sketch, Random random,
                                   Budget& budget) {
  const int drawn = sketch.skeleton.branch_rooms();
  const int side_rooms = sketch.counts.branch_rooms.value_or(drawn + kSideRoomsForRules) - drawn;
  UC_ASSIGN_OR_RETURN(
      Sites sites,
      recipe.map.layout == Layout::kScreens
          ? MakeDrawnScreenSites(recipe, sketch.graph, sketch.cells, side_rooms, random,
                                 budget.meter(), sketch.counts.landscape)
          : MakeDrawnSites(ForLayout(recipe, sketch.kind, budget.effort()), sketch.graph, random,
                           budget.meter(), sketch.counts.landscape));
  MakeOneDistrict(recipe, sketch, sites);
  return sites;
}

}  // namespace undercroft
