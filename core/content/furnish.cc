#include "core/content/furnish.h"

#include <algorithm>

namespace undercroft {
namespace {

std::optional<Point> PlaceFor(const TableEntry& entry, Category category, RoomId room,
                              Random& random, Placement& placement) {
  if (const std::optional<Point> marker = placement.tiles.AtMarker(room, category)) return marker;
  // The first treasure of a guarded room is the one that the eye and the guards go to.
  const bool showpiece = category == Category::kPickup && !placement.prizes[room] &&
                         placement.RoleOf(room).tactic == Tactic::kGuard && !entry.tied();
  return showpiece ? placement.tiles.At(room, Spot::kFocus, random)
                   : placement.tiles.For(room, entry, random);
}

}  // namespace

void PlaceDemandedThing(const Demand& demand, Random& random, Placement& placement) {
  const Category category = demand.content.category;
  const int index = DrawDemanded(demand, placement, random, [](int) { return 0; });
  const TableEntry& entry = TableOf(placement.recipe.population, category)[index];
  const std::optional<Point> at = placement.tiles.OrInsist(
      PlaceFor(entry, category, demand.room, random, placement), demand.room);
  if (at) placement.Put(placement.recipe.entity_kinds[entry.kind], demand.room, *at);
}

Furnisher::Furnisher(RoomId room, Category category, int demanded, Random random,
                     Placement& placement)
    : room_(room), category_(category), random_(random), placement_(placement) {
  const RolePopulation& role = placement.RoleOf(room);
  const Fill& fill = category == Category::kHazard   ? role.hazards
                     : category == Category::kPickup ? role.loot
                                                     : role.props;
  const int cluster_chance = placement.ClusterChance(room, category);
  if (cluster_chance == 0) return;
  const bool allowed = random_.Chance(cluster_chance);
  const int chance = placement.ChanceIn(room, fill.chances);
  if (random_.Chance(chance) && allowed) draws_ = random_.Within(fill.draws);
  draws_ = std::max(draws_, placement.PrefabMarkers(room, category)) - demanded;
  owed_ = chance == kPercent.max && demanded == 0;
  if (draws_ > 0) choices_ = placement.ChoicesFor(room, category);
}

void Furnisher::PutFirst() {
  for (bool more = true; more && draws_ > 0 && !choices_.empty();) {
    Draw();
    more = owed_ || placement_.tiles.AtMarker(room_, category_);
  }
}

void Furnisher::PutRest() {
  while (draws_ > 0 && !choices_.empty()) Draw();
}

// Either uses up a draw, or drops a choice.
void Furnisher::Draw() {
  const bool marked = placement_.tiles.AtMarker(room_, category_).has_value();
  const int index = DrawChoice(choices_, /*dry=*/marked, random_,
                               [](Choice choice) { return choice.entry->weight; });
  const Choice choice = choices_[index];
  const int put = PutGroup(choice, marked ? 1 : random_.Within(choice.entry->group));
  if (put > 0) --draws_;
  // A room has one centrepiece of a kind, unless it has nothing else to draw.
  const bool centrepiece =
      choice.entry->spot == Spot::kFocus && category_ == Category::kProp && choices_.size() > 1;
  if (put == 0 || centrepiece) choices_.erase(choices_.begin() + index);
}

// As many as floor and rules allow, which it returns.
int Furnisher::PutGroup(Choice choice, int size) {
  const TableEntry& entry = *choice.entry;
  const bool huddles = entry.spot != Spot::kWall && !entry.tied();
  std::optional<Point> at;
  int put = 0;
  for (; put < size && placement_.Admits(room_, choice.counters); ++put) {
    at = at && huddles ? placement_.tiles.Nearest(room_, *at, random_)
                       : PlaceFor(entry, category_, room_, random_, placement_);
    if (owed_ && (!entry.tied() || choices_.size() == 1)) at = placement_.tiles.OrInsist(at, room_);
    if (!at) break;
    placement_.Book(room_, choice.counters);
    placement_.Put(placement_.recipe.entity_kinds[entry.kind], room_, *at);
    owed_ = false;
  }
  return put;
}

}  // namespace undercroft
