#include "core/rules/ledger.h"

#include <algorithm>

namespace undercroft {
namespace {

int Distance(int value, Bounds bounds) {
  return std::max({0, bounds.min - value, value - bounds.max});
}

}  // namespace

bool RuleLedger::Open() {
  reader_.distances().Follow(RoomId(0), {}, trail_);
  // Groups are judged only when every room has been counted into them.
  for (const RoomId room : facts_.rooms.ids()) {
    Rematch(room, all_);
    ForEachRule(grouped_ & ~excluded_[room], [&](int rule) { Recount(rule, room); });
    if (reader_.meter().cancelled()) return false;
  }
  for (const RoomId room : facts_.rooms.ids()) {
    if (!JudgeClusterOf(room) || !Review(room, facts_.rooms[room].selected & ~grouped_))
      return false;
  }
  return AllRules(grouped_, [&](int rule) {
    if (rules_[rule].per == Per::kCluster) return true;
    for (int group = 0; group < facts_.map.GroupCount(rules_[rule].per, 0); ++group) {
      if (!JudgeGroup(rule, group)) return false;
    }
    return true;
  });
}

bool RuleLedger::Placed(RoomId room) {
  ++arrivals_;
  // Being placed changes no selector's verdict, so a rule that is still unsure of the room waits.
  const RuleSet rules = on_site_ & (facts_.rooms[room].selected | grouped_);
  if (!Review(room, rules, false) || !ReviewNearby(room)) return false;
  if (on_heading_ == 0) return true;
  for (const int step : {room.index() - 1, room.index() + 1}) {
    if (step >= 0 && step <= facts_.steps && !Review(RoomId(step), on_heading_, false))
      return false;
  }
  return true;
}

bool RuleLedger::RoleAssigned(RoomId room) {
  reader_.distances().Follow(room, {}, trail_);
  return Review(room, ~facts_.rooms[room].selected | (on_entities_ & minimums_)) &&
         ReviewAlongPath(room) && ReviewBroughtNear();
}

bool RuleLedger::Grown(RoomId room, RoomId parent) {
  ++arrivals_;
  reader_.distances().Follow(room, parent, trail_);
  const bool bent = facts_.links[facts_.rooms[room].first_link].path.size() > 2;
  if (!Review(parent, on_links_ | (bent ? on_routes_ : on_straight_routes_))) return false;
  // Matching first spares the review the rules that never counted this room.
  Rematch(room, all_);
  return Review(room, all_, false) && JudgeClusterOf(room) && ReviewBroughtNear() &&
         ReviewNearby(room);
}

bool RuleLedger::Looped(LinkId link) {
  const std::array<RoomId, 2> ends = facts_.links[link].rooms;
  reader_.distances().Follow(ends[0], ends[1], trail_);
  return LinkChanged(link) && ReviewBroughtNear() &&
         AllRules(on_long_walks_, [&](int rule) { return ReviewShortened(ends[0], rule); });
}

bool RuleLedger::LinkChanged(LinkId link) {
  const RuleSet rules = on_links_ | on_routes_;
  return Review(facts_.links[link].rooms[0], rules) && Review(facts_.links[link].rooms[1], rules);
}

bool RuleLedger::ExitsLimited(RoomId room) {
  return Review(room, (on_links_ | on_routes_) & minimums_);
}

bool RuleLedger::KeyAdded(RoomId room) { return Review(room, on_entities_); }

bool RuleLedger::DebtsPayable() {
  for (int i = 0, count = debtor_count_; i < count; ++i) {
    const Subject subject = debtors_[i];
    if (DebtOf(subject) == 0) continue;
    const bool payable = subject.room.valid() ? Review(subject.room, RuleBit(subject.rule))
                                              : JudgeGroup(subject.rule, subject.group);
    if (!payable) return false;
  }
  return true;
}

RuleSet RuleLedger::Rematch(RoomId room, RuleSet rules) {
  RuleSet& selected = facts_.rooms[room].selected;
  RuleSet yes = 0;
  rules &= ~(selected | excluded_[room]);
  // Most rules are for other rooms, which shows without a branch.
  RuleSet no = facts_.OnPath(room) ? 0 : rules & path_only_;
  if (facts_.rooms[room].has_role != 0) {
    RuleSet possible = of_any_label_;
    ForEachLabel(facts_.rooms[room].labels, [&](int label) { possible |= of_label_[label]; });
    no |= rules & ~possible;
  }
  ForEachRule(rules & ~no, [&](int rule) {
    const Match match = Matches(rules_[rule].rooms, reader_, room);
    if (match == Match::kYes) yes |= RuleBit(rule);
    if (match == Match::kNo) no |= RuleBit(rule);
  });
  if (yes != 0) trail_.Set(selected, selected | yes);
  ForEachRule(yes & on_nearby_, [&](int rule) {
    FewRooms& few = few_[rule];
    if (few.count < Count(few.rooms)) few.rooms[few.count] = room;
    trail_.Add(few.count, 1);
  });
  if (no != 0) trail_.Set(excluded_[room], excluded_[room] | no);
  return yes;
}

bool RuleLedger::Review(RoomId room, RuleSet rules, bool rematch) {
  rules &= all_ & ~excluded_[room] & ~(idle_ & facts_.rooms[room].selected);
  if (rules == 0) return true;
  ++reviews_;
  if (!reader_.meter().Spend()) return false;
  // A rule that has just come to select the room may narrow what its minimums were counting on.
  const RuleSet was_selected = facts_.rooms[room].selected;
  const bool news = rematch && (rules & ~was_selected) != 0 && Rematch(room, rules) != 0;
  const RuleSet selected = facts_.rooms[room].selected;
  if (news) rules |= minimums_ & selected;

  const auto judge_room = [&](int rule) {
    const Reading reading = ReadRoom(rules_[rule], reader_, room);
    if ((on_nearby_ & RuleBit(rule)) != 0) {
      Nearby& nearby = nearby_.At(rule, room.index());
      nearby.at_most = reading.now;
      nearby.read_at = arrivals_;
      if (reading.witness != nearby.witness) trail_.Set(nearby.witness, reading.witness);
    }
    return Judge({rule, room.index(), room}, reading, Distance(reading.now, rules_[rule].bounds));
  };
  const auto judge_group = [&](int rule) {
    const int group = Recount(rule, room);
    return group < 0 || JudgeGroup(rule, group);
  };
  return AllRules(rules & selected & ~grouped_ & ~idle_, judge_room) &&
         AllRules(rules & grouped_, judge_group);
}

int RuleLedger::Recount(int rule, RoomId room) {
  const Match match = (facts_.rooms[room].selected & RuleBit(rule)) != 0 ? Match::kYes
                      : (excluded_[room] & RuleBit(rule)) != 0           ? Match::kNo
                                                                         : Match::kMaybe;
  Reading& counted = shares_[room.index() * rules_.size() + rule];
  if (match == Match::kNo && counted.hi == 0) return -1;
  const int group = GroupOf(rules_[rule], facts_, room);
  if (group < 0) return -1;
  const Reading share = ShareOf(rules_[rule], reader_, room, match);
  if (share == counted) return -1;
  Reading& tally = tallies_.At(rule, group).Of(facts_.OnPath(room));
  for (int Reading::* part : {&Reading::lo, &Reading::hi, &Reading::now}) {
    const int change = share.*part - counted.*part;
    trail_.Add(tally.*part, change);
    trail_.Add(counted.*part, change);
  }
  return group;
}

bool RuleLedger::JudgeGroup(int rule, int group) {
  const Rule& spec = rules_[rule];
  const GroupTally& tally = tallies_.At(rule, group);
  const Reading reading = ReadGroup(spec, facts_, tally);
  const int debt = IsRatio(spec) ? spec.measure->ratio_debt(spec.bounds, tally)
                                 : Distance(reading.now, spec.bounds);
  return Judge({rule, group}, reading, debt);
}

// A cluster exists, and owes its minimums, once it has a room.
bool RuleLedger::JudgeClusterOf(RoomId room) {
  const int cluster = facts_.rooms[room].cluster;
  if (cluster_opened_[cluster] != 0) return true;
  trail_.Set(cluster_opened_[cluster], 1);
  return AllRules(grouped_, [&](int rule) {
    return rules_[rule].per != Per::kCluster || JudgeGroup(rule, cluster);
  });
}

bool RuleLedger::Judge(const Subject& subject, const Reading& reading, int debt) {
  const Rule& rule = rules_[subject.rule];
  // A loop or a merge could undo some excesses, but the search never counts on one.
  const bool excess = reading.now > rule.bounds.max && !rule.measure->excess_is_debt;
  if (excess || reading.lo > rule.bounds.max || reading.hi < rule.bounds.min) {
    last_veto_ = subject;
    return false;
  }
  int& account = debts_.At(subject.rule, subject.group);
  if (debt == account) return true;
  if (debt > account) {
    debtors_.resize(debtor_count_);
    debtors_.push_back(subject);
    trail_.Add(debtor_count_, 1);
  }
  trail_.Add(totals_.*TotalOf(payers_[subject.rule]), debt - account);
  trail_.Add(owed_[subject.rule], debt - account);
  trail_.Set(account, debt);
  return true;
}

}  // namespace undercroft
