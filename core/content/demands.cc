// Gives each demand of a rule its kind and its final room. The plan chose rooms blind to the
// tables, so that editing them moves no wall; here habitats have their say.
#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "core/content/placement.h"

namespace undercroft {
namespace {

// For each demand. It bounds the cost where many demands compete for few rooms.
constexpr int kRoomsTried = 24;
// A room takes demands from elsewhere only while this many free tiles are left for each.
constexpr int kTilesPerDemand = 3;
// Each outweighs all below it, down to the caller's merit.
constexpr int kRankAtHome = kTopMerit + 1;
constexpr int kRankWithWeight = 2 * kRankAtHome;

bool AtHome(const TableEntry& entry, RoomId room, const Placement& placement) {
  const PlanRoom& planned = placement.plan.rooms[room];
  return SuitsKindOfRoom(entry.habitat, planned.labels, placement.recipe.population.depth) &&
         SuitsRoom(entry.habitat, planned.tension, placement.tiles.GroundOf(room)) &&
         (!entry.boss || placement.RoleOf(room).tactic == Tactic::kBoss);
}

// The rooms that suit some kind of one class, offered in turn.
struct Homes {
  std::vector<RoomId> rooms;  // Rising.
  size_t next = 0;
};

Homes HomesOf(const Demand& first, const Placement& placement) {
  std::vector<const TableEntry*> entries;
  for (const TableEntry& entry : TableOf(placement.recipe.population, first.content.category)) {
    if (placement.allowance.CountersOf(entry.kind) == first.content.rules)
      entries.push_back(&entry);
  }
  placement.meter.Spend(Count(entries) * placement.plan.rooms.count());
  Homes homes = {.next = static_cast<size_t>(first.room.index())};
  for (const RoomId room : placement.plan.rooms.ids()) {
    if (std::ranges::any_of(entries,
                            [&](auto* entry) { return AtHome(*entry, room, placement); })) {
      homes.rooms.push_back(room);
    }
  }
  return homes;
}

// Moves it between the rules' readings, if every rule still holds.
bool TryMove(const Demand& demand, RoomId to, ContentAllowance& allowance) {
  const RuleSet counters = demand.content.rules;
  allowance.Add(demand.room, counters, -1);
  if (allowance.Allows(to, counters)) {
    allowance.Add(to, counters);
    if (allowance.Short(demand.room, counters) == 0) return true;
    allowance.Add(to, counters, -1);
  }
  allowance.Add(demand.room, counters);
  return false;
}

}  // namespace

void SettleDemands(std::vector<Demand>& demands, Placement& placement) {
  if (demands.empty()) return;
  IdVector<RoomId, int> waiting(placement.plan.rooms.size());
  for (const Demand& demand : demands) ++waiting[demand.room];
  IdVector<RoomId, std::optional<int>> free_tiles(placement.plan.rooms.size());
  const auto has_space = [&](RoomId room) {
    if (!free_tiles[room]) free_tiles[room] = placement.tiles.CountFree(room);
    return kTilesPerDemand * (waiting[room] + 1) <= *free_tiles[room];
  };

  std::map<ContentClass, Homes> homes_by_class;
  for (Demand& demand : demands) {
    if (!placement.meter.Spend(kRoomsTried)) return;
    const auto [found, added] = homes_by_class.try_emplace(demand.content);
    Homes& homes = found->second;
    if (added) homes = HomesOf(demand, placement);
    if (std::ranges::binary_search(homes.rooms, demand.room)) continue;
    for (int tries = std::min(Count(homes.rooms), kRoomsTried); tries > 0; --tries) {
      const RoomId home = homes.rooms[homes.next++ % homes.rooms.size()];
      if (!has_space(home) || !TryMove(demand, home, placement.allowance)) continue;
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

int DrawDemanded(const Demand& demand, const Placement& placement, Random& random,
                 absl::FunctionRef<int(int entry)> merit) {
  const Table& table = TableOf(placement.recipe.population, demand.content.category);
  placement.meter.Spend(Count(table));
  std::vector<int> ranks(table.size());
  for (int index = 0; index < Count(table); ++index) {
    const TableEntry& entry = table[index];
    if (placement.allowance.CountersOf(entry.kind) != demand.content.rules) continue;
    ranks[index] = 1 + merit(index) + (AtHome(entry, demand.room, placement) ? kRankAtHome : 0) +
                   (entry.weight > 0 ? kRankWithWeight : 0);
  }
  const int top = *std::ranges::max_element(ranks);
  return random.Weighted(table, [&](const TableEntry& entry) {
    return ranks[&entry - table.data()] == top ? std::max(entry.weight, 1) : 0;
  });
}

}  // namespace undercroft
