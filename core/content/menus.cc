#include "core/content/menus.h"

namespace undercroft {

const Table& TableOf(const Population& population, Category category) {
  if (category == Category::kEnemy) return population.bestiary;
  if (category == Category::kHazard) return population.hazards;
  return category == Category::kPickup ? population.loot : population.props;
}

Menus::Menus(const Recipe& recipe, const Plan& plan)
    : recipe_(recipe),
      plan_(plan),
      sections_((recipe.cluster_kinds.size() + 1) * recipe.roles.size() * kCategoryNames.size()) {
  items_.reserve(recipe.roles.size() * recipe.entity_kinds.size() / 2);
}

Menu Menus::For(RoomId room, ClusterKindId cluster, Category category, bool has_water,
                const Quotas& quotas) {
  const PlanRoom& planned = plan_.rooms[room];
  const int kind_of_room = (cluster.index() + 1) * recipe_.roles.count() + planned.role.index();
  Section& section = sections_[kind_of_room * Count(kCategoryNames) + static_cast<int>(category)];
  if (section.first < 0) {
    section.first = Count(items_);
    for (const TableEntry& entry : TableOf(recipe_.population, category)) {
      if (entry.weight > 0 &&
          SuitsKindOfRoom(entry.habitat, planned.labels, recipe_.population.depth)) {
        items_.push_back({&entry, quotas.CountersOf(category, entry.kind)});
      }
    }
    section.last = Count(items_);
  }
  Menu menu;
  for (int index = section.first; index < section.last; ++index) {
    const MenuItem& item = items_[index];
    if (SuitsRoom(item.entry->habitat, planned.tension, has_water) &&
        quotas.Allows(room, item.counters)) {
      menu.push_back(item);
    }
  }
  return menu;
}

}  // namespace undercroft
