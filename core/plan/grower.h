// Grows phrases off the rooms that exist, and pays the debts that rules have run up.
#pragma once

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "core/plan/draft.h"

namespace undercroft {

// Whether a branch could pay the debt, but only in a part of the map, where space may run out.
bool IsLocalDebt(const Subject& subject, const Draft& draft);

// Every change that it keeps leaves no more debt due in `branches` than there was: a room that owes
// something, such as a hall that needs three exits, comes together with what pays for it.
class Grower {
 public:
  Grower(Random& random, Draft& draft) : random_(random), draft_(draft) { Forget(); }

  // Grows some phrase from `parent` across the candidate. With `sparing`, one that leaves the way
  // open to further sites, if there is any.
  bool Extend(RoomId parent, CandidateId candidate, bool sparing);

  // Pays what can be paid now: the local debts, and with `all` those that could wait.
  void PayDebts(bool all);

  // Forgets which rooms the rules have closed to growth. Call it after undoing what it grew.
  void Forget();

  int debt() const {
    return draft_.ledger().debt(Payer::kPath) + draft_.ledger().debt(Payer::kBranches);
  }

 private:
  // What a phrase must be like to be worth trying.
  struct Want {
    LabelSet labels;       // One of its rooms has one of these, unless there are none.
    int tries = kEndless;  // Give up after this many that were legal and still no use.
    bool sparing = false;
    const Production* production = nullptr;  // Null for the site's own.
  };
  enum class Growth : uint8_t { kGrown, kVetoed, kNoFit };
  using Check = absl::FunctionRef<bool()>;

  bool CanGrow(RoomId parent, CandidateId candidate) const;
  bool GrowAcross(RoomId parent, CandidateId candidate, const Want& want, Check worthwhile);
  bool GrowRest(const Phrase& phrase);
  Growth GrowRoom(const PhraseRoom& room, RoomId parent, CandidateId candidate);
  bool GrowOnward(const PhraseRoom& room, RoomId parent);
  bool Wanted(const Phrase& phrase, const Want& want) const;
  bool VetoIgnoresRoles(RoomId parent) const;
  void RememberVeto(RoomId parent);
  bool Closed(RoomId parent) const;

  // Pays debts run up since `first_debtor` until the total is at most `most`.
  bool Settle(int most, size_t first_debtor);
  // Lowers the subject's debt, and the total, if a few moves can.
  bool Pay(const Subject& subject);
  bool PayWithLinks(const Subject& subject, Check paid);
  bool PayWithRooms(const Subject& subject, const Want& want, Check paid);
  bool PayFrom(RoomId parent, const Subject& subject, const Want& want, Check paid);
  Want WantFor(const Subject& subject) const;
  bool Exhausted() const {
    return draft_.budget().moves() >= moves_end_ || draft_.budget().spent();
  }

  Random& random_;
  Draft& draft_;
  int64_t moves_end_ = 0;  // Bounds one extension or one payment.
  int nesting_ = 0;
  bool paying_ = false;                   // Within PayDebts.
  IdVector<RoomId, uint8_t> full_rooms_;  // Those with all the exits that a rule allows.
  RuleSet full_quotas_ = 0;               // Rules whose steps have all the branch rooms allowed.
};

}  // namespace undercroft
