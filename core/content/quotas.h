// The readings of a recipe's `content` rules, kept while entities are added.
#pragma once

#include <array>
#include <bit>
#include <vector>

#include "core/content/allot.h"
#include "core/plan/plan.h"
#include "core/recipe/recipe.h"

namespace undercroft {

template <typename Visit>
void ForEachRule(RuleSet rules, Visit visit) {
  for (; rules != 0; rules &= rules - 1) visit(std::countr_zero(rules));
}

// A RuleSet named `counters` holds the rules that count an entity, wherever it stands.
class Quotas {
 public:
  // Begins with the plan's keys.
  Quotas(const Recipe& recipe, const Plan& plan);

  RuleSet minimums() const { return minimums_; }
  RuleSet CountersOf(Category category, EntityKindId kind) const {
    RuleSet counters = by_category_[static_cast<size_t>(category)];
    ForEachRule(by_name_, [&](int rule) {
      if (recipe_.rules[rule].content.Counts(category, kind)) counters |= RuleBit(rule);
    });
    return counters;
  }
  RuleSet CountersOf(EntityKindId kind) const {
    return CountersOf(recipe_.entity_kinds[kind].category, kind);
  }
  ContentClass ClassOf(EntityKindId kind) const {
    return {recipe_.entity_kinds[kind].category, CountersOf(kind)};
  }

  // Those of `counters` whose maximum one more entity in the room would break.
  RuleSet Full(RoomId room, RuleSet counters) const;
  bool Allows(RoomId room, RuleSet counters) const {
    return (counters & plan_.rooms[room].rules) == 0 || Full(room, counters) == 0;
  }
  // Those of `counters` whose unmet minimum one more entity in the room would go towards.
  RuleSet Short(RoomId room, RuleSet counters) const;
  void Add(RoomId room, RuleSet counters, int count = 1);

  // Which of the rule's readings the room belongs to, from 0, whether it is selected or not.
  int GroupOf(int rule, RoomId room) const;
  int Reading(int rule, int group) const { return readings_[first_[rule] + group]; }
  // The groups in which the rule's minimum is not met, rising.
  std::vector<int> GroupsInDebt(int rule) const;

 private:
  int GroupCount(Per per) const;

  const Recipe& recipe_;
  const Plan& plan_;
  RuleSet minimums_ = 0;
  RuleSet by_name_ = 0;
  std::array<RuleSet, kCategoryNames.size()> by_category_ = {};
  std::array<int, kMaxRules> first_ = {};  // Into `readings_`.
  std::vector<int> readings_;
};

}  // namespace undercroft
