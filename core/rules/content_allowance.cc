#include "core/rules/content_allowance.h"

#include "core/rules/measure.h"

namespace undercroft {

ContentAllowance::ContentAllowance(const Recipe& recipe, const Facts& facts)
    : recipe_(&recipe), map_(facts.map) {
  RuleSet rules = 0;
  for (int index = 0; index < Count(recipe.rules); ++index) {
    const Rule& rule = recipe.rules[index];
    if (!Limits(rule, Amount::kEntities)) continue;
    rules |= RuleBit(index);
    if (rule.bounds.min > 0) minimums_ |= RuleBit(index);
    if (!rule.content.kinds.empty()) by_name_ |= RuleBit(index);
    for (const Category category : kCategories) {
      if (rule.content.categories[category]) by_category_[category] |= RuleBit(index);
    }
  }
  counts_ = {recipe.rules, rules, map_, facts.rooms.count()};
  rooms_.reserve(facts.rooms.size());
  for (const RoomFacts& room : facts.rooms) {
    const RoomId id = rooms_.Add({room.selected, room.center, room.cluster});
    facts.ForEachEntity(id, [&](EntityId entity) {
      Add(id, CountersOf(facts.entities[entity].category, facts.entities[entity].kind));
    });
  }
}

RuleSet ContentAllowance::Full(RoomId room, RuleSet counters) const {
  RuleSet full = 0;
  ForEachRule(counters & rooms_[room].selected, [&](int rule) {
    if (CountAt(rule, room) >= recipe_->rules[rule].bounds.max) full |= RuleBit(rule);
  });
  return full;
}

RuleSet ContentAllowance::Short(RoomId room, RuleSet counters) const {
  RuleSet unmet = 0;
  ForEachRule(counters & rooms_[room].selected & minimums_, [&](int rule) {
    if (CountAt(rule, room) < recipe_->rules[rule].bounds.min) unmet |= RuleBit(rule);
  });
  return unmet;
}

void ContentAllowance::Add(RoomId room, RuleSet counters, int count) {
  ForEachRule(counters & rooms_[room].selected,
              [&](int rule) { counts_.At(rule, GroupOf(rule, room)) += count; });
}

int ContentAllowance::GroupOf(int rule, RoomId room) const {
  return map_.GroupOf(recipe_->rules[rule].per, room, rooms_[room].center, rooms_[room].cluster);
}

std::optional<int> ContentAllowance::FirstShortfall(int rule) const {
  const Per per = recipe_->rules[rule].per;
  // A quadrant is read even when it is empty; a cluster is one only if it has rooms.
  std::vector<bool> read(map_.GroupCount(per, rooms_.count()), per == Per::kQuadrant);
  for (const RoomId room : rooms_.ids()) {
    const bool selected = (rooms_[room].selected & RuleBit(rule)) != 0;
    if (selected || per != Per::kRoom) read[GroupOf(rule, room)] = true;
  }
  for (int group = 0; group < Count(read); ++group) {
    const int count = counts_.At(rule, group);
    if (read[group] && count < recipe_->rules[rule].bounds.min) return count;
  }
  return std::nullopt;
}

}  // namespace undercroft
