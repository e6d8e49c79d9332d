// Turns a finished draft into a plan.
#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/base/status.h"
#include "core/plan/allotter.h"
#include "core/plan/passes.h"
#include "core/rules/readings.h"

namespace undercroft {
namespace {

// So that neighbours on a flat stretch of the curve differ.
constexpr int kTensionJitter = 3;
// A branch is calmer than the path that it leaves, and tenser the deeper it goes, up to a point.
constexpr int kBranchTensionPercent = 75;
constexpr int kTensionPerDepth = 3;
constexpr int kTensestDepth = 4;

int CurveAt(int progress, const Recipe& recipe) {
  int start = 0;
  for (const Phase& phase : recipe.arc) {
    if (progress <= phase.until) {
      return phase.tension_from + (phase.tension_to - phase.tension_from) * (progress - start) /
                                      std::max(1, phase.until - start);
    }
    start = phase.until;
  }
  return 0;
}

int TensionOf(RoomId id, Random& random, const Draft& draft) {
  const int depth = draft.DepthOf(id);
  int tension = CurveAt(draft.facts().rooms[id].progress, draft.recipe());
  if (depth > 0)
    tension =
        tension * kBranchTensionPercent / 100 + kTensionPerDepth * std::min(depth, kTensestDepth);
  tension += draft.RoleOf(id).tension + random.Between(-kTensionJitter, kTensionJitter);
  const Bounds allowed = TensionAllowed(draft.reader(), id);
  return std::clamp(tension, allowed.min, allowed.max);
}

LinkKind KindOf(const LinkFacts& link) {
  for (const LinkKind kind : {LinkKind::kOpen, LinkKind::kDoor, LinkKind::kDrop}) {
    if (link.Is(TraitOf(kind))) return kind;
  }
  return LinkKind::kCorridor;
}

// Plays the dungeon as a thorough player would: every side trip first, and back to a locked door as
// soon as its keys are in hand. Returns the keys in the order found.
std::vector<KeyId> NumberRooms(const Draft& draft, Plan& plan) {
  std::vector<KeyId> found;
  found.reserve(draft.keys().size());
  IdVector<KeyId, int> held(draft.keys().size());
  IdVector<KeyId, std::vector<RoomId>> waiting(draft.keys().size());
  std::vector<RoomId> stack = {RoomId(0)};
  stack.reserve(plan.rooms.size());
  int order = 0;
  while (!stack.empty()) {
    const RoomId id = stack.back();
    stack.pop_back();
    PlanRoom& room = plan.rooms[id];
    if (room.parent.valid()) {
      const auto& keys = plan.links[plan.LinksOf(id).front()].keys;
      const auto missing = std::ranges::find_if(keys, [&](KeyId key) { return held[key] == 0; });
      if (missing != keys.end()) {
        waiting[*missing].push_back(id);
        continue;
      }
    }
    room.order = order++;
    // The path's own link is a room's oldest, so it is pushed first and taken last.
    for (const LinkId link : plan.LinksOf(id)) {
      const RoomId child = plan.links[link].Across(id);
      if (draft.rooms()[child].parent_link == link) stack.push_back(child);
    }
    draft.facts().ForEachEntity(id, [&](EntityId entity) {
      const KeyId key(entity.index());
      held[key] = 1;
      found.push_back(key);
      for (const RoomId door : waiting[key]) {
        stack.insert(plan.OnPath(door) ? stack.begin() : stack.end(), door);
      }
    });
  }
  return found;
}

// Whether the recipe gives this name to an entity, or to an item of a quest or a skill.
bool IsTaken(const std::string& name, const Recipe& recipe) {
  const auto gives_it = [&](const InteractionSpec& interaction) {
    return std::ranges::any_of(interaction.effects, [&](const Effect& effect) {
      return effect.kind == EffectKind::kGiveItem && effect.name == name;
    });
  };
  const auto quest_gives_it = [&](const QuestSpec& quest) {
    return std::ranges::any_of(quest.steps, gives_it);
  };
  return std::ranges::count(recipe.entity_kinds, name, &EntityKind::name) > 0 ||
         std::ranges::any_of(recipe.population.quests, quest_gives_it) ||
         std::ranges::any_of(recipe.population.skills, gives_it, &SkillSpec::interaction);
}

// Keys past the recipe's list take its names again, with a number that makes a name of their own.
std::string NumberedKeyName(int& serial, const Recipe& recipe) {
  const std::vector<EntityKindId>& kinds = recipe.locks.keys;
  for (;;) {
    const int index = serial++;
    std::string name = kinds.empty()
                           ? absl::StrCat("key_", index + 1)
                           : absl::StrCat(recipe.entity_kinds[kinds[index % Count(kinds)]].name,
                                          "_", index / Count(kinds) + 2);
    if (!IsTaken(name, recipe)) return name;
  }
}

void NameKeys(const std::vector<KeyId>& found, const Draft& draft, Plan& plan) {
  IdVector<KeyId, KeyId> renumbered(draft.keys().size());
  int serial = 0;
  for (const KeyId id : found) {
    const DraftKey& key = draft.keys()[id];
    renumbered[id] = plan.keys.Add({key.kind.valid() ? draft.recipe().entity_kinds[key.kind].name
                                                     : NumberedKeyName(serial, draft.recipe()),
                                    key.kind, key.room});
  }
  for (PlanLink& link : plan.links) {
    for (KeyId& key : link.keys) key = renumbered[key];
    if (link.keys.size() > 1) std::ranges::sort(link.keys);
  }
}

}  // namespace

absl::StatusOr<Plan> FinishPlan(const Seed& seed, const Draft& draft) {
  if (draft.budget().meter().cancelled()) return absl::CancelledError("cancelled");
  if (const RuleSet unmet = draft.ledger().UnmetByLuck(); unmet != 0) {
    ForEachRule(unmet, [&](int rule) { ++draft.budget().effort().unpaid[rule]; });
    return absl::AbortedError("the rooms did not meet the rules");
  }
  Random random = seed.Stream("tension", draft.budget().effort().attempts);
  Plan plan = {.steps = draft.steps()};
  plan.rooms.resize(draft.rooms().size());
  int super_rooms = 0;
  for (const RoomId id : draft.rooms().ids()) {
    const DraftRoom& source = draft.rooms()[id];
    const RoomFacts& facts = draft.facts().rooms[id];
    PlanRoom& room = plan.rooms[id];
    room.site = source.site;
    room.role = source.role;
    room.labels = facts.labels;
    room.parent = source.parent;
    room.progress = facts.progress;
    room.tension = TensionOf(id, random, draft);
    room.hidden = source.hidden != 0;
    room.rules = facts.selected;
    const RoomId head = source.head;
    if (draft.rooms()[head].members > 1) {
      room.super_room = head == id ? ++super_rooms : plan.rooms[head].super_room;
    }
  }

  plan.links.resize(draft.links().size());
  for (const LinkId id : draft.links().ids()) {
    const LinkFacts& link = draft.facts().links[id];
    PlanLink& planned = plan.links[id];
    planned.from = link.rooms[0];
    planned.to = link.rooms[1];
    planned.candidate = draft.links()[id].candidate;
    planned.kind = KindOf(link);
    planned.secret = link.Is(kSecretTrait);
  }
  plan.IndexLinks();
  for (const DraftLock& lock : draft.locks()) plan.links[lock.link].keys.push_back(lock.key);
  NameKeys(NumberRooms(draft, plan), draft, plan);
  UC_RETURN_IF_ERROR(AllotContent(seed, draft, plan));
  return plan;
}

}  // namespace undercroft
