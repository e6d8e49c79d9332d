// Keeps the rules' accounts while a plan is searched for. Told of each move, it rereads only what
// that move can have changed, and answers with a veto or an updated list of debts.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/base/trail.h"
#include "core/rules/measures.h"

namespace undercroft {

// The last part of the search that can pay a rule's debts.
enum class Due : uint8_t { kPath, kBranches, kLocks };

// What one reading of a rule covers: a room, or else one of the rule's groups.
struct Subject {
  int rule = 0;
  RoomId room;
  int group = 0;
};

class RuleLedger {
 public:
  // All of its state is set through `trail`, so undoing that undoes the ledger too.
  // No route has more than `most_bends`.
  RuleLedger(const Recipe& recipe, Facts& facts, Trail& trail, int most_rooms, int most_bends);

  // Each is called after a change to the facts, and returns false if a rule vetoes it.
  bool Open();  // The path's rooms and links exist, with only the fixed roles decided.
  bool Placed(RoomId room);
  bool Cast(RoomId room);
  bool Grown(RoomId room, RoomId parent);  // A new branch room, with its link.
  bool Looped(LinkId link);                // A new link between old rooms.
  bool LinkChanged(LinkId link);           // Its route, kind or lock.
  bool ExitsLimited(RoomId room);          // Its `most_exits`.
  bool Stocked(RoomId room);               // A key.
  // Rereads every debtor, to see whether what is now pending can still pay it.
  bool DebtsPayable();

  const Subject& last_veto() const { return last_veto_; }
  int debt(Due due) const { return totals_[static_cast<size_t>(due)]; }
  int debt() const { return totals_[0] + totals_[1] + totals_[2]; }
  int DebtOf(const Subject& subject) const { return debts_[AccountOf(subject)]; }
  Due DueOf(int rule) const { return terms_[rule].due; }
  // Each subject whose debt has risen, oldest first. Some are repeats, and some have been paid.
  absl::Span<const Subject> debtors() const {
    return {debtors_.data(), static_cast<size_t>(debtor_count_)};
  }

  // The rules with this measure; only those with a minimum; only those with a maximum.
  RuleSet RulesOf(Measure measure) const { return by_measure_[static_cast<size_t>(measure)]; }
  RuleSet MinimumsOf(Measure measure) const { return RulesOf(measure) & minimums_; }
  RuleSet MaximumsOf(Measure measure) const { return RulesOf(measure) & maximums_; }
  // Whether any rule tells a door, a corridor, a drop or a secret from the others.
  bool counts_link_kinds() const { return counts_link_kinds_; }

  Survey& survey() { return survey_; }
  const Survey& survey() const { return survey_; }
  // Rooms looked at so far: the cost of rules that reach far.
  int64_t visits() const;

 private:
  struct Terms {
    Due due = Due::kBranches;
    int first_tally = 0;  // Into `tallies_`, for a rule over groups.
    int tallies = 0;
    LabelSet labels;  // A room that it selects has one of these.
    // A room with one of these labels can change a match or a distance this many links away.
    LabelSet marks;
    int ripple = 0;
  };

  struct Roster {
    std::array<RoomId, 8> rooms;
    int count = 0;
  };

  size_t AccountOf(const Subject& subject) const {
    if (!subject.room.valid()) return terms_[subject.rule].first_tally + subject.group;
    return tallies_.size() + static_cast<size_t>(subject.room.index()) * terms_.size() +
           subject.rule;
  }
  // Returns the rules newly known to select the room.
  RuleSet Rematch(RoomId room, RuleSet rules);
  bool Review(RoomId room, RuleSet rules, bool rematch = true);
  // Returns the tally that the room's share changed, or a negative number.
  int Recount(int rule, RoomId room);
  bool JudgeGroup(int rule, int group);
  bool JudgeClusterOf(RoomId room);
  bool Judge(const Subject& subject, const Reading& reading, int debt);
  bool Ripple(RoomId origin, int rule);
  bool RippleLabels(RoomId origin);
  bool ReviewNearby(RoomId room);

  Facts& facts_;
  Trail& trail_;
  Survey survey_;
  absl::Span<const Rule> rules_;
  Walker walker_;
  std::vector<RoomId> queued_;

  std::vector<Terms> terms_;
  std::array<RuleSet, 10> by_measure_ = {};
  RuleSet all_ = 0;
  RuleSet minimums_ = 0;
  RuleSet maximums_ = 0;
  RuleSet grouped_ = 0;
  RuleSet by_place_ = 0;  // Readings that depend on a room's site.
  RuleSet rippling_ = 0;
  RuleSet path_only_ = 0;

  RuleSet idle_ = 0;  // Maximums on `turns` that no route can break.
  bool counts_link_kinds_ = false;

  IdVector<RoomId, RuleSet> excluded_;  // The rules known not to select each room.
  // For a rule with a radius: the first few rooms that it selects, and how many there are in all.
  std::vector<Roster> rosters_;
  std::vector<Reading> shares_;  // By room, then rule.
  std::vector<Reading> tallies_;
  std::vector<int> cluster_opened_;
  std::vector<int> debts_;  // See AccountOf.
  std::array<int, 3> totals_ = {};
  std::vector<Subject> debtors_;
  int debtor_count_ = 0;
  Subject last_veto_;
  int64_t reviews_ = 0;
};

}  // namespace undercroft
