#include "core/content/choices.h"

namespace undercroft {

const Table& TableOf(const Population& population, Category category) {
  if (category == Category::kEnemy) return population.bestiary;
  if (category == Category::kHazard) return population.hazards;
  return category == Category::kPickup ? population.loot : population.props;
}

ChoiceCache::ChoiceCache(const Recipe& recipe, const Plan& plan)
    : recipe_(recipe),
      plan_(plan),
      sections_((recipe.cluster_kinds.size() + 1) * recipe.roles.size()) {
  choices_.reserve(recipe.roles.size() * recipe.entity_kinds.size() / 2);
}

Choices ChoiceCache::For(RoomId room, ClusterKindId cluster, Category category,
                         const RoomGround& ground, const ContentAllowance& allowance) {
  const PlanRoom& planned = plan_.rooms[room];
  const int kind_of_room = (cluster.index() + 1) * recipe_.roles.count() + planned.role.index();
  Section& section = sections_[kind_of_room][category];
  if (section.first < 0) {
    section.first = Count(choices_);
    for (const TableEntry& entry : TableOf(recipe_.population, category)) {
      if (entry.weight > 0 &&
          SuitsKindOfRoom(entry.habitat, planned.labels, recipe_.population.depth)) {
        choices_.push_back({&entry, allowance.CountersOf(category, entry.kind)});
      }
    }
    section.last = Count(choices_);
  }
  Choices choices;
  for (int index = section.first; index < section.last; ++index) {
    const Choice& choice = choices_[index];
    if (SuitsRoom(choice.entry->habitat, planned.tension, ground) &&
        allowance.Allows(room, choice.counters)) {
      choices.push_back(choice);
    }
  }
  return choices;
}

}  // namespace undercroft
