#include "core/content/encounter.h"

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <utility>

namespace undercroft {
namespace {

constexpr int kMaxBudget = 1'000'000;  // Keeps a budget, and what is spent of it, within an int.
constexpr int kMaxFavour = 100;        // Keeps the sum of a table's weights within an int.
constexpr int kTilesPerEnemy = 4;      // Of a room's bounds: a fight needs space to move in.
// A kind's weight is multiplied by its cost, up to this part of what is left to spend.
constexpr int kFavourDivisor = 3;
// Groups that found no tile, before the room is taken to be full.
constexpr int kMostMisses = 2;
// Tiles from the focus at which a boss's followers stand, so that they ring it.
constexpr int kEscortRadius = 3;
// A demanded enemy's merit. Each outweighs all that follow it, down to 1 for joining a group.
constexpr int kMeritOfBossOrNot = 8;  // A boss where one is wanted, and none elsewhere.
constexpr int kMeritOfGoodCompany = 4;
constexpr int kMeritOfAffordable = 2;

}  // namespace

int EncounterBudget(const Recipe& recipe, const PlanRoom& room, int players) {
  const Population& population = recipe.population;
  const BudgetSpec& spec = population.budget;
  int64_t hundredths = 100 * spec.calm + (spec.tense - spec.calm) * room.tension;
  for (const int percent :
       {recipe.roles[room.role].population.enemy_budget,
        (room.labels & population.dense).any() ? spec.dense : 100,
        100 + spec.per_depth * (population.depth - 1), 100 + spec.per_player * (players - 1)}) {
    hundredths = std::min(hundredths * percent / 100, int64_t{100} * kMaxBudget);
  }
  return static_cast<int>((hundredths + 50) / 100);
}

EncounterBuilder::EncounterBuilder(RoomId room, Random random, Placement& placement)
    : room_(room),
      random_(random),
      placement_(placement),
      bestiary_(placement.recipe.population.bestiary),
      tactic_(placement.RoleOf(room).tactic) {
  // A key or a quest's thing is worth guarding wherever it lies.
  if (tactic_ == Tactic::kRoam && placement.prizes[room]) tactic_ = Tactic::kGuard;
  const int cluster_chance =
      tactic_ == Tactic::kBoss ? kPercent.max : placement.ClusterChance(room, Category::kEnemy);
  const bool allowed = random_.Chance(cluster_chance);
  const int chance = placement.ChanceIn(room, placement.RoleOf(room).enemy_chances);
  const bool rolled = random_.Chance(chance);
  certain_ = chance == kPercent.max;
  wanted_ = ((rolled && allowed) || (cluster_chance > 0 && HasEmptyMarker())) &&
            placement.allowance.Allows(
                room, placement.allowance.CountersOf(Category::kEnemy, EntityKindId()));
  if (wanted_) budget_ = EncounterBudget(placement.recipe, placement.plan.rooms[room], 1);
}

void EncounterBuilder::PlaceDrawn(const Marker& marker) {
  const TableEntry& entry =
      *std::ranges::lower_bound(bestiary_, marker.kind, {}, &TableEntry::kind);
  if (std::exchange(last_drawn_, marker.kind) != marker.kind) BeginGroup(IndexOf(entry));
  Put(entry, marker.at);
  if (entry.boss) boss_ = IndexOf(entry);
}

void EncounterBuilder::PlaceDemanded(absl::Span<const Demand> demands) {
  int last = -1;
  int in_group = 0;
  for (size_t done = 0; done < demands.size(); ++done) {
    const int share = std::max(Left() / static_cast<int>(demands.size() - done), 1);
    const bool wants_boss = tactic_ == Tactic::kBoss && boss_ < 0;
    const auto joins = [&](int entry) {
      return entry == last && in_group < bestiary_[entry].group.max;
    };
    const int index = DrawDemanded(demands[done], placement_, random_, [&](int entry) {
      return (bestiary_[entry].boss == wants_boss ? kMeritOfBossOrNot : 0) +
             (LivesWithAll(entry) ? kMeritOfGoodCompany : 0) +
             (bestiary_[entry].cost <= share ? kMeritOfAffordable : 0) + (joins(entry) ? 1 : 0);
    });
    const bool leads = !joins(index);
    if (leads) BeginGroup(index);
    in_group = leads ? 1 : in_group + 1;
    last = index;
    const std::optional<Point> at =
        placement_.tiles.OrInsist(PlaceFor(bestiary_[index], leads), room_);
    if (at) Put(bestiary_[index], *at);
    if (bestiary_[index].boss) boss_ = index;
  }
}

void EncounterBuilder::PlaceBoss() {
  if (tactic_ != Tactic::kBoss || budget_ == 0 || boss_ >= 0) return;
  const Choices choices = placement_.ChoicesFor(room_, Category::kEnemy);
  const int drawn = random_.Weighted(
      choices, [](Choice choice) { return choice.entry->boss ? choice.entry->weight : 0; });
  if (drawn < 0 || !placement_.Admits(room_, choices[drawn].counters)) return;
  const TableEntry& boss = *choices[drawn].entry;
  BeginGroup(IndexOf(boss));
  const std::optional<Point> at = placement_.tiles.OrInsist(PlaceFor(boss, /*leads=*/true), room_);
  if (!at) return;
  placement_.Book(room_, choices[drawn].counters);
  Put(boss, *at);
  boss_ = IndexOf(boss);
}

void EncounterBuilder::Spend() {
  if (boss_ >= 0 && Left() > 0 && !std::exchange(escorted_, true)) PutFollowers(bestiary_[boss_]);
  if (budget_ == 0 || (Left() <= 0 && !HasEmptyMarker())) return;
  const Choices choices = placement_.ChoicesFor(room_, Category::kEnemy);
  SpendOnGroups(choices);
  PutOwed(choices);
}

void EncounterBuilder::Reinforce(int players) {
  if (!wanted_) return;
  const int budget = EncounterBudget(placement_.recipe, placement_.plan.rooms[room_], players);
  if (std::exchange(budget_, budget) == budget) return;
  PlaceBoss();
  Spend();
}

Encounter EncounterBuilder::Specification() const {
  const int budget = std::max(budget_, spent_);
  return {.tactic = budget > 0 ? tactic_ : Tactic::kNone,
          .level = placement_.recipe.population.depth,
          .budget = budget,
          .spent = spent_};
}

bool EncounterBuilder::LivesWithAll(int entry) const {
  return std::ranges::all_of(leaders_, [&](int leader) {
    return leader == entry || std::ranges::binary_search(bestiary_[entry].lives_with, leader);
  });
}

int EncounterBuilder::LeastCost(const TableEntry& entry) const {
  int cost = entry.cost * entry.group.min;
  for (const Follower& follower : entry.followers) {
    cost += bestiary_[follower.entry].cost * follower.count.min;
  }
  return cost;
}

bool EncounterBuilder::HasEmptyMarker() const {
  return placement_.tiles.AtMarker(room_, Category::kEnemy).has_value();
}

// The more there is to spend, the more the dear kinds are favoured, so that a large budget buys
// stronger enemies and not only more of them.
void EncounterBuilder::SpendOnGroups(Choices choices) {
  const auto ruled_out = [&](Choice choice) {
    return choice.entry->boss || LeastCost(*choice.entry) > Left() ||
           !LivesWithAll(IndexOf(*choice.entry)) || !placement_.Admits(room_, choice.counters);
  };
  for (int misses = 0; Left() > 0 && misses < kMostMisses;) {
    choices.erase(std::remove_if(choices.begin(), choices.end(), ruled_out), choices.end());
    if (choices.empty() || !placement_.meter.Spend(Count(choices))) return;
    const int favour = std::min(1 + Left() / kFavourDivisor, kMaxFavour);
    const int drawn = DrawChoice(choices, /*dry=*/HasEmptyMarker(), random_, [&](Choice choice) {
      return choice.entry->weight * std::min(choice.entry->cost, favour);
    });
    if (!PutGroup(*choices[drawn].entry)) ++misses;
  }
}

// Past the budget, it takes the cheapest that lives with the others, as a boss's followers do.
void EncounterBuilder::PutOwed(Choices choices) {
  if (boss_ >= 0) {
    for (const Follower& follower : bestiary_[boss_].followers) {
      const TableEntry& entry = bestiary_[follower.entry];
      choices.push_back({&entry, placement_.allowance.CountersOf(entry.kind)});
    }
  }
  while (OwesEnemy() || HasEmptyMarker()) {
    if (!placement_.meter.Spend(Count(choices))) return;
    const auto rank = [&](Choice choice) {
      const TableEntry& entry = *choice.entry;
      return std::tuple(entry.boss || !placement_.Admits(room_, choice.counters), entry.tied(),
                        !LivesWithAll(IndexOf(entry)), entry.cost);
    };
    const auto* const best = std::ranges::min_element(choices, {}, rank);
    if (best == choices.end() || std::get<0>(rank(*best))) return;
    const std::optional<Point> at =
        placement_.tiles.OrInsist(PlaceFor(*best->entry, /*leads=*/true), room_);
    if (!at) return;
    BeginGroup(IndexOf(*best->entry));
    placement_.Book(room_, best->counters);
    Put(*best->entry, *at);
  }
}

// The way on that is most worth guarding: a locked one, else any that is no secret.
std::optional<Point> EncounterBuilder::OnwardDoorway() const {
  const auto links = placement_.plan.LinksOf(room_);
  std::optional<Point> doorway;
  for (size_t index = 1; index < links.size(); ++index) {
    const PlanLink& link = placement_.plan.links[links[index]];
    if (link.secret || (doorway && link.keys.empty())) continue;
    doorway = placement_.tiles.Doorway(room_, links[index]);
  }
  return doorway;
}

std::optional<Point> EncounterBuilder::PlaceFor(const TableEntry& entry, bool leads) {
  TileFinder& tiles = placement_.tiles;
  if (entry.boss && boss_ < 0 && !entry.habitat.names_terrain()) {
    const std::optional<Point> drawn = tiles.AtDrawnFocus(room_);
    return drawn ? drawn : tiles.At(room_, Spot::kFocus, random_);
  }
  if (const std::optional<Point> marker = tiles.AtMarker(room_, Category::kEnemy)) return marker;
  if (entry.tied()) return tiles.For(room_, entry, random_);
  if (tactic_ == Tactic::kRoam) {
    if (leads) return tiles.At(room_, entry.spot, random_);
    return tiles.Nearest(room_, group_center_ + Outward(RandomSide(random_)), random_);
  }
  if (tactic_ != Tactic::kBoss) return GuardPost();
  const Point focus = placement_.canvas.rooms[room_].focus;
  return tiles.Nearest(room_, focus + Outward(RandomSide(random_)) * kEscortRadius, random_);
}

std::optional<Point> EncounterBuilder::GuardPost() {
  const TileFinder& tiles = placement_.tiles;
  const Point focus = placement_.canvas.rooms[room_].focus;
  const Point door = tiles.Doorway(room_, placement_.plan.LinksOf(room_).front());
  const Point guarded =
      placement_.prizes[room_] ? *placement_.prizes[room_] : OnwardDoorway().value_or(focus);
  const int64_t apart = SquaredDistance(door, guarded);
  // Two thirds of the way from the door.
  const Point post = {(door.x + 2 * guarded.x) / 3, (door.y + 2 * guarded.y) / 3};
  return tiles.Near(room_, post + Outward(RandomSide(random_)), random_, [&](Point at) {
    return SquaredDistance(at, door) < apart && SquaredDistance(at, guarded) < apart;
  });
}

void EncounterBuilder::Put(const TableEntry& entry, Point at) {
  if (group_ == 0) {
    group_ = ++placement_.groups;
    group_center_ = at;
  }
  placement_.Put(placement_.recipe.entity_kinds[entry.kind], room_, at).group = group_;
  spent_ += entry.cost;
  ++enemies_;
}

void EncounterBuilder::BeginGroup(int entry) {
  group_ = 0;
  if (std::ranges::find(leaders_, entry) == leaders_.end()) leaders_.push_back(entry);
}

bool EncounterBuilder::TryPut(const TableEntry& entry, bool leads) {
  const RuleSet counters = placement_.allowance.CountersOf(entry.kind);
  if (entry.cost > Left() || !placement_.Admits(room_, counters) ||
      enemies_ * kTilesPerEnemy >= placement_.canvas.rooms[room_].bounds.area()) {
    return false;
  }
  const std::optional<Point> at = PlaceFor(entry, leads);
  if (!at) return false;
  placement_.Book(room_, counters);
  Put(entry, *at);
  return true;
}

bool EncounterBuilder::PutGroup(const TableEntry& entry) {
  const int affordable = entry.group.min + (Left() - LeastCost(entry)) / entry.cost;
  const int size = std::min(random_.Within(entry.group), affordable);
  BeginGroup(IndexOf(entry));
  if (!TryPut(entry, /*leads=*/true)) return false;
  for (int member = 1; member < size; ++member) TryPut(entry, /*leads=*/false);
  PutFollowers(entry);
  return true;
}

// Every kind gets its fewest before any gets more.
void EncounterBuilder::PutFollowers(const TableEntry& leader) {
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
