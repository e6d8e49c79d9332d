// Chooses the rooms of quests' steps, and the skill rooms. A quest's steps may stand in any order
// but where a drop leaves no way back.
#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/gates/tour.h"
#include "core/plan/allotter.h"
#include "core/plan/playthrough.h"

namespace undercroft {
namespace {

// A room's score. Each outweighs all that follow it, down to 1 for coming at a good time.
constexpr int kScoreOfPayingDebt = 8;
constexpr int kScoreOfBeingFree = 4;  // Of another purpose.
constexpr int kScoreOfBeingPreferred = 2;

class InteractionChooser {
 public:
  InteractionChooser(const Solution& solution, Random& random, Allotter& allotter)
      : solution_(solution),
        random_(random),
        allotter_(allotter),
        population_(allotter.recipe.population),
        plan_(allotter.plan),
        chosen_(allotter.plan.interactions),
        taken_(plan_.rooms.size()) {}

  // Adds all of the quest's steps, or none.
  bool AddQuest(int index) {
    const std::vector<InteractionSpec>& steps = population_.quests[index].steps;
    const size_t before = chosen_.size();
    // The steps that insist on a role or a tag choose first.
    for (const bool insists : {true, false}) {
      for (int step = 0; step < Count(steps); ++step) {
        if (steps[step].rooms.is.any() != insists) continue;
        const int rooms = plan_.rooms.count();
        const Bounds stretch = {rooms * step / Count(steps), rooms * (step + 1) / Count(steps)};
        const Best<RoomId> best = BestRoom(steps[step], stretch, StagesFor(step, before));
        if (!best.found()) {
          TakeBack(before);
          return false;
        }
        Add({.room = best.choice(), .quest = index, .step = step}, steps[step]);
      }
    }
    if (!CanBePlayed(steps, before)) TakeBack(before);
    return chosen_.size() > before;
  }

  bool RuleAsksFor(const QuestSpec& quest) const {
    if (quest.chance == 0 && allotter_.draft.leeway() == Leeway::kNone) return false;
    return std::ranges::any_of(quest.steps, [&](const InteractionSpec& step) {
      return (allotter_.allowance.CountersOf(step.thing) & allotter_.allowance.minimums()) != 0;
    });
  }

  void AddSkillRooms() {
    int added = 0;
    for (const RoomId room : plan_.rooms.ids()) {
      const int chance = SkillChance(room);
      if (chance > 0 && random_.Chance(chance) && AddSkill(room, /*for_debt=*/false)) ++added;
    }
    if (allotter_.allowance.minimums() != 0) added += PayDebtsWithSkills();
    std::vector<int> weights;
    weights.reserve(population_.skills.size());
    for (const SkillSpec& skill : population_.skills) weights.push_back(skill.weight);
    while (added < population_.min_skill_rooms) {
      const int skill = random_.Weighted(weights, [](int weight) { return weight; });
      if (skill < 0) return;
      const InteractionSpec& spec = population_.skills[skill].interaction;
      const Best<RoomId> best = BestRoom(spec, {}, {kNeverReached, kEndless});
      if (best.found()) {
        Add({.room = best.choice(), .skill = skill}, spec);
        ++added;
      } else {
        weights[skill] = 0;
      }
    }
  }

 private:
  // The stages of play that lie between the steps chosen so far, from `first` on.
  Bounds StagesFor(int step, size_t first) const {
    Bounds stages = {0, kEndless};
    for (size_t i = first; i < chosen_.size(); ++i) {
      const int stage = solution_.stages[chosen_[i].room.index()];
      if (chosen_[i].step < step) stages.min = std::max(stages.min, stage);
      if (chosen_[i].step > step) stages.max = std::min(stages.max, stage);
    }
    return stages;
  }

  // A step may need a key, which a drop can put out of reach.
  bool CanBePlayed(const std::vector<InteractionSpec>& steps, size_t first) const {
    if (!allotter_.draft.has_drawn_gates()) return true;
    const std::vector<PuzzleKey>& keys = solution_.puzzle.keys;
    std::vector<gates::Visit> visits(steps.size());
    for (size_t i = first; i < chosen_.size(); ++i) {
      gates::Visit& visit = visits[chosen_[i].step];
      visit.room = chosen_[i].room.index();
      for (const std::string& need : steps[chosen_[i].step].needs) {
        const auto key = std::ranges::find(keys, need, &PuzzleKey::name);
        if (key != keys.end()) visit.with.set(key - keys.begin());
      }
    }
    const gates::RegionMap map(solution_.puzzle);
    return !map.has_one_way ||
           VisitInOrder(map, visits, allotter_.draft.budget().meter()).stops_made == Count(steps);
  }

  int SkillChance(RoomId room) const {
    return allotter_.recipe.roles[plan_.rooms[room].role].population.skill_chance;
  }

  bool Hosts(RoomId room, const InteractionSpec& spec, RuleSet counters) const {
    return taken_[room] == 0 && allotter_.Admits(room, counters) &&
           allotter_.draft.Selects(spec.rooms, room);
  }

  // Rooms that have another purpose or are easily missed, unless the spec names them.
  bool LastResort(RoomId room, const InteractionSpec& spec) const {
    const PlanRoom& planned = plan_.rooms[room];
    const Recipe& recipe = allotter_.recipe;
    const bool awkward = planned.hidden || planned.progress == 100 ||
                         planned.role == recipe.entry || recipe.roles[planned.role].traits.arena ||
                         SkillChance(room) > 0;
    return awkward && (planned.labels & (spec.rooms.is | spec.prefer.is)).none();
  }

  // `stretch` is the part of a playthrough, by `order`, where it would come at a good time.
  Best<RoomId> BestRoom(const InteractionSpec& spec, Bounds stretch, Bounds stages) {
    const RuleSet counters = allotter_.allowance.CountersOf(spec.thing);
    Best<RoomId> best;
    if (!allotter_.draft.budget().meter().Spend(plan_.rooms.count())) return best;
    for (const RoomId room : plan_.rooms.ids()) {
      if (!stages.Contains(solution_.stages[room.index()])) continue;
      int score = stretch.Contains(plan_.rooms[room].order) ? 1 : 0;
      if (counters != 0 && allotter_.allowance.Short(room, counters) != 0)
        score += kScoreOfPayingDebt;
      if (score + kScoreOfBeingFree + kScoreOfBeingPreferred < best.score()) continue;
      if (allotter_.draft.Selects(spec.prefer, room)) score += kScoreOfBeingPreferred;
      if (score + kScoreOfBeingFree < best.score() || !Hosts(room, spec, counters)) continue;
      if (!LastResort(room, spec)) score += kScoreOfBeingFree;
      best.Offer(room, score, random_);
    }
    return best;
  }

  bool AddSkill(RoomId room, bool for_debt) {
    const int skill = random_.Weighted(population_.skills, [&](const SkillSpec& option) {
      const RuleSet counters = allotter_.allowance.CountersOf(option.interaction.thing);
      if (!Hosts(room, option.interaction, counters)) return 0;
      if (!for_debt || (option.weight == 0 && allotter_.draft.leeway() == Leeway::kNone))
        return option.weight;
      return allotter_.allowance.Short(room, counters) != 0 ? option.weight + 1 : 0;
    });
    if (skill >= 0) Add({.room = room, .skill = skill}, population_.skills[skill].interaction);
    return skill >= 0;
  }

  int PayDebtsWithSkills() {
    std::vector<RoomId> rooms;
    for (const RoomId room : plan_.rooms.ids()) rooms.push_back(room);
    random_.Shuffle(rooms);
    int added = 0;
    for (const RoomId room : rooms) added += static_cast<int>(AddSkill(room, /*for_debt=*/true));
    return added;
  }

  void Add(const PlanInteraction& planned, const InteractionSpec& spec) {
    allotter_.Book(planned.room, allotter_.allowance.CountersOf(spec.thing));
    taken_[planned.room] = 1;
    chosen_.push_back(planned);
  }

  void TakeBack(size_t keep) {
    for (; chosen_.size() > keep; chosen_.pop_back()) {
      const PlanInteraction& planned = chosen_.back();
      const EntityKindId thing = planned.SpecIn(population_).thing;
      allotter_.Book(planned.room, allotter_.allowance.CountersOf(thing), -1);
      taken_[planned.room] = 0;
    }
  }

  const Solution& solution_;
  Random& random_;
  Allotter& allotter_;
  const Population& population_;
  const Plan& plan_;
  std::vector<PlanInteraction>& chosen_;
  IdVector<RoomId, uint8_t> taken_;
};

}  // namespace

absl::Status ChooseInteractions(const Solution& solution, Random& random, Allotter& allotter) {
  const std::vector<QuestSpec>& quests = allotter.recipe.population.quests;
  InteractionChooser chooser(solution, random, allotter);
  for (const bool optional : {false, true}) {
    for (int index = 0; index < Count(quests); ++index) {
      const QuestSpec& quest = quests[index];
      if (quest.optional != optional) continue;
      if (!random.Chance(quest.chance) && !chooser.RuleAsksFor(quest)) continue;
      if (chooser.AddQuest(index) || optional) continue;
      return absl::AbortedError(
          absl::StrCat("quests.", quest.name,
                       ": a step found no free room that its `rooms` selects and the rules allow"));
    }
  }
  chooser.AddSkillRooms();
  std::ranges::stable_sort(allotter.plan.interactions, {}, &PlanInteraction::room);
  return absl::OkStatus();
}

}  // namespace undercroft
