// Readings of what is decided only after the search: a room's entities and its tension. Until then
// they say what the rules that select the room leave open.
#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "core/rules/readings.h"

namespace undercroft {
namespace {

// All of the room's entities, if `filter` is null.
int CountEntities(const Facts& facts, RoomId room, const ContentFilter* filter) {
  int count = 0;
  facts.ForEachEntity(room, [&](EntityId id) {
    const EntityFacts& entity = facts.entities[id];
    count += filter == nullptr || filter->Counts(entity.category, entity.kind) ? 1 : 0;
  });
  return count;
}

bool Overlap(const ContentFilter& a, const ContentFilter& b, const Recipe& recipe) {
  const auto counts_any = [&](const ContentFilter& filter, const ContentFilter& named) {
    return std::ranges::any_of(named.kinds, [&](EntityKindId kind) {
      return filter.Counts(recipe.entity_kinds[kind].category, kind);
    });
  };
  const auto shared = [&](Category each) { return a.categories[each] && b.categories[each]; };
  return std::ranges::any_of(kCategories, shared) || counts_any(a, b) || counts_any(b, a);
}

// The floor that the room's other minimums need for entities that `rule` does not count.
int FloorOwedElsewhere(const Rule& rule, const RuleReader& reader, RoomId room) {
  absl::InlinedVector<const ContentFilter*, 4> counted = {&rule.content};
  int owed = 0;
  ForEachRuleOn(Amount::kEntities, reader, room, [&](const Rule& other) {
    const auto overlaps = [&](const ContentFilter* filter) {
      return Overlap(*filter, other.content, reader.recipe());
    };
    if (other.per != Per::kRoom || other.bounds.min == 0) return;
    if (std::ranges::any_of(counted, overlaps)) return;
    counted.push_back(&other.content);
    owed += std::max(0, other.bounds.min - CountEntities(reader.facts(), room, &other.content));
  });
  return owed;
}

// The `content` pass will be asked for no more than the rule's minimum.
Reading AsAsked(const Rule& rule, Reading reading) {
  reading.now = std::clamp(rule.bounds.min, reading.lo, reading.now);
  return reading;
}

}  // namespace

// In a room's share, `now` is as many as the `content` pass could be asked for.
Reading ReadContent(const Rule& rule, const RuleReader& reader, RoomId room) {
  const Facts& facts = reader.facts();
  const int present = CountEntities(facts, room, &rule.content);
  if (facts.pending.Finished()) return Exactly(present);
  if (rule.bounds.min == 0) return {present, kMaxEntities, present};

  int more = std::min(facts.rooms[room].capacity, kMaxEntities) -
             CountEntities(facts, room, nullptr) - FloorOwedElsewhere(rule, reader, room);
  ForEachRuleOn(Amount::kEntities, reader, room, [&](const Rule& other) {
    if (other.bounds.max < kEndless && Covers(other.content, rule.content, reader.recipe())) {
      more = std::min(more, other.bounds.max - CountEntities(facts, room, &other.content));
    }
  });
  const int promised = present + std::max(more, 0);
  const int now = CountsOnlyKeys(rule.content, reader.recipe()) ? present : promised;
  if (rule.per != Per::kRoom) return {present, kMaxEntities, now};
  // `capacity` is what the room is sure to hold, so it limits the promise and not the outcome.
  return AsAsked(rule, {present, promised < rule.bounds.min ? promised : kMaxEntities, now});
}

Reading ReadGroupContent(const Rule& rule, const Facts& facts, const GroupTally& tally) {
  const Reading to_come = {.hi = RoomsToCome(rule, facts) > 0 ? kMaxEntities : 0};
  return AsAsked(rule, tally.path + tally.branches + to_come);
}

Reading ReadTension(const Rule& rule, const RuleReader& reader, RoomId room) {
  const int tension = reader.facts().rooms[room].tension;
  if (tension >= 0) return Exactly(tension);
  const Bounds allowed = TensionAllowed(reader, room);
  // Where the rules clash, the range is empty and misses one of them.
  return {allowed.min, allowed.max, std::max(allowed.min, rule.bounds.min)};
}

Bounds TensionAllowed(const RuleReader& reader, RoomId room) {
  Bounds allowed = {0, 100};
  ForEachRuleOn(Amount::kTension, reader, room, [&](const Rule& rule) {
    allowed = {std::max(allowed.min, rule.bounds.min), std::min(allowed.max, rule.bounds.max)};
  });
  return allowed;
}

bool Covers(const ContentFilter& outer, const ContentFilter& inner, const Recipe& recipe) {
  const auto missed = [&](Category each) {
    return inner.categories[each] && !outer.categories[each];
  };
  return std::ranges::none_of(kCategories, missed) &&
         std::ranges::all_of(inner.kinds, [&](EntityKindId kind) {
           return outer.Counts(recipe.entity_kinds[kind].category, kind);
         });
}

bool CountsOnlyKeys(const ContentFilter& filter, const Recipe& recipe) {
  ContentFilter keys;
  keys.categories[Category::kKey] = true;
  return Covers(keys, filter, recipe);
}

}  // namespace undercroft
