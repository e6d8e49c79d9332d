#include "core/content/allot.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/status.h"
#include "core/content/allotter.h"
#include "core/layout/fit.h"

namespace undercroft {
namespace {

// Keys, the exit point and the fewest spawn tiles, which no rule can move.
absl::Status ReserveFixtures(Allotter& allotter) {
  Plan& plan = allotter.plan;
  allotter.spare.reserve(plan.rooms.size());
  for (const RoomId room : plan.rooms.ids()) {
    plan.rooms[room].floor_needed = 0;
    allotter.spare.Add(FloorCapacity(allotter.recipe, plan.rooms[room].role, plan.SiteOf(room)));
  }
  for (const PlanKey& key : plan.keys) allotter.Reserve(key.room, 1);
  allotter.entities = plan.keys.count();
  allotter.Reserve(RoomId(plan.steps), 1);
  allotter.allotment.spawn_tiles = allotter.recipe.population.spawn_tiles.min;
  allotter.Reserve(RoomId(0), allotter.allotment.spawn_tiles);

  for (const RoomId room : plan.rooms.ids()) {
    if (allotter.spare[room] >= 0) continue;
    return absl::AbortedError(absl::StrCat(
        "a room of role ", allotter.recipe.roles[plan.rooms[room].role].name,
        " is too small for its keys, exit point or play.spawn_tiles; raise the role's size"));
  }
  return absl::OkStatus();
}

// With the floor that is left: a tile for each boss, and the rest of the spawn tiles.
void ReserveWishes(Allotter& allotter) {
  const Recipe& recipe = allotter.recipe;
  for (const RoomId room : allotter.plan.rooms.ids()) {
    const RoleId role = allotter.plan.rooms[room].role;
    if (recipe.roles[role].traits.arena && allotter.spare[room] > 0) {
      allotter.Reserve(room, 1);
    }
  }
  int& spawn_tiles = allotter.allotment.spawn_tiles;
  const int more =
      std::min(recipe.population.spawn_tiles.max - spawn_tiles, allotter.spare[RoomId(0)]);
  allotter.Reserve(RoomId(0), more);
  spawn_tiles += more;
}

RuleSet CountersOfQuestThings(const Allotter& allotter) {
  RuleSet counters = 0;
  for (const EntityKindId kind : allotter.recipe.entity_kinds.ids()) {
    const ContentClass content = allotter.quotas.ClassOf(kind);
    if (content.category == Category::kQuest) counters |= content.rules;
  }
  return counters;
}

bool AnyKindCounts(const Allotter& allotter, int rule) {
  if (allotter.recipe.rules[rule].content.Counts(Category::kKey)) return true;
  for (const EntityKindId kind : allotter.recipe.entity_kinds.ids()) {
    if ((allotter.quotas.CountersOf(kind) & RuleBit(rule)) != 0) return true;
  }
  return false;
}

absl::Status CheckMinimums(Allotter& allotter) {
  absl::Status status;
  ForEachRule(allotter.quotas.minimums(), [&](int index) {
    const std::vector<int> groups = allotter.quotas.GroupsInDebt(index);
    if (groups.empty()) return;
    ++allotter.effort.unpaid[index];
    const Rule& rule = allotter.recipe.rules[index];
    if (rule.per != Per::kRoom && !AnyKindCounts(allotter, index)) {
      status.Update(absl::InvalidArgumentError(absl::StrCat(
          "rules.", rule.name, ": the recipe declares nothing that this rule counts")));
    }
    status.Update(absl::AbortedError(absl::StrCat("rules.", rule.name, ": found a place for only ",
                                                  allotter.quotas.Reading(index, groups.front()),
                                                  " of ", rule.bounds.min)));
  });
  return status;
}

}  // namespace

absl::StatusOr<Allotment> AllotContent(const Recipe& recipe, const Seed& seed, int attempt,
                                       Plan& plan, Effort& effort) {
  Allotter allotter = {recipe, plan, effort, Quotas(recipe, plan)};
  UC_RETURN_IF_ERROR(ReserveFixtures(allotter));

  // A room's own minimum has nowhere else to go, so it is met first. Quests and skill rooms come
  // after the minimums that they cannot help with, whose share of a maximum they could use up.
  RuleSet per_room = 0;
  ForEachRule(allotter.quotas.minimums(), [&](int rule) {
    if (recipe.rules[rule].per == Per::kRoom) per_room |= RuleBit(rule);
  });
  const RuleSet shared = allotter.quotas.minimums() & ~per_room;
  const RuleSet helped = shared == 0 ? 0 : shared & CountersOfQuestThings(allotter);
  Random demands = seed.Stream("demands", attempt);
  Random stations = seed.Stream("stations", attempt);
  MeetMinimums(per_room, demands, allotter);
  MeetMinimums(shared & ~helped, demands, allotter);
  UC_RETURN_IF_ERROR(ChooseStations(stations, allotter));
  MeetMinimums(helped, demands, allotter);
  UC_RETURN_IF_ERROR(CheckMinimums(allotter));

  ReserveWishes(allotter);
  return std::move(allotter.allotment);
}

}  // namespace undercroft
