#include <algorithm>
#include <optional>

#include "absl/strings/str_cat.h"
#include "core/base/status.h"
#include "core/plan/allotter.h"

namespace undercroft {
namespace {

// Spawn tiles block nothing, so in an entry with no other floor for them they stand by its
// doorways.
void CrowdSpawnTiles(Allotter& allotter) {
  const RoomId entry(0);
  const Recipe& recipe = allotter.recipe;
  const RoleArchitecture& built = recipe.roles[recipe.entry].architecture;
  // A generated room that is short of floor fills its rectangle.
  int floor = built.only_prefabs() ? kEndless : kMinRoomSide * kMinRoomSide;
  for (const PrefabId id : built.prefabs) {
    const int ground = recipe.architecture.prefabs[id].poses.front().ground.Area();
    if (built.only_prefabs()) floor = std::min(floor, ground);
  }
  int& needed = allotter.plan.rooms[entry].floor_needed;
  if (needed > floor) return;
  if (built.only_prefabs()) needed += allotter.spare[entry];
  allotter.spare[entry] = 0;
}

// Keys, the exit point and the fewest spawn tiles, which no rule can move.
absl::Status ReserveFixtures(Allotter& allotter) {
  Plan& plan = allotter.plan;
  allotter.spare.reserve(plan.rooms.size());
  for (const RoomFacts& room : allotter.draft.facts().rooms) allotter.spare.Add(room.capacity);
  for (const PlanKey& key : plan.keys) allotter.Reserve(key.room, 1);
  allotter.entities = plan.keys.count();
  allotter.Reserve(RoomId(plan.steps), 1);
  allotter.plan.spawn_tiles = allotter.recipe.population.spawn_tiles.min;
  allotter.Reserve(RoomId(0), allotter.plan.spawn_tiles);
  if (allotter.spare[RoomId(0)] < 0 && allotter.draft.leeway() != Leeway::kNone) {
    CrowdSpawnTiles(allotter);
  }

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
  int& spawn_tiles = allotter.plan.spawn_tiles;
  const int more =
      std::min(recipe.population.spawn_tiles.max - spawn_tiles, allotter.spare[RoomId(0)]);
  allotter.Reserve(RoomId(0), more);
  spawn_tiles += more;
}

RuleSet CountersOfQuestThings(const Allotter& allotter) {
  RuleSet counters = 0;
  for (const EntityKindId kind : allotter.recipe.entity_kinds.ids()) {
    const ContentClass content = allotter.allowance.ClassOf(kind);
    if (content.category == Category::kQuest) counters |= content.rules;
  }
  return counters;
}

bool AnyKindCounts(const Allotter& allotter, int rule) {
  if (allotter.recipe.rules[rule].content.categories[Category::kKey]) return true;
  for (const EntityKindId kind : allotter.recipe.entity_kinds.ids()) {
    if ((allotter.allowance.CountersOf(kind) & RuleBit(rule)) != 0) return true;
  }
  return false;
}

absl::Status CheckMinimums(Allotter& allotter) {
  absl::Status status;
  ForEachRule(allotter.allowance.minimums(), [&](int index) {
    const std::optional<int> placed = allotter.allowance.FirstShortfall(index);
    if (!placed) return;
    ++allotter.draft.budget().effort().unpaid[index];
    const Rule& rule = allotter.recipe.rules[index];
    if (rule.per != Per::kRoom && !AnyKindCounts(allotter, index)) {
      status.Update(absl::InvalidArgumentError(absl::StrCat(
          "rules.", rule.name, ": the recipe declares nothing that this rule counts")));
    }
    status.Update(absl::AbortedError(absl::StrCat("rules.", rule.name, ": found a place for only ",
                                                  *placed, " of ", rule.bounds.min)));
  });
  return status;
}

}  // namespace

absl::Status AllotContent(const Seed& seed, const Draft& draft, const Solution& solution,
                          Plan& plan) {
  const Recipe& recipe = draft.recipe();
  const int attempt = draft.budget().effort().attempts;
  plan.allowance = ContentAllowance(recipe, draft.facts());
  Allotter allotter = {draft, recipe, plan, plan.allowance};
  UC_RETURN_IF_ERROR(ReserveFixtures(allotter));

  // A room's own minimum has nowhere else to go, so it is met first. Quests and skill rooms come
  // after the minimums that they cannot help with, whose share of a maximum they could use up.
  RuleSet per_room = 0;
  ForEachRule(allotter.allowance.minimums(), [&](int rule) {
    if (recipe.rules[rule].per == Per::kRoom) per_room |= RuleBit(rule);
  });
  const RuleSet shared = allotter.allowance.minimums() & ~per_room;
  const RuleSet helped = shared == 0 ? 0 : shared & CountersOfQuestThings(allotter);
  Random demands = seed.Stream("demands", attempt);
  Random interactions = seed.Stream("stations", attempt);
  MeetMinimums(per_room, demands, allotter);
  MeetMinimums(shared & ~helped, demands, allotter);
  UC_RETURN_IF_ERROR(ChooseInteractions(solution, interactions, allotter));
  MeetMinimums(helped, demands, allotter);
  UC_RETURN_IF_ERROR(CheckMinimums(allotter));
  UC_RETURN_IF_ERROR(ChoosePrefabs(seed.Stream("prefabs", attempt), allotter));

  ReserveWishes(allotter);
  return absl::OkStatus();
}

}  // namespace undercroft
