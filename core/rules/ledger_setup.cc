// Sorts a recipe's rules, once, by which moves can change their readings and which pass can pay
// them.
#include <algorithm>

#include "core/rules/ledger.h"

namespace undercroft {

RuleLedger::RuleLedger(const RuleReader& reader, Facts& facts, Trail& trail, int most_rooms,
                       int most_bends)
    : reader_(reader),
      facts_(facts),
      trail_(trail),
      rules_(reader.recipe().rules),
      info_(rules_.size()),
      excluded_(most_rooms),
      few_(rules_.size()),
      shares_(most_rooms * rules_.size()),
      owed_(rules_.size()),
      cluster_opened_(facts.map.clusters) {
  for (int index = 0; index < Count(rules_); ++index) Classify(index, most_bends);
  on_site_ |= on_nearby_ | on_heading_ | (on_entities_ & minimums_);
  tallies_ = {rules_, grouped_, facts.map, most_rooms};
  at_most_ = {rules_, on_nearby_, facts.map, most_rooms};
  debts_ = {rules_, all_, facts.map, most_rooms};
}

void RuleLedger::Classify(int index, int most_bends) {
  const Rule& rule = rules_[index];
  const Measure& measure = *rule.measure;
  RuleInfo& info = info_[index];
  info.labels = rule.rooms.is.any() ? rule.rooms.is : ~LabelSet();
  if (measure.payer != nullptr) info.payer = measure.payer(rule, reader_.recipe());
  info.match_reach = AddLabelsSought(rule.rooms, info.sought_by_rooms);
  info.reach = info.match_reach;
  info.sought = info.sought_by_rooms;
  if (Takes(rule, kTakesTarget)) info.sought |= rule.to.is.any() ? rule.to.is : ~LabelSet();
  if (measure.reach != nullptr) {
    const int beyond = AddLabelsSought(rule.to, info.sought);
    info.reach = std::max(info.reach, measure.reach(rule.bounds) + beyond);
    const int to_break = measure.reach(Bounds{rule.bounds.min});
    info.break_reach = to_break > 0 ? to_break + beyond : 0;
  }

  const auto add_if = [bit = RuleBit(index)](bool belongs, RuleSet& rules) {
    if (belongs) rules |= bit;
  };
  const auto [min, max] = rule.bounds;
  add_if(true, all_);
  add_if(min > 0, minimums_);
  add_if(rule.per != Per::kRoom, grouped_);
  add_if(PathOnly(rule.rooms), path_only_);
  add_if(info.reach > 0, far_reaching_);
  add_if(Limits(rule, Amount::kBends) && min == 0 && max >= most_bends, idle_);
  add_if(rule.per == Per::kQuadrant, on_site_);
  add_if(Reads(rule, kReadsLinks), on_links_);
  add_if(Reads(rule, kReadsRoutes), on_routes_);
  add_if(Reads(rule, kReadsRoutes) && !Limits(rule, Amount::kBends), on_straight_routes_);
  add_if(Reads(rule, kReadsNearbyRooms), on_nearby_);
  add_if(Reads(rule, kReadsWalks), on_walks_);
  add_if(Reads(rule, kReadsHeading), on_heading_);
  add_if(Reads(rule, kReadsEntities), on_entities_);
  counts_link_kinds_ |= rule.links != kAnyTrait && rule.links != kLockedTrait;
  needs_links_ |= (Reads(rule, kReadsLinks | kReadsRoutes) && min > 0) ||
                  (Takes(rule, kTakesTarget) && max < kEndless);
}

}  // namespace undercroft
