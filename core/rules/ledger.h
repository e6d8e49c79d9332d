// Keeps the rules' accounts while a plan is searched for. Told of each move, it rereads only what
// that move can have changed, and answers with a veto or an updated list of debts.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "core/base/trail.h"
#include "core/rules/measure.h"

namespace undercroft {

// What one reading of a rule covers.
struct Subject {
  int rule = 0;
  int group = 0;
  RoomId room;  // Valid where the rule is read room by room; `group` is then its index.
};

class RuleLedger {
 public:
  // Its accounts are set through `trail`, so undoing that undoes the ledger too. `reader` reads
  // `facts`. No route has more than `most_bends`.
  //
  // A large minimum within a radius is owed by every room until the plan is well grown, which
  // stalls the search even where any finished plan would meet it. With `trusts_luck` the ledger
  // keeps no account of such minimums, and the finished plan must be put to UnmetByLuck.
  RuleLedger(const RuleReader& reader, Facts& facts, Trail& trail, int most_rooms, int most_bends,
             bool trusts_luck = false);
  RuleLedger(const RuleLedger&) = delete;
  RuleLedger& operator=(const RuleLedger&) = delete;

  // The recipe's rules, without the minimums that are left to luck.
  absl::Span<const Rule> rules() const { return rules_; }
  // The rules whose minimum was left to luck and is not met.
  RuleSet UnmetByLuck() const;

  // Each is called after a change to the facts, and returns false if a rule vetoes it. Once the
  // work has been cancelled, any reading is a veto.
  bool Open();  // The path's rooms and links exist, with only the fixed roles decided.
  bool Placed(RoomId room);
  bool RoleAssigned(RoomId room);
  bool Grown(RoomId room, RoomId parent);  // A new branch room, with its link.
  bool Looped(LinkId link);                // A new link between old rooms.
  bool LinkChanged(LinkId link);           // Its route, kind or lock.
  bool ExitsLimited(RoomId room);          // Its `most_exits`.
  bool KeyAdded(RoomId room);
  // Rereads every debtor, to see whether what is now pending can still pay it.
  bool DebtsPayable();

  const Subject& last_veto() const { return last_veto_; }
  int debt(Payer payer) const { return totals_.*TotalOf(payer); }
  int debt() const { return totals_.path + totals_.branches + totals_.locks; }
  int owed(int rule) const { return owed_[rule]; }  // Over all its subjects.
  int DebtOf(const Subject& subject) const { return debts_.At(subject.rule, subject.group); }
  Payer PayerOf(int rule) const { return payers_[rule]; }
  // Each subject whose debt has risen, oldest first. Some are repeats, and some have been paid.
  absl::Span<const Subject> debtors() const {
    return {debtors_.data(), static_cast<size_t>(debtor_count_)};
  }

  // Whether any rule tells a door, a corridor, a drop or a secret from the others.
  bool counts_link_kinds() const { return counts_link_kinds_; }
  // Whether any rule can tell a straight route from none.
  bool reads_straight_routes() const { return on_straight_routes_ != 0; }
  // Whether any rule can fall short because a room has no space for more links.
  bool needs_links() const { return needs_links_; }

  // Rooms looked at so far: the cost of rules that reach far.
  int64_t visits() const { return reader_.visits() + reviews_ + kVisitsPerCredit * credits_; }

 private:
  // One new room can lower the debts of all the others, each with an entry in the trail. They weigh
  // this much so that the search's bound on visits also bounds its memory.
  static constexpr int64_t kVisitsPerCredit = 48;

  // A room is reviewed for `rule` when a move brings it within `links` of what `field` seeks.
  struct Watch {
    const DistanceField* field;
    int links;
    int rule;
  };

  // What is known of a room for a rule with a radius, which saves reading it again.
  struct Nearby {
    RoomId witness;  // Of its reading, where the rule has a minimum.
    // Undoing cannot make these false, so they are kept off the trail.
    int at_most = 0;      // It has no more neighbours than this.
    int64_t read_at = 0;  // The count of arrivals when it was last read.
  };

  // The rooms that a rule with a radius selects, while they are few.
  struct FewRooms {
    std::array<RoomId, 8> rooms;
    int count = 0;  // Of all that it selects.
  };

  struct Totals {
    int path = 0;
    int branches = 0;
    int locks = 0;
  };
  static constexpr int Totals::* TotalOf(Payer payer) {
    switch (payer) {
      case Payer::kPath:
        return &Totals::path;
      case Payer::kBranches:
        return &Totals::branches;
      case Payer::kLocks:
        return &Totals::locks;
    }
    return nullptr;
  }

  // Calls `visit(int label)` for each in the set.
  template <typename Visit>
  static void ForEachLabel(LabelSet labels, Visit visit) {
    constexpr int kWord = 64;
    for (int first = 0; first < kMaxLabels; first += kWord, labels >>= kWord) {
      uint64_t word = (labels & LabelSet(~uint64_t{0})).to_ullong();
      for (; word != 0; word &= word - 1) visit(first + std::countr_zero(word));
    }
  }

  void LeaveLargeMinimumsToLuck();
  void Classify(int index, int most_bends);
  // Returns the rules newly known to select the room.
  RuleSet Rematch(RoomId room, RuleSet rules);
  bool Review(RoomId room, RuleSet rules, bool rematch = true);
  // Returns the group whose tally the room's share changed, or a negative number.
  int Recount(int rule, RoomId room);
  bool JudgeGroup(int rule, int group);
  bool JudgeClusterOf(RoomId room);
  bool Judge(const Subject& subject, const Reading& reading, int debt);

  // ledger_reach.cc
  bool ReviewBroughtNear();
  bool ReviewAlongPath(RoomId room);
  bool ReviewShortened(RoomId end, int rule);
  bool ReviewNearby(RoomId newcomer);
  bool ReviewQueued(int rule);
  void QueueNeighbours(RoomId newcomer, int rule);
  void AddToCounts(int rule);
  void AddToWalks(RoomId newcomer, int rule);
  int Lower(int rule, RoomId room, int debt);
  void Credit(int rule, int paid, int neighbours);

  const RuleReader& reader_;
  Facts& facts_;
  Trail& trail_;
  absl::Span<const Rule> rules_;
  std::vector<Rule> eased_;     // What `rules_` points to, if any minimum is left to luck.
  std::vector<RoomId> queued_;  // Rooms to review.

  // The rules, sorted once by what they are like and by what can change their readings.
  std::vector<Payer> payers_;
  std::vector<Watch> watches_;
  std::array<RuleSet, kMaxLabels> of_label_ = {};  // Those that may select a room which has it.
  RuleSet of_any_label_ = 0;
  LabelSet sought_along_path_;
  RuleSet all_ = 0;
  RuleSet minimums_ = 0;
  RuleSet grouped_ = 0;
  RuleSet path_only_ = 0;
  RuleSet idle_ = 0;  // Maximums on bends that no route can break.
  RuleSet on_site_ = 0;
  RuleSet on_links_ = 0;
  RuleSet on_routes_ = 0;
  RuleSet on_straight_routes_ = 0;  // Those of them that a route with no bend can change.
  RuleSet on_nearby_ = 0;
  RuleSet on_long_walks_ = 0;  // Those of them with a minimum that a loop can break.
  RuleSet on_heading_ = 0;
  RuleSet on_entities_ = 0;
  bool counts_link_kinds_ = false;
  bool needs_links_ = false;

  IdVector<RoomId, RuleSet> excluded_;  // The rules known not to select each room.
  std::vector<FewRooms> few_;           // By rule.
  std::vector<Reading> shares_;         // By room, then rule.
  ByGroup<GroupTally> tallies_;
  ByGroup<int> debts_;
  std::vector<int> owed_;  // By rule.
  ByGroup<Nearby> nearby_;
  int64_t arrivals_ = 0;  // Rooms placed, whether or not they stayed.
  int credits_ = 0;       // At most this many debts stand lowered by a neighbour.
  Totals totals_;
  std::vector<int> cluster_opened_;
  std::vector<Subject> debtors_;
  int debtor_count_ = 0;
  Subject last_veto_;
  int64_t reviews_ = 0;
};

}  // namespace undercroft
