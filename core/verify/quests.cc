// Every quest can be completed with no skill, and no interaction bears on the way to the exit.

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "core/gates/proof.h"
#include "core/gates/tour.h"
#include "core/verify/checks.h"

namespace undercroft::verification {
namespace {

// A quest's interactions, from its first step.
using Steps = absl::InlinedVector<const Interaction*, 4>;

// The index of the first item with that name, or the number of items.
template <typename Named>
size_t IndexOfName(const std::vector<Named>& items, const std::string& name) {
  return std::find_if(items.begin(), items.end(),
                      [&](const Named& item) { return item.name == name; }) -
         items.begin();
}

template <typename Named>
void CheckNames(const std::vector<Named>& items, const char* what, FaultList& faults) {
  for (size_t i = 0; i < items.size(); ++i) {
    if (!items[i].name.empty() && IndexOfName(items, items[i].name) == i) continue;
    faults.Add("the %s %s has no name of its own", what, Quoted(items[i].name));
  }
}

void CheckInteraction(const Dungeon& dungeon, const Puzzle& puzzle, const Interaction& interaction,
                      FaultList& faults) {
  const auto room = [&] { return Owner(dungeon, interaction.room); };
  const auto entity =
      std::partition_point(dungeon.entities.begin(), dungeon.entities.end(),
                           [&](const Entity& each) { return each.id < interaction.entity; });
  if (entity->category != Category::kQuest || entity->room != interaction.room) {
    faults.Add("the interaction of %s names entity %d, which is no quest entity of that room",
               room(), interaction.entity);
  }
  const std::vector<Skill>& skills = dungeon.gameplay.skills;
  if (interaction.quest.empty() == interaction.skill.empty()) {
    faults.Add("the interaction of %s must have either a quest or a skill", room());
  } else if (interaction.quest.empty() && IndexOfName(skills, interaction.skill) == skills.size()) {
    faults.Add("%s asks for the skill %s, which is not listed", room(), Quoted(interaction.skill));
  }
  if (!interaction.quest.empty() && interaction.repeat != Repeat::kOnce) {
    faults.Add("the interaction of %s is a quest's step, so it must be used once", room());
  }
  const std::vector<std::string>& needs = interaction.needs;
  for (const Effect& effect : interaction.effects) {
    if (effect.kind == EffectKind::kTakeItem &&
        std::count(needs.begin(), needs.end(), effect.name) == 0) {
      faults.Add("the interaction of %s takes %s, which is not among its needs", room(),
                 Quoted(effect.name));
    }
    if (effect.kind != EffectKind::kSignal && puzzle.FindKey(effect.name) != kNoKey) {
      faults.Add("the interaction of %s gives or takes the key %s", room(), Quoted(effect.name));
    }
  }
}

// Empty if any quest lacks a step.
std::vector<Steps> GatherSteps(const Dungeon& dungeon, FaultList& faults) {
  const std::vector<Quest>& quests = dungeon.gameplay.quests;
  std::vector<Steps> all;
  all.reserve(quests.size());
  for (const Quest& quest : quests) all.emplace_back(quest.steps, nullptr);
  for (const Interaction& interaction : dungeon.gameplay.interactions) {
    if (interaction.quest.empty()) continue;
    const size_t quest = IndexOfName(quests, interaction.quest);
    if (quest == quests.size() || interaction.step < 1 || interaction.step > quests[quest].steps ||
        all[quest][interaction.step - 1] != nullptr) {
      faults.Add("%s has step %d of the quest %s, which is not listed or is already taken",
                 Owner(dungeon, interaction.room), interaction.step, Quoted(interaction.quest));
    } else {
      all[quest][interaction.step - 1] = &interaction;
    }
  }
  for (size_t quest = 0; quest < quests.size(); ++quest) {
    const auto gap = std::find(all[quest].begin(), all[quest].end(), nullptr);
    if (gap == all[quest].end()) continue;
    faults.Add("the quest %s cannot be completed: no room has its step %d",
               Quoted(quests[quest].name), gap - all[quest].begin() + 1);
    return {};
  }
  return all;
}

// A quest supplies its own items, so that no other can leave it stuck.
void CheckItems(const Dungeon& dungeon, const Puzzle& puzzle, const Steps& steps,
                FaultList& faults) {
  absl::InlinedVector<absl::string_view, 8> items;
  const auto find = [&](absl::string_view item) {
    return std::find(items.begin(), items.end(), item);
  };
  for (const Interaction* step : steps) {
    const auto lacks = [&](const std::string& item) {
      faults.Add(
          "the quest %s cannot be completed: step %d, in %s, needs %s, which is no key and "
          "which its earlier steps do not supply",
          Quoted(step->quest), step->step, Owner(dungeon, step->room), Quoted(item));
    };
    for (const std::string& need : step->needs) {
      if (find(need) == items.end() && puzzle.FindKey(need) == kNoKey) return lacks(need);
    }
    for (const Effect& effect : step->effects) {
      if (effect.kind == EffectKind::kGiveItem) items.push_back(effect.name);
      if (effect.kind != EffectKind::kTakeItem) continue;
      if (find(effect.name) == items.end()) return lacks(effect.name);
      items.erase(find(effect.name));
    }
  }
}

// Returns whether each step can be reached from the last, by a party with every key.
bool CheckNoDropPartsSteps(const Dungeon& dungeon, const Steps& steps, gates::RegionWalk& walk,
                           WorkMeter& meter, FaultList& faults) {
  const gates::RegionMap& map = walk.map();
  for (size_t step = 1; step < steps.size() && meter.Spend(map.StepsOfWalk()); ++step) {
    walk.Start(map.region_of[steps[step - 1]->room - 1], gates::Gains::Everything(),
               gates::RegionWalk::Secrets::kFindsAll);
    if (walk.Reached(map.region_of[steps[step]->room - 1])) continue;
    faults.Add("the quest %s cannot be completed: no way leads back from %s to step %d, in %s",
               Quoted(steps[step]->quest), Owner(dungeon, steps[step - 1]->room), steps[step]->step,
               Owner(dungeon, steps[step]->room));
    return false;
  }
  return true;
}

// Some order of play makes every step, with only the keys that it has found by then. Returns
// whether that could be decided.
bool CheckCanBePlayed(const Dungeon& dungeon, const gates::RegionMap& map, const Steps& steps,
                      WorkMeter& meter, FaultList& faults) {
  std::vector<gates::Visit> visits;
  for (const Interaction* step : steps) {
    visits.push_back({step->room - 1});
    for (const std::string& need : step->needs) {
      if (const int key = map.puzzle.FindKey(need); key != kNoKey) visits.back().with.set(key);
    }
  }
  const gates::Tour tour = VisitInOrder(map, visits, meter);
  if (tour.stops_made == Count(steps) || meter.cancelled()) return true;
  const Interaction& step = *steps[tour.stops_made];
  if (tour.too_large) {
    faults.Add("of the quest %s, %s", Quoted(step.quest), gates::ExplainTooLarge());
  } else {
    faults.Add(
        "the quest %s cannot be completed: no order of play comes to step %d, in %s, after its "
        "earlier steps and with the keys that it needs",
        Quoted(step.quest), step.step, Owner(dungeon, step.room));
  }
  return !tour.too_large;
}

}  // namespace

void CheckQuests(const Dungeon& dungeon, gates::RegionWalk& walk, WorkMeter& meter,
                 FaultList& faults) {
  const gates::RegionMap& map = walk.map();
  CheckNames(dungeon.gameplay.quests, "quest", faults);
  CheckNames(dungeon.gameplay.skills, "skill", faults);
  for (const Interaction& interaction : dungeon.gameplay.interactions) {
    if (!meter.Spend(kMaxInteractionParts)) return;
    CheckInteraction(dungeon, map.puzzle, interaction, faults);
  }
  const std::vector<Steps> quests = GatherSteps(dungeon, faults);
  for (const Steps& steps : quests) {
    if (!meter.Spend(Count(steps) * kMaxInteractionParts * kMaxInteractionParts)) return;
    CheckItems(dungeon, map.puzzle, steps, faults);
  }
  // Otherwise a party can fetch every key, and then go where it likes.
  if (!map.has_one_way && map.only_gains()) return;
  // Version 1 proved its quests only for a party with every key, and what it saved must still open.
  const bool saved_unproved = dungeon.generator_version <= 1 && dungeon.keys.empty();
  for (const Steps& steps : quests) {
    if (!CheckNoDropPartsSteps(dungeon, steps, walk, meter, faults) || saved_unproved) continue;
    if (!CheckCanBePlayed(dungeon, map, steps, meter, faults)) return;
  }
}

}  // namespace undercroft::verification
