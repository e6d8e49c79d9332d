// Gives each demand of a rule its kind and its final room. The plan chose rooms blind to the
// tables, so that editing them moves no wall; here habitats have their say.
#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "core/content/stage.h"

namespace undercroft {
namespace {

constexpr int kRoomsTried = 24;

bool AtHome(const TableEntry& entry, RoomId room, const Stage& stage) {
  const PlanRoom& planned = stage.plan.rooms[room];
  return SuitsKindOfRoom(entry.habitat, planned.labels, stage.recipe.population.depth) &&
         SuitsRoom(entry.habitat, planned.tension, stage.floor.HasWater(room)) &&
         (!entry.boss || stage.RoleOf(room).tactic == Tactic::kBoss);
}

// The rooms that suit some kind of one class, offered in turn.
struct Homes {
  std::vector<RoomId> rooms;  // Rising.
  size_t next = 0;
};

Homes HomesOf(const Demand& first, const Stage& stage) {
  std::vector<const TableEntry*> entries;
  for (const TableEntry& entry : TableOf(stage.recipe.population, first.content.category)) {
    if (stage.quotas.CountersOf(entry.kind) == first.content.rules) entries.push_back(&entry);
  }
  Homes homes = {.next = static_cast<size_t>(first.room.index())};
  for (const RoomId room : stage.plan.rooms.ids()) {
    if (std::ranges::any_of(entries, [&](auto* entry) { return AtHome(*entry, room, stage); })) {
      homes.rooms.push_back(room);
    }
  }
  return homes;
}

// Moves it between the rules' readings, if every rule still holds.
bool TryMove(const Demand& demand, RoomId to, Quotas& quotas) {
  const RuleSet counters = demand.content.rules;
  quotas.Add(demand.room, counters, -1);
  if (quotas.Allows(to, counters)) {
    quotas.Add(to, counters);
    if (quotas.Short(demand.room, counters) == 0) return true;
    quotas.Add(to, counters, -1);
  }
  quotas.Add(demand.room, counters);
  return false;
}

}  // namespace

void SettleDemands(std::vector<Demand>& demands, Stage& stage) {
  if (demands.empty()) return;
  IdVector<RoomId, int> waiting(stage.plan.rooms.size());
  for (const Demand& demand : demands) ++waiting[demand.room];
  IdVector<RoomId, std::optional<int>> free_tiles(stage.plan.rooms.size());
  const auto has_space = [&](RoomId room) {
    if (!free_tiles[room]) free_tiles[room] = stage.floor.CountFree(room);
    return 3 * (waiting[room] + 1) <= *free_tiles[room];
  };

  std::map<ContentClass, Homes> homes_by_class;
  for (Demand& demand : demands) {
    const auto [found, added] = homes_by_class.try_emplace(demand.content);
    Homes& homes = found->second;
    if (added) homes = HomesOf(demand, stage);
    if (std::ranges::binary_search(homes.rooms, demand.room)) continue;
    for (int tries = std::min(Count(homes.rooms), kRoomsTried); tries > 0; --tries) {
      const RoomId home = homes.rooms[homes.next++ % homes.rooms.size()];
      if (!has_space(home) || !TryMove(demand, home, stage.quotas)) continue;
      --waiting[demand.room];
      ++waiting[home];
      demand.room = home;
      break;
    }
  }
  std::ranges::stable_sort(demands, {}, [](const Demand& demand) {
    return std::pair(demand.room, demand.content.category == Category::kEnemy);
  });
}

int DrawDemanded(const Demand& demand, const Stage& stage, Random& random,
                 absl::FunctionRef<int(int entry)> merit) {
  const Table& table = TableOf(stage.recipe.population, demand.content.category);
  std::vector<int> ranks(table.size());
  for (int index = 0; index < Count(table); ++index) {
    const TableEntry& entry = table[index];
    if (stage.quotas.CountersOf(entry.kind) != demand.content.rules) continue;
    ranks[index] = 1 + merit(index) + (AtHome(entry, demand.room, stage) ? 16 : 0) +
                   (entry.weight > 0 ? 32 : 0);
  }
  const int top = *std::ranges::max_element(ranks);
  return random.Weighted(table, [&](const TableEntry& entry) {
    return ranks[&entry - table.data()] == top ? std::max(entry.weight, 1) : 0;
  });
}

}  // namespace undercroft
