// Sorts a recipe's rules, once, by which moves can change their readings and which pass can pay
// them.
#include <algorithm>
#include <optional>

#include "core/rules/ledger.h"
#include "core/rules/readings.h"

namespace undercroft {

RuleLedger::RuleLedger(const RuleReader& reader, Facts& facts, Trail& trail, int most_rooms,
                       int most_bends, bool trusts_luck)
    : reader_(reader),
      facts_(facts),
      trail_(trail),
      rules_(reader.recipe().rules),
      payers_(rules_.size(), Payer::kBranches),
      excluded_(most_rooms),
      few_(rules_.size()),
      shares_(most_rooms * rules_.size()),
      owed_(rules_.size()),
      cluster_opened_(facts.map.clusters) {
  if (trusts_luck) LeaveLargeMinimumsToLuck();
  for (int index = 0; index < Count(rules_); ++index) Classify(index, most_bends);
  on_site_ |= on_nearby_ | on_heading_ | (on_entities_ & minimums_);
  tallies_ = {rules_, grouped_, facts.map, most_rooms};
  nearby_ = {rules_, on_nearby_, facts.map, most_rooms};
  debts_ = {rules_, all_, facts.map, most_rooms};
}

void RuleLedger::LeaveLargeMinimumsToLuck() {
  // Steering helps up to about this much, unless rooms of every role owe it beside a short path.
  constexpr int kSmallMinimum = 16;
  const auto large = [&](const Rule& rule) {
    const int min = rule.bounds.min;
    return Reads(rule, kReadsNearbyRooms) &&
           (min > kSmallMinimum || (rule.rooms.is.none() && 2 * min > facts_.steps));
  };
  if (std::ranges::none_of(rules_, large)) return;
  eased_.assign(rules_.begin(), rules_.end());
  for (Rule& rule : eased_) {
    if (large(rule)) rule.bounds.min = 0;
  }
  rules_ = eased_;
}

RuleSet RuleLedger::UnmetByLuck() const {
  RuleSet unmet = 0;
  for (int index = 0; index < Count(eased_); ++index) {
    const Rule& rule = reader_.recipe().rules[index];
    if (rule.bounds == eased_[index].bounds) continue;
    for (const RoomId room : facts_.rooms.ids()) {
      if ((facts_.rooms[room].selected & RuleBit(index)) == 0) continue;
      if (reader_.meter().Spend() && ReadRoom(rule, reader_, room).now >= rule.bounds.min) continue;
      unmet |= RuleBit(index);
      break;
    }
  }
  return unmet;
}

void RuleLedger::Classify(int index, int most_bends) {
  const Rule& rule = rules_[index];
  const Measure& measure = *rule.measure;
  if (measure.payer != nullptr) payers_[index] = measure.payer(rule, reader_.recipe());
  Distances& distances = reader_.distances();
  if (const std::optional<Proximity>& near = rule.rooms.near) {
    watches_.push_back({&distances.Keep(SoughtBy(*near)), near->steps, index});
  }
  if (rule.rooms.before) sought_along_path_ |= rule.rooms.before->is;
  if (rule.rooms.after) sought_along_path_ |= rule.rooms.after->is;
  const auto [min, max] = rule.bounds;
  if (Takes(rule, kTakesTarget)) {
    const DistanceField* targets = &distances.Keep(TargetsOf(rule));
    if (min > 1) watches_.push_back({targets, min - 1, index});
    if (max < kEndless) watches_.push_back({targets, max, index});
  }

  const auto add_if = [bit = RuleBit(index)](bool belongs, RuleSet& rules) {
    if (belongs) rules |= bit;
  };
  add_if(true, all_);
  add_if(rule.rooms.is.none(), of_any_label_);
  ForEachLabel(rule.rooms.is, [&](int label) { of_label_[label] |= RuleBit(index); });
  add_if(min > 0, minimums_);
  add_if(rule.per != Per::kRoom, grouped_);
  add_if(PathOnly(rule.rooms), path_only_);
  add_if(Limits(rule, Amount::kBends) && min == 0 && max >= most_bends, idle_);
  add_if(rule.per == Per::kQuadrant, on_site_);
  add_if(Reads(rule, kReadsLinks), on_links_);
  add_if(Reads(rule, kReadsRoutes), on_routes_);
  add_if(Reads(rule, kReadsRoutes) && !Limits(rule, Amount::kBends), on_straight_routes_);
  add_if(Reads(rule, kReadsNearbyRooms), on_nearby_);
  add_if(Reads(rule, kReadsNearbyRooms) && Reads(rule, kReadsWalks) && min > 1, on_long_walks_);
  add_if(Reads(rule, kReadsHeading), on_heading_);
  add_if(Reads(rule, kReadsEntities), on_entities_);
  counts_link_kinds_ |= rule.links != kAnyTrait && rule.links != kLockedTrait;
  needs_links_ |= (Reads(rule, kReadsLinks | kReadsRoutes) && min > 0) ||
                  (Takes(rule, kTakesTarget) && max < kEndless);
}

}  // namespace undercroft
