#include "core/plan/solution.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/gates/proof.h"
#include "core/gates/puzzle.h"

namespace undercroft {
namespace {

const KeySpec* DeclarationOf(const DraftKey& key, const Recipe& recipe) {
  const auto spec = std::ranges::find(recipe.keys, key.kind, &KeySpec::entity);
  return spec == recipe.keys.end() ? nullptr : &*spec;
}

// Rooms, links and pickups have the draft's numbers. A key has that of its first copy, and no name.
Puzzle PuzzleOf(const Draft& draft, const Plan& plan) {
  Puzzle puzzle = {.rooms = plan.rooms.count(), .exit = plan.steps};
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
  puzzle.links.reserve(plan.links.size());
  for (const PlanLink& link : plan.links) {
    puzzle.links.push_back({link.from.index(),
                            link.to.index(),
                            {.drop = link.kind == LinkKind::kDrop, .secret = link.secret}});
  }
  for (const DraftLock& lock : draft.locks()) {
    Gate& gate = puzzle.links[draft.rooms()[lock.door].parent_link.index()].gate;
    const int key = puzzle.pickups[lock.key.index()].key;
    if (lock.shuts) {
      gate.shut_by.set(key);
    } else {
      puzzle.Require(key, gate);
    }
  }
  return puzzle;
}

// Plays the dungeon as a thorough player would: every side trip first, and back to a locked door as
// soon as its keys are in hand. The steps name the draft's keys.
class ThoroughPlayer {
 public:
  ThoroughPlayer(const Draft& draft, const Puzzle& puzzle, Plan& plan)
      : draft_(draft), puzzle_(puzzle), plan_(plan), waiting_(puzzle.keys.size()) {}

  // Returns the keys in the order found.
  std::vector<KeyId> Play() && {
    stack_.reserve(plan_.rooms.size());
    stack_.emplace_back(0);
    for (int order = 0; !stack_.empty();) {
      const RoomId id = stack_.back();
      stack_.pop_back();
      if (id.index() > 0 && !Enter(id)) continue;
      plan_.rooms[id].order = order++;
      // The path's own link is a room's oldest, so it is pushed first and taken last.
      for (const LinkId link : plan_.LinksOf(id)) {
        const RoomId child = plan_.links[link].Across(id);
        if (draft_.rooms()[child].parent_link == link) stack_.push_back(child);
      }
      draft_.facts().ForEachEntity(id, [&](EntityId entity) { Find(KeyId(entity.index())); });
    }
    SetLeversFor(RoomId(plan_.steps));
    return std::move(found_);
  }

 private:
  int LinkInto(RoomId room) const { return draft_.rooms()[room].parent_link.index(); }
  const Gate& GateInto(RoomId room) const { return puzzle_.links[LinkInto(room)].gate; }
  int KeyOf(KeyId pickup) const { return puzzle_.pickups[pickup.index()].key; }

  // Otherwise the room waits for a key. A switch is as good as open once its lever is found.
  bool Enter(RoomId room) {
    const Gate& gate = GateInto(room);
    const KeySet missing =
        gate.Missing(holdings_.keys() | levers_, /*opened=*/false) | (gate.shut_by & ~levers_);
    if (missing.any()) {
      waiting_[FirstKey(missing)].push_back(room);
      return false;
    }
    if (gate.IsLocked() || draft_.rooms()[room].keys > 0) SetLeversFor(room);
    ForEachKey(gate.price, [&](int key) {
      std::ranges::find_if(plan_.solution, [&](const PlanStep& step) {
        return KeyOf(step.key) == key && step.opens.empty();
      })->opens.emplace_back(LinkInto(room));
    });
    holdings_.Pass(LinkInto(room), gate);
    return true;
  }

  void Find(KeyId pickup) {
    const int key = KeyOf(pickup);
    found_.push_back(pickup);
    if (puzzle_.keys[key].kind == KeyKind::kSwitch) {
      levers_.set(key);
    } else {
      Take(pickup);
    }
    for (const RoomId door : std::exchange(waiting_[key], {})) {
      stack_.insert(plan_.OnPath(door) ? stack_.begin() : stack_.end(), door);
    }
  }

  void Take(KeyId pickup) {
    const int key = KeyOf(pickup);
    holdings_.Take(key, puzzle_.keys[key].kind);
    PlanStep& step = plan_.solution.emplace_back(PlanStep{pickup});
    if (puzzle_.keys[key].kind == KeyKind::kSpent) return;
    for (const DraftLock& lock : draft_.locks()) {
      if (lock.key != pickup) continue;
      const int link = LinkInto(lock.door);
      if (holdings_.ObstacleAt(link, GateInto(lock.door), Heading::kForward) == Obstacle::kNone &&
          (GateInto(lock.door).price.none() || holdings_.Opened(link))) {
        step.opens.emplace_back(link);
      }
    }
    std::ranges::sort(step.opens);
  }

  // Throws levers until the whole way from the entry to the room is open. The last that was found
  // goes first, since the way to it may need the others.
  void SetLeversFor(RoomId room) {
    if (levers_.none()) return;
    KeySet on;
    KeySet off;
    for (RoomId door = room; door.index() > 0; door = draft_.rooms()[door].parent) {
      on |= GateInto(door).needs & levers_;
      off |= GateInto(door).shut_by;
    }
    for (int i = Count(found_) - 1; i >= 0; --i) {
      const int key = KeyOf(found_[i]);
      if (!(holdings_.keys()[key] ? off : on)[key]) continue;
      if (!draft_.budget().meter().Spend(plan_.steps)) return;
      SetLeversFor(draft_.keys()[found_[i]].room);
      Take(found_[i]);
    }
  }

  const Draft& draft_;
  const Puzzle& puzzle_;
  Plan& plan_;
  Holdings holdings_;
  KeySet levers_;  // Those that have been found.
  std::vector<KeyId> found_;
  std::vector<std::vector<RoomId>> waiting_;  // By key.
  std::vector<RoomId> stack_;
};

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
  for (PlanStep& step : plan.solution) step.key = renumbered[step.key];
  for (const DraftLock& lock : draft.locks()) {
    PlanLink& link = plan.links[draft.rooms()[lock.door].parent_link];
    const KeyId key = renumbered[lock.key];
    link.keys.insert(std::ranges::lower_bound(link.keys, key), key);
    if (lock.shuts) link.shut_by.push_back(key);
  }
}

}  // namespace

absl::Status SolvePlan(const Draft& draft, Plan& plan) {
  const Puzzle puzzle = PuzzleOf(draft, plan);
  NameKeys(ThoroughPlayer(draft, puzzle, plan).Play(), draft, plan);
  if (Count(plan.solution) > kMaxKeys) {
    return absl::AbortedError(absl::StrCat("keys: the solution takes keys and throws levers ",
                                           plan.solution.size(), " times, past the limit of ",
                                           kMaxKeys));
  }
  if (draft.recipe().keys.empty()) return absl::OkStatus();
  // The puzzle is sound, but `verify` must also be able to show it, and may not fail.
  if (Prove(gates::RegionMap(puzzle), draft.budget().meter()).kind ==
      gates::Finding::Kind::kTooLarge) {
    return absl::InvalidArgumentError(absl::StrCat("keys: ", gates::ExplainTooLarge()));
  }
  return absl::OkStatus();
}

}  // namespace undercroft
