#include "core/content/quotas.h"

#include <algorithm>

namespace undercroft {

Quotas::Quotas(const Recipe& recipe, const Plan& plan) : recipe_(recipe), plan_(plan) {
  int groups = 0;
  for (int index = 0; index < Count(recipe.rules); ++index) {
    const Rule& rule = recipe.rules[index];
    if (rule.measure != Measure::kContent) continue;
    first_[index] = groups;
    groups += GroupCount(rule.per);
    if (rule.bounds.min > 0) minimums_ |= RuleBit(index);
    if (!rule.content.kinds.empty()) by_name_ |= RuleBit(index);
    for (int category = 0; category < Count(by_category_); ++category) {
      if (rule.content.Counts(static_cast<Category>(category))) {
        by_category_[category] |= RuleBit(index);
      }
    }
  }
  readings_.resize(groups);
  for (const PlanKey& key : plan.keys) Add(key.room, CountersOf(Category::kKey, key.kind));
}

RuleSet Quotas::Full(RoomId room, RuleSet counters) const {
  RuleSet full = 0;
  ForEachRule(counters & plan_.rooms[room].rules, [&](int rule) {
    if (Reading(rule, GroupOf(rule, room)) >= recipe_.rules[rule].bounds.max) full |= RuleBit(rule);
  });
  return full;
}

RuleSet Quotas::Short(RoomId room, RuleSet counters) const {
  RuleSet unmet = 0;
  ForEachRule(counters & plan_.rooms[room].rules & minimums_, [&](int rule) {
    if (Reading(rule, GroupOf(rule, room)) < recipe_.rules[rule].bounds.min) unmet |= RuleBit(rule);
  });
  return unmet;
}

void Quotas::Add(RoomId room, RuleSet counters, int count) {
  ForEachRule(counters & plan_.rooms[room].rules,
              [&](int rule) { readings_[first_[rule] + GroupOf(rule, room)] += count; });
}

int Quotas::GroupOf(int rule, RoomId room) const {
  const Per per = recipe_.rules[rule].per;
  if (per == Per::kRoom) return room.index();
  const Site& site = plan_.SiteOf(room);
  const int cluster = plan_.sites.clusters.empty() ? 0 : site.district;
  return undercroft::GroupOf(per, site.center, cluster, plan_.sites.width, plan_.sites.height);
}

std::vector<int> Quotas::GroupsInDebt(int rule) const {
  const Per per = recipe_.rules[rule].per;
  // A quadrant is read even when it is empty; a cluster is one only if it has rooms.
  std::vector<bool> read(GroupCount(per), per == Per::kQuadrant);
  for (const RoomId room : plan_.rooms.ids()) {
    const bool selected = (plan_.rooms[room].rules & RuleBit(rule)) != 0;
    if (selected || per != Per::kRoom) read[GroupOf(rule, room)] = true;
  }
  std::vector<int> groups;
  for (int group = 0; group < Count(read); ++group) {
    if (read[group] && Reading(rule, group) < recipe_.rules[rule].bounds.min) {
      groups.push_back(group);
    }
  }
  return groups;
}

int Quotas::GroupCount(Per per) const {
  if (per == Per::kRoom) return plan_.rooms.count();
  if (per == Per::kCluster) return std::max(Count(plan_.sites.clusters), 1);
  return per == Per::kQuadrant ? 4 : 1;
}

}  // namespace undercroft
