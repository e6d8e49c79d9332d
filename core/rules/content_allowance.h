// What the `content` rules still allow and still need, once the search has settled which rooms each
// of them selects. The plan books what must be there, and the `content` pass goes on from that.
#pragma once

#include <optional>
#include <vector>

#include "core/rules/groups.h"
#include "core/rules/reader.h"

namespace undercroft {

// Entities that the rules cannot tell apart.
struct ContentClass {
  Category category = Category::kProp;
  RuleSet rules = 0;  // The `content` rules that count them.
  friend auto operator<=>(const ContentClass&, const ContentClass&) = default;
};

// A RuleSet named `counters` holds the rules that count an entity, wherever it stands.
class ContentAllowance {
 public:
  ContentAllowance() = default;
  // Begins with the entities in the facts. It keeps a reference to the recipe only.
  ContentAllowance(const Recipe& recipe, const Facts& facts);

  RuleSet minimums() const { return minimums_; }
  RuleSet CountersOf(Category category, EntityKindId kind) const {
    RuleSet counters = by_category_[category];
    ForEachRule(by_name_, [&](int rule) {
      if (recipe_->rules[rule].content.Counts(category, kind)) counters |= RuleBit(rule);
    });
    return counters;
  }
  RuleSet CountersOf(EntityKindId kind) const {
    return CountersOf(recipe_->entity_kinds[kind].category, kind);
  }
  ContentClass ClassOf(EntityKindId kind) const {
    return {recipe_->entity_kinds[kind].category, CountersOf(kind)};
  }

  // Those of `counters` whose maximum one more entity in the room would break.
  RuleSet Full(RoomId room, RuleSet counters) const;
  bool Allows(RoomId room, RuleSet counters) const {
    return (counters & rooms_[room].selected) == 0 || Full(room, counters) == 0;
  }
  // Those of `counters` whose unmet minimum one more entity in the room would go towards.
  RuleSet Short(RoomId room, RuleSet counters) const;
  void Add(RoomId room, RuleSet counters, int count = 1);

  // Which of the rule's groups the room belongs to, whether it is selected or not.
  int GroupOf(int rule, RoomId room) const;
  // The count in the first group that is short of the rule's minimum, if there is one.
  std::optional<int> FirstShortfall(int rule) const;

 private:
  struct RoomPlace {
    RuleSet selected = 0;
    Point center;
    int cluster = 0;
  };

  int CountAt(int rule, RoomId room) const { return counts_.At(rule, GroupOf(rule, room)); }

  const Recipe* recipe_ = nullptr;
  MapGroups map_;
  IdVector<RoomId, RoomPlace> rooms_;
  RuleSet minimums_ = 0;
  RuleSet by_name_ = 0;
  ByCategory<RuleSet> by_category_;
  ByGroup<int> counts_;
};

}  // namespace undercroft
