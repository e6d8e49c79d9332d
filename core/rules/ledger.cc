#include "core/rules/ledger.h"

#include <algorithm>

namespace undercroft {
namespace {

int Distance(int value, Bounds bounds) {
  return std::max({0, bounds.min - value, value - bounds.max});
}

// In rooms, because in a large dungeon one more need not move the percent.
int RatioDebt(Bounds bounds, int path, int branch) {
  const int total = path + branch;
  const int64_t short_by = int64_t{bounds.min} * total - 100 * int64_t{branch};
  if (short_by > 0) return static_cast<int>((short_by - 1) / std::max(100 - bounds.min, 1) + 1);
  return 100 * int64_t{branch} > int64_t{bounds.max} * total ? branch : 0;
}

}  // namespace

bool RuleLedger::Open() {
  // Groups are judged only when every room has been counted into them.
  for (const RoomId room : facts_.rooms.ids()) {
    Rematch(room, all_);
    AllRules(grouped_ & ~excluded_[room], [&](int rule) {
      Recount(rule, room);
      return true;
    });
  }
  for (const RoomId room : facts_.rooms.ids()) {
    if (!JudgeClusterOf(room) || !Review(room, facts_.rooms[room].selected & ~grouped_))
      return false;
  }
  return AllRules(grouped_, [&](int rule) {
    const int groups = rules_[rule].per == Per::kQuadrant  ? 4
                       : rules_[rule].per == Per::kCluster ? 0
                                                           : 1;
    for (int group = 0; group < groups; ++group) {
      if (!JudgeGroup(rule, group)) return false;
    }
    return true;
  });
}

bool RuleLedger::Placed(RoomId room) {
  // Being placed changes no selector's verdict, so a rule that is still unsure of the room waits.
  const RuleSet rules = by_place_ & (facts_.rooms[room].selected | grouped_);
  if (!Review(room, rules, false) || !ReviewNearby(room)) return false;
  if (RulesOf(Measure::kReversals) == 0) return true;
  for (const int step : {room.index() - 1, room.index() + 1}) {
    if (step < 0 || step > facts_.steps) continue;
    if (!Review(RoomId(step), RulesOf(Measure::kReversals), false)) return false;
  }
  return true;
}

bool RuleLedger::Cast(RoomId room) {
  return Review(room, ~facts_.rooms[room].selected | MinimumsOf(Measure::kContent)) &&
         RippleLabels(room);
}

bool RuleLedger::Grown(RoomId room, RoomId parent) {
  // The parent's turns are as they were, unless the new link has more.
  const bool bent = facts_.links[facts_.rooms[room].first_link].path.size() > 2;
  if (!Review(parent, RulesOf(Measure::kExits) | (bent ? RulesOf(Measure::kTurns) : 0)))
    return false;
  // Matching first spares the review the rules that never counted this room.
  Rematch(room, all_);
  return Review(room, all_, false) && JudgeClusterOf(room) && RippleLabels(room) &&
         ReviewNearby(room);
}

bool RuleLedger::Looped(LinkId link) {
  if (!LinkChanged(link)) return false;
  return AllRules(rippling_, [&](int rule) {
    const Rule& spec = rules_[rule];
    if (spec.measure != Measure::kDistance && spec.measure != Measure::kWalkToNearby &&
        !spec.rooms.near) {
      return true;  // It looks only along the path.
    }
    const RoomId end = facts_.links[link].rooms[0];
    return Review(end, RuleBit(rule)) && Ripple(end, rule);
  });
}

bool RuleLedger::LinkChanged(LinkId link) {
  const RuleSet rules = RulesOf(Measure::kExits) | RulesOf(Measure::kTurns);
  return Review(facts_.links[link].rooms[0], rules) && Review(facts_.links[link].rooms[1], rules);
}

bool RuleLedger::ExitsLimited(RoomId room) {
  return Review(room, MinimumsOf(Measure::kExits) | MinimumsOf(Measure::kTurns));
}

bool RuleLedger::Stocked(RoomId room) { return Review(room, RulesOf(Measure::kContent)); }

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

int64_t RuleLedger::visits() const {
  return walker_.visits() + survey_.for_measures.visits() + survey_.for_selectors.visits() +
         reviews_;
}

RuleSet RuleLedger::Rematch(RoomId room, RuleSet rules) {
  RuleSet& selected = facts_.rooms[room].selected;
  RuleSet yes = 0;
  rules &= ~(selected | excluded_[room]);
  // Most rules are for other rooms, which shows without a branch.
  RuleSet no = facts_.OnPath(room) ? 0 : rules & path_only_;
  if (facts_.rooms[room].cast != 0) {
    const LabelSet labels = facts_.rooms[room].labels;
    AllRules(rules & ~no, [&](int rule) {
      no |= static_cast<RuleSet>((terms_[rule].labels & labels).none()) << rule;
      return true;
    });
  }
  AllRules(rules & ~no, [&](int rule) {
    const Match match = Matches(rules_[rule].rooms, survey_, room);
    if (match == Match::kYes) yes |= RuleBit(rule);
    if (match == Match::kNo) no |= RuleBit(rule);
    return true;
  });
  if (yes != 0) trail_.Set(selected, selected | yes);
  AllRules(yes & (RulesOf(Measure::kCrowding) | RulesOf(Measure::kWalkToNearby)), [&](int rule) {
    Roster& roster = rosters_[rule];
    if (roster.count < Count(roster.rooms)) roster.rooms[roster.count] = room;
    trail_.Add(roster.count, 1);
    return true;
  });
  if (no != 0) trail_.Set(excluded_[room], excluded_[room] | no);
  return yes;
}

bool RuleLedger::Review(RoomId room, RuleSet rules, bool rematch) {
  rules &= all_ & ~excluded_[room] & ~(idle_ & facts_.rooms[room].selected);
  if (rules == 0) return true;
  ++reviews_;
  // A rule that has just come to select the room may narrow what its minimums were counting on.
  const RuleSet was_selected = facts_.rooms[room].selected;
  const bool news = rematch && (rules & ~was_selected) != 0 && Rematch(room, rules) != 0;
  const RuleSet selected = facts_.rooms[room].selected;
  if (news) rules |= minimums_ & selected;

  const auto judge_room = [&](int rule) {
    const Reading reading = ReadRoom(rules_[rule], survey_, room);
    return Judge({rule, room}, reading, Distance(reading.now, rules_[rule].bounds));
  };
  const auto judge_group = [&](int rule) {
    const int tally = Recount(rule, room);
    return tally < 0 || JudgeGroup(rule, rules_[rule].per == Per::kDungeon ? 0 : tally);
  };
  return AllRules(rules & selected & ~grouped_ & ~idle_, judge_room) &&
         AllRules(rules & grouped_, judge_group);
}

int RuleLedger::Recount(int rule, RoomId room) {
  const Match match = (facts_.rooms[room].selected & RuleBit(rule)) != 0 ? Match::kYes
                      : (excluded_[room] & RuleBit(rule)) != 0           ? Match::kNo
                                                                         : Match::kMaybe;
  Reading& counted = shares_[room.index() * terms_.size() + rule];
  if (match == Match::kNo && counted.hi == 0) return -1;
  const int index = TallyOf(rules_[rule], facts_, room);
  if (index < 0) return -1;
  const Reading share = ShareOf(rules_[rule], survey_, room, match);
  if (share == counted) return -1;
  Reading& tally = tallies_[terms_[rule].first_tally + index];
  for (int Reading::* part : {&Reading::lo, &Reading::hi, &Reading::now}) {
    const int change = share.*part - counted.*part;
    trail_.Add(tally.*part, change);
    trail_.Add(counted.*part, change);
  }
  return index;
}

bool RuleLedger::JudgeGroup(int rule, int group) {
  const Rule& spec = rules_[rule];
  const auto tallies =
      absl::MakeConstSpan(&tallies_[terms_[rule].first_tally], terms_[rule].tallies);
  const Reading reading = ReadGroup(spec, survey_, tallies, group);
  const int debt = spec.measure == Measure::kBranchRatio
                       ? RatioDebt(spec.bounds, tallies[0].now, tallies[1].now)
                       : Distance(reading.now, spec.bounds);
  return Judge({.rule = rule, .group = group}, reading, debt);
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
  const bool excess = reading.now > rule.bounds.max && rule.measure != Measure::kDistance &&
                      rule.measure != Measure::kBranchRatio;
  if (excess || reading.lo > rule.bounds.max || reading.hi < rule.bounds.min) {
    last_veto_ = subject;
    return false;
  }
  int& account = debts_[AccountOf(subject)];
  if (debt == account) return true;
  if (debt > account) {
    debtors_.resize(debtor_count_);
    debtors_.push_back(subject);
    trail_.Add(debtor_count_, 1);
  }
  trail_.Add(totals_[static_cast<size_t>(terms_[subject.rule].due)], debt - account);
  trail_.Set(account, debt);
  return true;
}

bool RuleLedger::Ripple(RoomId origin, int rule) {
  queued_.clear();
  walker_.Walk(facts_, origin, terms_[rule].ripple, [&](RoomId room, int) {
    if ((excluded_[room] & RuleBit(rule)) == 0) queued_.push_back(room);
    return true;
  });
  return std::ranges::all_of(queued_, [&](RoomId room) { return Review(room, RuleBit(rule)); });
}

bool RuleLedger::RippleLabels(RoomId origin) {
  const LabelSet& labels = facts_.rooms[origin].labels;
  return AllRules(rippling_, [&](int rule) {
    return (terms_[rule].marks & labels).none() || Ripple(origin, rule);
  });
}

bool RuleLedger::ReviewNearby(RoomId room) {
  // A walk that is too long is too long from both ends, and this room's end has been read.
  const RuleSet read_already = facts_.rooms[room].selected & ~minimums_;
  const RuleSet rules =
      RulesOf(Measure::kCrowding) | (RulesOf(Measure::kWalkToNearby) & ~read_already);
  return AllRules(rules, [&](int rule) {
    const int radius = rules_[rule].tiles;
    bool sound = true;
    const auto review = [&](RoomId other) {
      const bool selected = (facts_.rooms[other].selected & RuleBit(rule)) != 0;
      sound = sound && (!selected || Review(other, RuleBit(rule)));
    };
    const Roster& roster = rosters_[rule];
    if (roster.count > Count(roster.rooms)) {
      facts_.ForEachNearby(room, radius, review);
      return sound;
    }
    // A rule for a few rooms is quicker to check from their side.
    for (int i = 0, count = roster.count; i < count; ++i) {
      const RoomFacts& other = facts_.rooms[roster.rooms[i]];
      const bool near =
          SquaredDistance(other.center, facts_.rooms[room].center) <= int64_t{radius} * radius;
      if (near && other.placed != 0 && roster.rooms[i] != room) review(roster.rooms[i]);
    }
    return sound;
  });
}

}  // namespace undercroft
