#include "core/plan/solution.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/gates/proof.h"
#include "core/plan/playthrough.h"

namespace undercroft {
namespace {

const KeySpec* DeclarationOf(const DraftKey& key, const Recipe& recipe) {
  const auto spec = std::ranges::find(recipe.keys, key.kind, &KeySpec::entity);
  return spec == recipe.keys.end() ? nullptr : &*spec;
}

// Rooms, links and pickups have the draft's numbers. A key has that of its first copy, and no name.
Puzzle PuzzleOf(const Draft& draft) {
  Puzzle puzzle = {.rooms = draft.rooms().count(), .exit = draft.steps()};
  puzzle.keys.resize(draft.keys().size());
  puzzle.pickups.reserve(draft.keys().size());
  for (const DraftKey& key : draft.keys()) {
    int first = Count(puzzle.pickups);
    if (const KeySpec* spec = DeclarationOf(key, draft.recipe())) {
      first = static_cast<int>(std::ranges::find(draft.keys(), key.kind, &DraftKey::kind) -
                               draft.keys().begin());
      puzzle.keys[first].kind = spec->kind;
    }
    puzzle.pickups.push_back({first, key.room.index()});
  }
  puzzle.links.reserve(draft.links().size());
  for (const LinkId id : draft.links().ids()) {
    const LinkFacts& link = draft.facts().links[id];
    const RoomId opens_from = draft.links()[id].opens_from;
    puzzle.links.push_back(
        {link.rooms[0].index(),
         link.rooms[1].index(),
         {.barred = opens_from.valid(),
          .opens = opens_from == link.rooms[1] ? Heading::kBack : Heading::kForward,
          .drop = link.Is(kDropTrait),
          .secret = link.Is(kSecretTrait)}});
  }
  for (const DraftLock& lock : draft.locks()) {
    Gate& gate = puzzle.links[lock.link.index()].gate;
    const int key = puzzle.pickups[lock.key.index()].key;
    if (lock.shuts) {
      gate.shut_by.set(key);
    } else {
      puzzle.Require(key, gate);
    }
  }
  return puzzle;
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

// Numbers the keys in the order found, and returns each draft key's new number.
IdVector<KeyId, KeyId> NameKeys(const std::vector<int>& found, const Draft& draft, Plan& plan) {
  IdVector<KeyId, KeyId> renumbered(draft.keys().size());
  int serial = 0;
  const auto add = [&](KeyId id) {
    const DraftKey& key = draft.keys()[id];
    if (renumbered[id].valid()) return;
    renumbered[id] = plan.keys.Add({key.kind.valid() ? draft.recipe().entity_kinds[key.kind].name
                                                     : NumberedKeyName(serial, draft.recipe()),
                                    key.kind, key.room});
  };
  for (const int pickup : found) add(KeyId(pickup));
  for (const KeyId id : draft.keys().ids()) add(id);
  for (const DraftLock& lock : draft.locks()) {
    PlanLink& link = plan.links[lock.link];
    const KeyId key = renumbered[lock.key];
    link.keys.insert(std::ranges::lower_bound(link.keys, key), key);
    if (lock.shuts) link.shut_by.push_back(key);
  }
  return renumbered;
}

// As they were played, and then those that were not. A path room that was come to by a way round
// brings the steps before it forward, so that the order rises along the path.
void OrderRooms(const Playthrough& play, Plan& plan) {
  int order = 0;
  int step = 0;
  const auto add = [&](RoomId room) {
    if (!plan.OnPath(room)) plan.rooms[room].order = order++;
    while (plan.OnPath(room) && step <= room.index()) plan.rooms[RoomId(step++)].order = order++;
  };
  for (const int room : play.rooms) add(RoomId(room));
  for (const RoomId room : plan.rooms.ids()) {
    if (play.stages[room.index()] == kNeverReached) add(room);
  }
}

// Only a declared key may lie where no one play takes it with the rest.
bool LeavesOutAKey(const Playthrough& play, const Draft& draft) {
  return std::ranges::any_of(draft.keys(), [&](const DraftKey& key) {
    return play.stages[key.room.index()] == kNeverReached &&
           DeclarationOf(key, draft.recipe()) == nullptr;
  });
}

// On a floor of a run, a party must also be able to go back up.
gates::Finding::Kind Judge(const gates::RegionMap& map, const Draft& draft) {
  WorkMeter& meter = draft.budget().meter();
  const gates::Finding::Kind verdict = Prove(map, meter).kind;
  if (verdict != gates::Finding::Kind::kSound || draft.recipe().floor.number == 0) return verdict;
  return gates::ProveWayBack(map.puzzle, meter).kind;
}

}  // namespace

bool IsSolvable(const Draft& draft) {
  // To the `locks` pass a splice is as one room, so its own keys are still safe by construction.
  const bool only_splices = draft.recipe().path.flows.empty() && draft.recipe().keys.empty();
  if (!draft.has_drawn_gates() || only_splices) return true;
  const Puzzle puzzle = PuzzleOf(draft);
  draft.budget().SpendMove(draft.ledger().visits());
  return Judge(gates::RegionMap(puzzle), draft) == gates::Finding::Kind::kSound;
}

absl::StatusOr<Solution> SolvePlan(const Draft& draft, Plan& plan) {
  using Verdict = gates::Finding::Kind;
  Puzzle puzzle = PuzzleOf(draft);
  const gates::RegionMap map(puzzle);
  WorkMeter& meter = draft.budget().meter();
  // Generated puzzles are sound, but `verify` must also be able to show it, and may not fail.
  if (!draft.recipe().keys.empty() || draft.has_drawn_gates()) {
    const Verdict verdict = Judge(map, draft);
    if (verdict == Verdict::kTooLarge) {
      return absl::InvalidArgumentError(absl::StrCat("keys: ", gates::ExplainTooLarge()));
    }
    if (verdict != Verdict::kSound) return absl::AbortedError("a party could get stuck");
  }
  std::vector<int> ways_in;
  ways_in.reserve(draft.rooms().size());
  for (const DraftRoom& room : draft.rooms()) ways_in.push_back(room.parent_link.index());
  Playthrough play = PlayThoroughly(map, ways_in, meter);
  if (LeavesOutAKey(play, draft)) return absl::AbortedError("no one play took every key");
  if (Count(play.steps) > kMaxKeys) {
    return absl::AbortedError(absl::StrCat("keys: the solution takes keys and throws levers ",
                                           play.steps.size(), " times, past the limit of ",
                                           kMaxKeys));
  }
  OrderRooms(play, plan);
  const IdVector<KeyId, KeyId> renumbered = NameKeys(play.pickups, draft, plan);
  for (const Playthrough::Step& played : play.steps) {
    PlanStep& step = plan.solution.emplace_back(PlanStep{renumbered[KeyId(played.pickup)]});
    for (const int link : played.opens) step.opens.emplace_back(link);
  }
  for (const KeyId id : draft.keys().ids()) {
    puzzle.keys[puzzle.pickups[id.index()].key].name = plan.keys[renumbered[id]].name;
  }
  return Solution{std::move(puzzle), std::move(play.stages)};
}

}  // namespace undercroft
