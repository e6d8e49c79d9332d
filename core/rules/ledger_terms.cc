// Sorts a recipe's rules, once, by which moves can change their readings and which pass can pay
// them.
#include <algorithm>

#include "core/rules/ledger.h"

namespace undercroft {
namespace {

Due DueFor(const Rule& rule, const Recipe& recipe) {
  switch (rule.measure) {
    case Measure::kReversals:
      return rule.rooms.near ? Due::kBranches : Due::kPath;
    case Measure::kExits:
      return rule.links == kLockedTrait ? Due::kLocks : Due::kBranches;
    case Measure::kContent:
      if (CountsOnlyKeys(rule.content, recipe)) return Due::kLocks;
      [[fallthrough]];
    case Measure::kCount:
      return PathOnly(rule.rooms) && !rule.rooms.near ? Due::kPath : Due::kBranches;
    case Measure::kDistance:
      return PathOnly(rule.to) && !rule.to.near ? Due::kPath : Due::kBranches;
    default:
      return Due::kBranches;
  }
}

// Adds the labels that the selector looks for in other rooms, and returns how far it looks.
int AddMarks(const Selector& selector, LabelSet& marks) {
  int radius = 0;
  for (const auto* part : {&selector.before, &selector.after, &selector.near}) {
    if (!*part) continue;
    marks |= (*part)->is;
    radius = std::max(radius, (*part)->steps);
  }
  return radius;
}

}  // namespace

RuleLedger::RuleLedger(const Recipe& recipe, Facts& facts, Trail& trail, int most_rooms,
                       int most_bends)
    : facts_(facts),
      trail_(trail),
      survey_(recipe, facts, most_rooms),
      rules_(recipe.rules),
      walker_(most_rooms),
      terms_(recipe.rules.size()),
      excluded_(most_rooms),
      rosters_(recipe.rules.size()),
      shares_(most_rooms * recipe.rules.size()),
      cluster_opened_(facts.clusters) {
  int tallies = 0;
  for (int i = 0; i < Count(rules_); ++i) {
    const Rule& rule = rules_[i];
    Terms& terms = terms_[i];
    all_ |= RuleBit(i);
    by_measure_[static_cast<size_t>(rule.measure)] |= RuleBit(i);
    if (rule.bounds.min > 0) minimums_ |= RuleBit(i);
    if (rule.bounds.max < kEndless) maximums_ |= RuleBit(i);
    if (rule.per == Per::kQuadrant) by_place_ |= RuleBit(i);
    if (PathOnly(rule.rooms)) path_only_ |= RuleBit(i);
    if (rule.measure == Measure::kTurns && rule.bounds.min == 0 && rule.bounds.max >= most_bends)
      idle_ |= RuleBit(i);
    terms.labels = rule.rooms.is.any() ? rule.rooms.is : ~LabelSet();
    terms.due = DueFor(rule, recipe);
    if (rule.per != Per::kRoom) {
      grouped_ |= RuleBit(i);
      terms.first_tally = tallies;
      terms.tallies = TallyCount(rule, facts);
      tallies += terms.tallies;
    }
    terms.ripple = AddMarks(rule.rooms, terms.marks);
    if (rule.measure == Measure::kDistance) {
      terms.marks |= rule.to.is.any() ? rule.to.is : ~LabelSet();
      terms.ripple = std::max(terms.ripple, Horizon(rule) - 1 + AddMarks(rule.to, terms.marks));
    }
    if (rule.measure == Measure::kWalkToNearby && rule.bounds.min > 0) {
      terms.ripple = std::max(terms.ripple, rule.bounds.min);  // Loops shorten walks.
    }
    if (terms.ripple > 0) rippling_ |= RuleBit(i);
    counts_link_kinds_ =
        counts_link_kinds_ ||
        (rule.measure == Measure::kExits && rule.links != kAnyTrait && rule.links != kLockedTrait);
  }
  by_place_ |= RulesOf(Measure::kCrowding) | RulesOf(Measure::kWalkToNearby) |
               RulesOf(Measure::kReversals) | MinimumsOf(Measure::kContent);
  tallies_.resize(tallies);
  debts_.resize(tallies + shares_.size());
}

}  // namespace undercroft
