#include "core/generate/assemble.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "core/carve/bits.h"
#include "core/model/room_graph.h"

namespace undercroft {
namespace {

constexpr size_t kBlock = 64;

// Each run's value and length, for a layer of the canvas.
template <typename Cell>
std::vector<int32_t> RunsOf(const std::vector<Cell>& layer, size_t tiles) {
  const Cell* const cells = layer.data();
  std::vector<int32_t> runs;
  runs.reserve(tiles / 4);
  // Runs are gathered here, where adding one needs no check.
  constexpr size_t kBatch = 256;
  std::array<int32_t, kBatch + 2 * kBlock> found;
  int32_t* next = found.data();
  size_t start = 0;
  const auto end_run = [&](size_t end) {
    *next++ = cells[start];
    *next++ = static_cast<int32_t>(end - start);
    start = end;
  };
  size_t at = 1;
  for (; at + kBlock <= tiles; at += kBlock) {
    const Cell* before = cells + at - 1;
    uint64_t changes = BitsWhere(kBlock, [before](size_t i) { return before[i] != before[i + 1]; });
    for (; changes != 0; changes &= changes - 1) end_run(at + std::countr_zero(changes));
    if (next <= &found[kBatch]) continue;
    runs.insert(runs.end(), found.data(), std::exchange(next, found.data()));
  }
  for (; at <= tiles; ++at) {
    if (at == tiles || cells[at] != cells[start]) end_run(at);
  }
  runs.insert(runs.end(), found.data(), next);
  return runs;
}

// Lists the terrains that some tile has, and numbers the runs by that list.
void AddTerrain(const Recipe& recipe, const Canvas& canvas, Dungeon& dungeon) {
  std::vector<int32_t> runs = RunsOf(canvas.terrains, canvas.tiles.size());
  std::array<bool, kMaxTerrains + 1> used = {};
  for (size_t run = 0; run < runs.size(); run += 2) used[runs[run]] = true;
  std::array<int32_t, kMaxTerrains + 1> listed_as = {};
  for (const TerrainId id : recipe.terrains.ids()) {
    if (!used[NumberOf(id)]) continue;
    dungeon.terrains.push_back(recipe.terrains[id]);
    listed_as[NumberOf(id)] = Count(dungeon.terrains);
  }
  if (dungeon.terrains.empty()) return;
  for (size_t run = 0; run < runs.size(); run += 2) runs[run] = listed_as[runs[run]];
  dungeon.terrain_runs = std::move(runs);
}

void AddRooms(const Recipe& recipe, const Plan& plan, const Canvas& canvas, Dungeon& dungeon) {
  dungeon.rooms.resize(plan.rooms.size());
  for (const RoomId id : plan.rooms.ids()) {
    const PlanRoom& planned = plan.rooms[id];
    const CarvedRoom& carved = canvas.rooms[id];
    const Role& role = recipe.roles[planned.role];
    Room& room = dungeon.rooms[id.index()];
    room.id = plan.OwnerOf(id);
    room.role = role.name;
    room.tags = role.tags;
    room.bounds = carved.bounds;
    room.center = plan.SiteOf(id).center;
    room.order = planned.order;
    room.tension = planned.tension;
    room.super_room = planned.super_room;
    room.shape = carved.shape;
    room.prefab = carved.prefab;
    room.quarter_turns = carved.quarter_turns;
    room.mirrored = carved.mirrored;
    room.properties = role.properties;
    if (role.traits.bars_way != BarsWay(room)) room.bars_way = role.traits.bars_way;
    if (planned.flow.valid()) {
      room.flow = recipe.flows[planned.flow].name;
      room.name = recipe.flows[planned.flow].rooms[planned.flow_room].name;
    }
  }
  dungeon.critical_path.reserve(plan.steps + 1);
  for (int step = 0; step <= plan.steps; ++step) {
    dungeon.critical_path.push_back(plan.OwnerOf(RoomId(step)));
  }
}

void AddKeys(const Recipe& recipe, const Plan& plan, Dungeon& dungeon) {
  for (const KeySpec& key : recipe.keys) dungeon.keys.push_back({key.name, key.kind});
  dungeon.solution.reserve(plan.solution.size());
  for (const PlanStep& planned : plan.solution) {
    const PlanKey& key = plan.keys[planned.key];
    SolutionStep& step =
        dungeon.solution.emplace_back(SolutionStep{key.name, plan.OwnerOf(key.room)});
    for (const LinkId link : planned.opens) step.opens.push_back(plan.OwnerOf(link));
  }
}

void AddLinks(const Plan& plan, const Canvas& canvas, Dungeon& dungeon) {
  dungeon.links.resize(plan.links.size());
  for (const LinkId id : plan.links.ids()) {
    const PlanLink& planned = plan.links[id];
    Link& link = dungeon.links[id.index()];
    link.id = plan.OwnerOf(id);
    link.from_room = plan.OwnerOf(planned.from);
    link.to_room = plan.OwnerOf(planned.to);
    link.kind = planned.kind;
    link.secret = planned.secret;
    for (const KeyId key : planned.keys) {
      const bool shuts = std::ranges::count(planned.shut_by, key) > 0;
      (shuts ? link.shut_by : link.keys).push_back(plan.keys[key].name);
    }
    if (planned.opens_from.valid()) link.opens_from = plan.OwnerOf(planned.opens_from);
    link.gates = canvas.links[id].gates;
    link.path = canvas.links[id].path;
    link.width =
        planned.kind == LinkKind::kOpen ? 0 : plan.sites.candidates[planned.candidate].width;
  }
}

// Numbers the clusters that got a room, in the order in which the plan came to them.
void AddClusters(const Recipe& recipe, const Plan& plan, Dungeon& dungeon) {
  std::vector<int> id_of_district(plan.sites.clusters.size());
  for (const RoomId id : plan.rooms.ids()) {
    const int district = plan.SiteOf(id).district;
    const ClusterSite& site = plan.sites.clusters[district];
    Room& room = dungeon.rooms[id.index()];
    if (id_of_district[district] == 0) {
      id_of_district[district] = Count(dungeon.clusters) + 1;
      const ClusterKind* kind = site.kind.valid() ? &recipe.cluster_kinds[site.kind] : nullptr;
      dungeon.clusters.push_back({.id = id_of_district[district],
                                  .kind = kind != nullptr ? kind->name : "cluster",
                                  .bounds = room.bounds,
                                  .margin = site.margin,
                                  .properties = kind != nullptr ? kind->properties : Properties()});
    }
    Cluster& cluster = dungeon.clusters[id_of_district[district] - 1];
    cluster.bounds = Hull(cluster.bounds, room.bounds);
    cluster.fog =
        Intersection(cluster.bounds.Grown(site.fog), {0, 0, dungeon.width, dungeon.height});
    room.cluster = cluster.id;
    room.tags.insert(std::ranges::lower_bound(room.tags, cluster.kind), cluster.kind);
  }
}

}  // namespace

Dungeon Assemble(const Recipe& recipe, const Plan& plan, const Canvas& canvas) {
  Dungeon dungeon = {.width = canvas.width,
                     .height = canvas.height,
                     .tiles = canvas.tiles,
                     .owner_runs = RunsOf(canvas.owners, canvas.tiles.size())};
  AddRooms(recipe, plan, canvas, dungeon);
  AddLinks(plan, canvas, dungeon);
  AddKeys(recipe, plan, dungeon);
  AddTerrain(recipe, canvas, dungeon);
  if (!plan.sites.clusters.empty()) AddClusters(recipe, plan, dungeon);
  return dungeon;
}

}  // namespace undercroft
