#include "core/content/ecology.h"

#include <algorithm>
#include <cstdint>

namespace undercroft {
namespace {

constexpr int kMaxBudget = 1'000'000;
constexpr int kMaxFavour = 100;    // Keeps the sum of a table's weights within an int.
constexpr int kTilesPerEnemy = 4;  // Of a room's bounds: a fight needs space to move in.

}  // namespace

int EncounterBudget(const Recipe& recipe, const PlanRoom& room) {
  const Population& population = recipe.population;
  const BudgetSpec& spec = population.budget;
  int64_t hundredths = 100 * spec.calm + (spec.tense - spec.calm) * room.tension;
  for (const int percent : {recipe.roles[room.role].population.enemy_budget,
                            (room.labels & population.dense).any() ? spec.dense : 100,
                            100 + spec.per_depth * (population.depth - 1),
                            100 + spec.per_player * (population.players - 1)}) {
    hundredths = std::min(hundredths * percent / 100, int64_t{100} * kMaxBudget);
  }
  return static_cast<int>((hundredths + 50) / 100);
}

Muster::Muster(RoomId room, Random random, Stage& stage)
    : room_(room),
      random_(random),
      stage_(stage),
      bestiary_(stage.recipe.population.bestiary),
      tactic_(stage.RoleOf(room).tactic) {
  // A key or a quest's thing is worth guarding wherever it lies.
  if (tactic_ == Tactic::kRoam && stage.prizes[room]) tactic_ = Tactic::kGuard;
  const bool wanted = random_.Chance(stage.RoleOf(room).enemy_chance) ||
                      stage.PrefabMarkers(room, Category::kEnemy) > 0;
  const bool allowed =
      tactic_ == Tactic::kBoss || stage.ClusterAllows(room, &ClusterKind::enemy_chance, random_);
  if (wanted && allowed &&
      stage.quotas.Allows(room, stage.quotas.CountersOf(Category::kEnemy, EntityKindId()))) {
    budget_ = EncounterBudget(stage.recipe, stage.plan.rooms[room]);
  }
}

void Muster::PlaceDemanded(absl::Span<const Demand> demands) {
  int last = -1;
  int in_group = 0;
  for (size_t done = 0; done < demands.size(); ++done) {
    const int share = std::max(Left() / static_cast<int>(demands.size() - done), 1);
    const bool wants_boss = tactic_ == Tactic::kBoss && boss_ < 0;
    const auto joins = [&](int entry) {
      return entry == last && in_group < bestiary_[entry].group.max;
    };
    const int index = DrawDemanded(demands[done], stage_, random_, [&](int entry) {
      return (bestiary_[entry].boss == wants_boss ? 8 : 0) + (LivesWithAll(entry) ? 4 : 0) +
             (bestiary_[entry].cost <= share ? 2 : 0) + (joins(entry) ? 1 : 0);
    });
    const bool leads = !joins(index);
    if (leads) BeginGroup(index);
    in_group = leads ? 1 : in_group + 1;
    last = index;
    std::optional<Point> at = PlaceFor(bestiary_[index], leads);
    if (!at) at = stage_.floor.Insist(room_, stage_.canvas.rooms[room_].focus);
    if (at) Put(bestiary_[index], *at);
    if (bestiary_[index].boss) boss_ = index;
  }
}

void Muster::PlaceBoss() {
  if (tactic_ != Tactic::kBoss || budget_ == 0 || boss_ >= 0) return;
  const Menu menu = stage_.MenuOf(room_, Category::kEnemy);
  const int drawn = random_.Weighted(
      menu, [](MenuItem item) { return item.entry->boss ? item.entry->weight : 0; });
  if (drawn < 0 || !stage_.Admits(room_, menu[drawn].counters)) return;
  const TableEntry& boss = *menu[drawn].entry;
  BeginGroup(IndexOf(boss));
  std::optional<Point> at = PlaceFor(boss, /*leads=*/true);
  if (!at) at = stage_.floor.Insist(room_, stage_.canvas.rooms[room_].focus);
  if (!at) return;
  stage_.Book(room_, menu[drawn].counters);
  Put(boss, *at);
  boss_ = IndexOf(boss);
}

Encounter Muster::Finish() {
  if (boss_ >= 0) PutFollowers(bestiary_[boss_]);
  if (Left() > 0) SpendOnGroups();
  const int budget = std::max(budget_, spent_);
  return {.tactic = budget > 0 ? tactic_ : Tactic::kNone,
          .level = stage_.recipe.population.depth,
          .budget = budget,
          .spent = spent_};
}

bool Muster::LivesWithAll(int entry) const {
  return std::ranges::all_of(leaders_, [&](int leader) {
    return leader == entry || std::ranges::binary_search(bestiary_[entry].lives_with, leader);
  });
}

int Muster::LeastCost(const TableEntry& entry) const {
  int cost = entry.cost * entry.group.min;
  for (const Follower& follower : entry.followers) {
    cost += bestiary_[follower.entry].cost * follower.count.min;
  }
  return cost;
}

// The more there is to spend, the more the dear kinds are favoured, so that a large budget buys
// stronger enemies and not only more of them.
void Muster::SpendOnGroups() {
  Menu menu = stage_.MenuOf(room_, Category::kEnemy);
  const auto ruled_out = [&](MenuItem item) {
    return item.entry->boss || LeastCost(*item.entry) > Left() ||
           !LivesWithAll(IndexOf(*item.entry)) || !stage_.Admits(room_, item.counters);
  };
  for (int misses = 0; Left() > 0 && misses < 2;) {
    menu.erase(std::remove_if(menu.begin(), menu.end(), ruled_out), menu.end());
    if (menu.empty()) return;
    const int favour = std::min(1 + Left() / 3, kMaxFavour);
    const int drawn = random_.Weighted(menu, [&](MenuItem item) {
      return item.entry->weight * std::min(item.entry->cost, favour);
    });
    if (!PutGroup(*menu[drawn].entry)) ++misses;
  }
}

// The way on that is most worth guarding: a locked one, else any that is no secret.
std::optional<Point> Muster::OnwardDoorway() const {
  const auto& links = stage_.plan.rooms[room_].links;
  std::optional<Point> doorway;
  for (size_t index = 1; index < links.size(); ++index) {
    const PlanLink& link = stage_.plan.links[links[index]];
    if (link.secret || (doorway && link.keys.empty())) continue;
    doorway = stage_.floor.Doorway(room_, links[index]);
  }
  return doorway;
}

std::optional<Point> Muster::PlaceFor(const TableEntry& entry, bool leads) {
  const Floor& floor = stage_.floor;
  if (const std::optional<Point> marker = floor.AtMarker(room_, Category::kEnemy)) return marker;
  if (entry.boss) return floor.At(room_, Spot::kFocus, random_);
  if (entry.spot == Spot::kWater) return floor.At(room_, Spot::kWater, random_);
  if (tactic_ == Tactic::kRoam) {
    if (leads) return floor.At(room_, entry.spot, random_);
    return floor.Near(room_, rally_ + Outward(kSides[random_.Below(4)]), random_);
  }
  const Point focus = stage_.canvas.rooms[room_].focus;
  if (tactic_ == Tactic::kBoss) {
    return floor.Near(room_, focus + Outward(kSides[random_.Below(4)]) * 3, random_);
  }
  const Point door = floor.Doorway(room_, stage_.plan.rooms[room_].links.front());
  const Point ward = stage_.prizes[room_] ? *stage_.prizes[room_] : OnwardDoorway().value_or(focus);
  const int64_t apart = SquaredDistance(door, ward);
  const Point post = {(door.x + 2 * ward.x) / 3, (door.y + 2 * ward.y) / 3};
  return floor.Near(room_, post + Outward(kSides[random_.Below(4)]), random_, [&](Point at) {
    return SquaredDistance(at, door) < apart && SquaredDistance(at, ward) < apart;
  });
}

void Muster::Put(const TableEntry& entry, Point at) {
  if (group_ == 0) {
    group_ = ++stage_.groups;
    rally_ = at;
  }
  stage_.Put(stage_.recipe.entity_kinds[entry.kind], room_, at).group = group_;
  spent_ += entry.cost;
  ++heads_;
}

void Muster::BeginGroup(int entry) {
  group_ = 0;
  if (std::ranges::find(leaders_, entry) == leaders_.end()) leaders_.push_back(entry);
}

bool Muster::TryPut(const TableEntry& entry, bool leads) {
  const RuleSet counters = stage_.quotas.CountersOf(entry.kind);
  if (entry.cost > Left() || !stage_.Admits(room_, counters) ||
      heads_ * kTilesPerEnemy >= stage_.canvas.rooms[room_].bounds.area()) {
    return false;
  }
  const std::optional<Point> at = PlaceFor(entry, leads);
  if (!at) return false;
  stage_.Book(room_, counters);
  Put(entry, *at);
  return true;
}

bool Muster::PutGroup(const TableEntry& entry) {
  const int affordable = entry.group.min + (Left() - LeastCost(entry)) / entry.cost;
  const int size = std::min(random_.Within(entry.group), affordable);
  BeginGroup(IndexOf(entry));
  if (!TryPut(entry, /*leads=*/true)) return false;
  for (int member = 1; member < size; ++member) TryPut(entry, /*leads=*/false);
  PutFollowers(entry);
  return true;
}

// Every kind gets its fewest before any gets more.
void Muster::PutFollowers(const TableEntry& leader) {
  for (const bool extra : {false, true}) {
    for (const Follower& follower : leader.followers) {
      const Bounds count = follower.count;
      for (int left = extra ? random_.Between(0, count.max - count.min) : count.min; left > 0;
           --left) {
        TryPut(bestiary_[follower.entry], /*leads=*/false);
      }
    }
  }
}

}  // namespace undercroft
