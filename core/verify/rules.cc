#include "core/verify/rules.h"

#include <algorithm>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "absl/strings/str_cat.h"
#include "core/rules/dungeon_facts.h"
#include "core/rules/measure.h"
#include "core/run/floor_recipe.h"
#include "core/verify/flows.h"
#include "core/verify/keys.h"
#include "core/verify/settings.h"

namespace undercroft {
namespace {

// Calls `visit(RoomId, int group, int value)` for each reading; the room is invalid for a group's.
// Returns how many rooms the rule selects.
template <typename Visit>
int ForEachReading(const Rule& rule, const RuleReader& reader, Visit visit) {
  const Facts& facts = reader.facts();
  absl::InlinedVector<GroupTally, kQuadrants> tallies(facts.map.GroupCount(rule.per, /*rooms=*/0));
  int selected = 0;
  for (const RoomId room : facts.rooms.ids()) {
    if (!reader.meter().Spend()) break;
    if (Matches(rule.rooms, reader, room) != Match::kYes) continue;
    ++selected;
    if (rule.per == Per::kRoom) {
      visit(room, 0, ReadRoom(rule, reader, room).now);
    } else {
      Reading& tally = tallies[GroupOf(rule, facts, room)].Of(facts.OnPath(room));
      tally = tally + ShareOf(rule, reader, room, Match::kYes);
    }
  }
  for (int group = 0; group < Count(tallies); ++group) {
    visit(RoomId(), group, ReadGroup(rule, facts, tallies[group]).now);
  }
  return selected;
}

// The rule with bounds that cut no walk short, and round a ratio up.
Rule Unbounded(Rule rule) {
  rule.bounds = IsRatio(rule) ? Bounds{0, 0} : Bounds{kEndless - 1, kEndless - 1};
  return rule;
}

std::string Describe(const Rule& rule, const RuleReader& reader, const DungeonFacts& source,
                     const Dungeon& dungeon, RoomId room, int group, int value) {
  constexpr std::array<absl::string_view, kQuadrants> kQuadrantNames = {"north-west", "north-east",
                                                                        "south-west", "south-east"};
  std::string where = "the dungeon";
  if (room.valid()) {
    value = ReadRoom(Unbounded(rule), reader, room).now;
    where = absl::StrCat("room ", source.owners[room]);
  } else if (rule.per == Per::kQuadrant) {
    where = absl::StrCat("the ", kQuadrantNames[group], " quadrant");
  } else if (rule.per == Per::kCluster && !dungeon.clusters.empty()) {
    where = absl::StrCat("cluster ", dungeon.clusters[group].id);
  }
  const bool low = value < rule.bounds.min;
  return absl::StrCat(rule.measure->name, " is ",
                      value >= kEndless ? "endless" : absl::StrCat(value), " in ", where,
                      low ? ", below the minimum of " : ", above the maximum of ",
                      low ? rule.bounds.min : rule.bounds.max);
}

}  // namespace

std::vector<RuleReport> MeasureRules(const Recipe& recipe, const Dungeon& dungeon,
                                     WorkMeter& meter) {
  const DungeonFacts source = FactsOf(recipe, recipe.rules, dungeon);
  const RuleReader reader(recipe, source.facts, source.facts.rooms.count(), meter);
  std::vector<RuleReport> reports(recipe.rules.size());
  for (size_t i = 0; i < reports.size(); ++i) {
    const Rule& rule = recipe.rules[i];
    std::string& fault = reports[i].fault;
    reports[i].selected = ForEachReading(rule, reader, [&](RoomId room, int group, int value) {
      if (rule.bounds.Contains(value) || !fault.empty()) return;
      fault = Describe(rule, reader, source, dungeon, room, group, value);
    });
  }
  return reports;
}

std::vector<int> ReadRule(const Recipe& recipe, const Rule& rule, const Dungeon& dungeon,
                          WorkMeter& meter) {
  const DungeonFacts source = FactsOf(recipe, {&rule, 1}, dungeon);
  const RuleReader reader(recipe, source.facts, source.facts.rooms.count(), meter);
  std::vector<int> values;
  ForEachReading(Unbounded(rule), reader, [&](RoomId, int, int value) { values.push_back(value); });
  return values;
}

void CheckRules(const Recipe& recipe, const Dungeon& dungeon, std::vector<Fault>& faults,
                WorkMeter& meter) {
  if (recipe.run) {
    const int floor = std::max(dungeon.floor, 1);
    if (floor <= FloorCount(recipe)) {
      CheckRules(FloorRecipe(recipe, dungeon.seed, floor), dungeon, faults, meter);
    } else {
      faults.push_back({"run", absl::StrCat("the recipe has no floor ", floor)});
    }
    return;
  }
  CheckSettings(recipe, dungeon, faults);
  CheckFlowIsBuilt(recipe, dungeon, faults, meter);
  verification::CheckDeclaredKeys(recipe, dungeon, faults, meter);
  const std::vector<RuleReport> reports = MeasureRules(recipe, dungeon, meter);
  for (size_t i = 0; i < reports.size(); ++i) {
    if (reports[i].fault.empty()) continue;
    faults.push_back({"rules", absl::StrCat(recipe.rules[i].name, ": ", reports[i].fault)});
  }
}

void CheckRules(const Recipe& recipe, const Dungeon& dungeon, std::vector<Fault>& faults) {
  WorkMeter meter;
  CheckRules(recipe, dungeon, faults, meter);
}

}  // namespace undercroft
