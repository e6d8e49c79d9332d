#include "core/plan/elbow_room.h"

#include <algorithm>
#include <utility>

#include "core/layout/clusters/capacity.h"
#include "core/layout/demand.h"
#include "core/layout/grid/grid_sites.h"
#include "core/layout/screens/screen_sites.h"
#include "core/rules/measure.h"
#include "core/rules/selectors.h"

namespace undercroft {
namespace {

// Spare sites are in percent of the rooms.

// Dead ends and crossing corridors always leave some sites out of reach.
constexpr int kUsualSpare = 20;
// A failed attempt was most often hemmed in.
constexpr int kSparePerAttempt = 7;
// Past this the map is mostly rock, and the search no better off.
constexpr int kMostSpare = 150;
// From this size a dungeon's attempts differ enough with half the growth, and must keep to the
// limits.
constexpr int kLargeDungeon = kMaxRooms / 5;
// Up to this size a failed attempt costs little, and a compact map is worth one.
constexpr int kSmallDungeon = kMaxRooms / 20;

// Many branches from a few steps are easily hemmed in.
int SpareForOverflow(const RoomCounts& counts, int rooms) {
  constexpr int kSparePerRoomAtAStep = 15;
  constexpr int kCarriedAnyway = 25;  // So up to five rooms on three steps need nothing.
  constexpr int kMost = 25;
  // A long path has other steps near each crowded one, which lend it their sites.
  constexpr int kLongDungeon = kMaxRooms / 10;
  constexpr int kLongDivisor = 3;
  int open_steps = counts.steps.value_or(0) + 1;
  for (const Bounds steps : counts.overflow.capped_steps) open_steps -= steps.max - steps.min + 1;
  const int wanted = kSparePerRoomAtAStep * counts.overflow.rooms / std::max(open_steps, 1);
  const int spare = std::clamp(wanted - kCarriedAnyway, 0, kMost);
  return rooms > kLongDungeon ? spare / kLongDivisor : spare;
}

// A debt is paid from among the free sites.
int SpareForMinimums(const Recipe& recipe) {
  constexpr int kFreeMinimums = 2;  // The usual spare sites pay for this many.
  constexpr int kSparePerMinimum = 10;
  constexpr int kMost = 20;
  const auto owes = [](const Rule& rule) {
    return rule.bounds.min > 0 && !Limits(rule, Amount::kTension);
  };
  const int minimums = static_cast<int>(std::ranges::count_if(recipe.rules, owes));
  return std::min(kSparePerMinimum * (minimums - kFreeMinimums), kMost);
}

// Quadrants hold unequal numbers of sites, so to even their rooms out takes more of them.
int SpareForQuadrants(const Recipe& recipe) {
  constexpr int kSpare = 40;
  return std::ranges::any_of(recipe.rules,
                             [](const Rule& rule) {
                               return Limits(rule, Amount::kRooms) && rule.per == Per::kQuadrant &&
                                      !ReadsRoles(rule.rooms);
                             })
             ? kSpare
             : 0;
}

// The rooms that are usually within the rule's radius, in hundredths.
int64_t UsualNeighbours(const Recipe& recipe, const Rule& rule) {
  constexpr int64_t kPiInHundredths = 314;
  constexpr int64_t kTenthsOfCellPerRoom = 18;  // With merged cells and unused sites.
  const int64_t pitch = recipe.map.cell + recipe.map.spacing;
  const int64_t tiles_per_room = pitch * pitch * kTenthsOfCellPerRoom / 10;
  return kPiInHundredths * rule.tiles * rule.tiles / tiles_per_room;
}

// Those, as a percent of the rooms that the rule can bear.
int Pressure(const Recipe& recipe, const Rule& rule) {
  constexpr int64_t kMost = 10'000;  // Keeps the arithmetic within an int.
  const int64_t borne = rule.measure->rooms_borne(rule.bounds.max);
  return static_cast<int>(std::min(100 * UsualNeighbours(recipe, rule) / borne, kMost));
}

// Whether the circles round the roles that the rule selects leave no part of a large map to fill up
// freely. In a small one most of them reach past the edge.
bool CoversMap(const Recipe& recipe, const Rule& rule, const RoomCounts& counts, int rooms) {
  constexpr int kCirclesInASmallMap = 4;
  const int64_t neighbours = UsualNeighbours(recipe, rule) / 100;
  if (rooms <= std::max<int64_t>(kSmallDungeon, kCirclesInASmallMap * neighbours)) return false;
  const PlotDemand demand = DemandOf(recipe, counts, nullptr);
  int share = 0;
  for (const RoleId role : recipe.roles.ids()) {
    if (MatchesLabels(rule.rooms, recipe.roles[role].labels)) share += demand.roles[role].rooms;
  }
  return share * neighbours >= kWholeShare;
}

struct ElbowRoom {
  int spare = 0;
  int stretch = 100;
};

// A rule with a radius is kept by leaving sites empty up to a point, and past that by spreading
// them. `retries` is how many attempts it has hindered.
ElbowRoom ElbowRoomFor(const Recipe& recipe, const Rule& rule, bool few_rooms, int retries) {
  constexpr int kEasyPressure = 70;    // Up to here vetoes alone keep the rule.
  constexpr int kPressureBorne = 130;  // With the most spare sites.
  constexpr int kMost = 50;            // Spare sites.
  constexpr int kStretchPerRetry = 5;  // Percent.
  constexpr int kMostRetries = 10;
  const int pressure = Pressure(recipe, rule);
  if (pressure <= kEasyPressure) return {};
  // A few rooms can be given the lonelier sites, so they need less help.
  constexpr int kReliefForFewRooms = 2;
  const int relief = few_rooms ? kReliefForFewRooms : 1;
  // Pressure falls with the square of the stretch.
  const int stretch = SquareRoot(100 * int64_t{pressure} / relief * 100 / kPressureBorne);
  return {std::min(kMost / relief, pressure - kEasyPressure),
          stretch * (100 + kStretchPerRetry * std::min(retries, kMostRetries)) / 100};
}

// Unless it is `ample`, every rule for some roles only is taken to select few rooms.
void SetElbowRoom(const Recipe& recipe, const Effort& effort, bool ample, RoomCounts& counts) {
  // Percent. Beyond it the map would be mostly corridors.
  constexpr int kMostStretch = 400;
  const int rooms = counts.steps.value_or(kUsualCount) + counts.branch_rooms.value_or(kUsualCount);
  const int retries = effort.attempts - 1;
  counts.stretch_percent = RoomCounts().stretch_percent;
  int spare = std::max(
      {SpareForOverflow(counts, rooms), SpareForMinimums(recipe), SpareForQuadrants(recipe)});
  for (int index = 0; index < Count(recipe.rules); ++index) {
    const Rule& rule = recipe.rules[index];
    if (rule.measure->rooms_borne == nullptr || rule.bounds.max >= rooms) continue;
    // However wide its radius, it holds no more rooms than the dungeon has.
    const bool bears_all = rule.measure->rooms_borne(rule.bounds.max) >= 100 * int64_t{rooms};
    if (bears_all && effort.vetoes[index] == 0) continue;
    const bool few_rooms =
        rule.rooms.is.any() && !(ample && CoversMap(recipe, rule, counts, rooms));
    const ElbowRoom needed =
        ElbowRoomFor(recipe, rule, few_rooms, effort.vetoes[index] > 0 ? retries : 0);
    spare = std::max(spare, needed.spare);
    counts.stretch_percent = std::clamp(needed.stretch, counts.stretch_percent, kMostStretch);
  }
  const int growth = rooms > kLargeDungeon ? kSparePerAttempt / 2 : kSparePerAttempt;
  counts.spare_percent = std::min(kMostSpare, kUsualSpare + spare + growth * retries);
  counts.retries = retries;
}

}  // namespace

void MakeElbowRoom(const Recipe& recipe, const Effort& effort, RoomCounts& counts) {
  // On a map of a set size, space between the rooms is taken from the rooms.
  SetElbowRoom(recipe, effort, /*ample=*/!recipe.map.width && !recipe.map.height, counts);
}

bool TrimElbowRoom(const Recipe& recipe, const Effort& effort, RoomCounts& counts) {
  const std::pair before(counts.spare_percent, counts.stretch_percent);
  SetElbowRoom(recipe, effort, /*ample=*/false, counts);
  return before != std::pair(counts.spare_percent, counts.stretch_percent);
}

int MostRoomsOnMap(const Recipe& recipe, const Effort& effort) {
  constexpr int kPercentKeptPerRetry = 95;
  if (!recipe.map.width || !recipe.map.height) return kEndless;
  int64_t most = recipe.map.layout == Layout::kGrid      ? MostGridRooms(recipe)
                 : recipe.map.layout == Layout::kScreens ? MostScreenRooms(recipe)
                                                         : MostClusterRooms(recipe);
  for (int retry = 1; retry < effort.attempts && most > 0; ++retry)
    most = most * kPercentKeptPerRetry / 100;
  return static_cast<int>(most);
}

}  // namespace undercroft
