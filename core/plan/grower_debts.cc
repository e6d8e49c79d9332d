// How the grower pays the rules' debts, with links or with further phrases.
#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "core/plan/grower.h"
#include "core/plan/joins.h"
#include "core/plan/proposals.h"

namespace undercroft {
namespace {

// Moves for one payment of a debt. Past these another place is a better bet.
constexpr int kMovesToPay = 250;
// A room that pays a debt may owe something itself. Longer chains seldom end.
constexpr int kDeepestNesting = 4;
// Phrases that may be grown at one site and found to be no use, before the site is given up: for a
// debt that turns on place alone, and for one that turns on roles too.
constexpr int kTriesToPay = 2;
constexpr int kTriesToPayByRole = 3;
// A rule's debts wait for the next chance once this many in a row could not be paid.
constexpr int kMostRefusals = 48;
// A minimum above this on rooms of any role is first left to plain growth, which is far cheaper.
constexpr int kLargeMinimum = 32;
// Tiles from centre to centre that one link seldom exceeds.
constexpr int kLongLink = 24;

// Whether a room on this site could change the subject's reading at all.
bool Concerns(SiteId site, const Subject& subject, const Draft& draft) {
  const Rule& rule = draft.recipe().rules[subject.rule];
  if (!subject.room.valid()) return draft.GroupAt(rule.per, site) == subject.group;
  return !Reads(rule, kReadsNearbyRooms) || IsWithin(rule.tiles, draft.sites().sites[site].center,
                                                     draft.facts().rooms[subject.room].center);
}

// The rooms from which a branch could pay the debt.
std::vector<RoomId> RoomsNear(const Subject& subject, const Draft& draft) {
  const Rule& rule = draft.recipe().rules[subject.rule];
  std::vector<RoomId> rooms = {subject.room};
  if (Limits(rule, Amount::kDistance)) {
    draft.reader().WalkFrom(subject.room, rule.bounds.max - 1, [&](RoomId room, int) {
      rooms.push_back(room);
      return true;
    });
  } else if (Reads(rule, kReadsNearbyRooms)) {
    // Not through the reader, since their order decides which is tried first.
    draft.budget().meter().Spend(draft.facts().ForEachNearby(
        subject.room, rule.tiles + kLongLink, [&](RoomId room) { rooms.push_back(room); }));
  }
  return rooms;
}

// Calls `visit` with each index below `count`, from a random one, until it returns true.
template <typename Visit>
bool AnyInRotation(int count, Random& random, Visit visit) {
  const int first = count > 0 ? random.Below(count) : 0;
  for (int i = 0; i < count; ++i) {
    if (visit(first + i - (first + i < count ? 0 : count))) return true;
  }
  return false;
}

bool IsLeftToGrowth(const Subject& subject, const Draft& draft) {
  const Rule& rule = draft.recipe().rules[subject.rule];
  return Limits(rule, Amount::kRooms) && rule.rooms.is.none() && rule.per == Per::kDungeon &&
         rule.bounds.min > kLargeMinimum && rule.rooms.progress.min == 0 &&
         rule.rooms.progress.max >= 100 && draft.tactics().trusts_growth;
}

// Whether a room of some phrase has one of the labels. Any will do where there are none.
bool Proposes(const Production& production, const LabelSet& labels, const Recipe& recipe) {
  return labels.none() || std::ranges::any_of(production.phrases, [&](const Phrase& phrase) {
           return std::ranges::any_of(phrase.rooms, [&](const PhraseRoom& room) {
             return (recipe.roles[room.role].labels & labels).any();
           });
         });
}

}  // namespace

bool IsLocalDebt(const Subject& subject, const Draft& draft) {
  const Rule& rule = draft.recipe().rules[subject.rule];
  const bool local = rule.per != Per::kDungeon || rule.rooms.near || rule.rooms.progress.min > 0 ||
                     rule.rooms.progress.max < 100;
  return local && !IsLeftToGrowth(subject, draft) &&
         draft.ledger().PayerOf(subject.rule) != Payer::kLocks &&
         draft.ledger().DebtOf(subject) > 0;
}

void Grower::PayDebts(bool all) {
  const RuleLedger& ledger = draft_.ledger();
  paying_ = true;
  std::array<int, kMaxRules> refusals = {};
  for (size_t i = 0; i < ledger.debtors().size() && debt() > 0; ++i) {
    const Subject subject = ledger.debtors()[i];
    if (ledger.DebtOf(subject) == 0 || refusals[subject.rule] == kMostRefusals) continue;
    if (!draft_.budget().meter().Spend(draft_.rooms().count())) break;
    if (all ? ledger.PayerOf(subject.rule) == Payer::kLocks : !IsLocalDebt(subject, draft_)) {
      continue;
    }
    if (IsLeftToGrowth(subject, draft_)) continue;
    do {
      moves_end_ = draft_.budget().moves() + kMovesToPay;
    } while (ledger.DebtOf(subject) > 0 && Pay(subject));
    refusals[subject.rule] = ledger.DebtOf(subject) > 0 ? refusals[subject.rule] + 1 : 0;
  }
  paying_ = false;
}

bool Grower::Settle(int most, size_t first_debtor) {
  const RuleLedger& ledger = draft_.ledger();
  while (debt() > most) {
    if (nesting_ == kDeepestNesting) return false;
    size_t newest = ledger.debtors().size();
    const auto open = [&](const Subject& subject) {
      return ledger.DebtOf(subject) > 0 && ledger.PayerOf(subject.rule) != Payer::kLocks;
    };
    while (newest > first_debtor && !open(ledger.debtors()[newest - 1])) --newest;
    if (newest == first_debtor) return false;
    const Subject subject = ledger.debtors()[newest - 1];
    ++nesting_;
    const bool paid = Pay(subject);
    --nesting_;
    if (!paid) return false;
  }
  return true;
}

bool Grower::Pay(const Subject& subject) {
  const int owed = draft_.ledger().DebtOf(subject);
  const int most = debt() - 1;
  const size_t first_debtor = draft_.ledger().debtors().size();
  const auto paid = [&] {
    return draft_.ledger().DebtOf(subject) < owed && Settle(most, first_debtor);
  };
  if (subject.room.valid() && PayWithLinks(subject, paid)) return true;
  const Want proposed = WantFor(subject);
  const RequiredRoles& required = draft_.RequiredBy(subject.rule);
  if (required.rooms.phrases.empty()) return PayWithRooms(subject, proposed, paid);

  // What a production proposes comes with its own approach, such as a guardroom before a vault.
  std::array<Want, 2> wants = {proposed,
                               {.tries = kTriesToPayByRole, .production = &required.rooms}};
  if (required.unproposed) std::swap(wants[0], wants[1]);
  if (PayWithRooms(subject, wants[0], paid)) return true;
  if (nesting_ == 0) moves_end_ = draft_.budget().moves() + kMovesToPay;
  return PayWithRooms(subject, wants[1], paid);
}

Grower::Want Grower::WantFor(const Subject& subject) const {
  const Rule& rule = draft_.recipe().rules[subject.rule];
  Want want = {.tries = kTriesToPay};
  if (!Takes(rule, kTakesTarget) && subject.room.valid()) return want;
  const Selector& selector = subject.room.valid() ? rule.to : rule.rooms;
  // A cluster kind's label comes with the site, not with the role.
  const bool by_role = std::ranges::none_of(draft_.recipe().cluster_kinds, [&](const auto& kind) {
    return (kind.labels & selector.is).any();
  });
  if (by_role && selector.is.any()) {
    want.labels = selector.is | (selector.near ? selector.near->is : LabelSet());
  }
  if (ReadsRoles(selector)) want.tries = kTriesToPayByRole;
  return want;
}

bool Grower::PayWithRooms(const Subject& subject, const Want& want, Check paid) {
  if (subject.room.valid()) {
    const std::vector<RoomId> parents = RoomsNear(subject, draft_);
    return AnyInRotation(Count(parents), random_,
                         [&](int index) { return PayFrom(parents[index], subject, want, paid); });
  }
  const Selector& selector = draft_.recipe().rules[subject.rule].rooms;
  return AnyInRotation(draft_.rooms().count(), random_, [&](int index) {
    const RoomId parent(index);
    return selector.progress.Contains(draft_.facts().rooms[parent].progress) &&
           PayFrom(parent, subject, want, paid);
  });
}

// A loop or a merge pays for an exit or a bend without using up a room.
bool Grower::PayWithLinks(const Subject& subject, Check paid) {
  const Rule& rule = draft_.recipe().rules[subject.rule];
  if (!Reads(rule, kReadsLinks | kReadsRoutes)) return false;
  const RoomId room = subject.room;
  if (rule.links != kAnyTrait && (rule.links & kOpenTrait) != 0) {
    absl::InlinedVector<LinkId, 8> links;
    draft_.facts().ForEachExit(room, [&](LinkId link, RoomId) { links.push_back(link); });
    const int most = draft_.recipe().architecture.super_rooms.rooms.max;
    const auto opens = [&](LinkId link) {
      return draft_.Try([&] { return draft_.OpenLink(link, most) && paid(); });
    };
    if (std::ranges::any_of(links, opens)) return true;
  }
  const auto candidates = draft_.sites().CandidatesAt(draft_.rooms()[room].site);
  return AnyInRotation(Count(candidates), random_, [&](int index) {
    return !Exhausted() && draft_.CanLoop(room, candidates[index]) && draft_.Try([&] {
      return TryLoop(room, candidates[index], draft_.last_resort(), random_, draft_) && paid();
    });
  });
}

bool Grower::PayFrom(RoomId parent, const Subject& subject, const Want& want, Check paid) {
  const Rule& rule = draft_.recipe().rules[subject.rule];
  // A rule that asks a dead end for more exits overrules its role.
  const bool own_exits = parent == subject.room && Limits(rule, Amount::kExits);
  const bool closed = draft_.RoleOf(parent).dead_end && !own_exits && !draft_.last_resort();
  if (closed || Exhausted()) return false;
  const SiteId site = draft_.rooms()[parent].site;
  const auto candidates = draft_.sites().CandidatesAt(site);
  return AnyInRotation(Count(candidates), random_, [&](int index) {
    const CandidateId candidate = candidates[index];
    const SiteId across = draft_.sites().candidates[candidate].Across(site);
    if (Exhausted() || draft_.RoomAt(across).valid() ||
        !Proposes(BranchProduction(across, draft_), want.labels, draft_.recipe()) ||
        !CanGrow(parent, candidate) || !Concerns(across, subject, draft_)) {
      return false;
    }
    // A street is too narrow for most roles, and may be the only way to the plots along it.
    const auto paid_beyond = [&] { return PayFrom(draft_.RoomAt(across), subject, want, paid); };
    return GrowAcross(parent, candidate, want, paid) ||
           (draft_.sites().sites[across].dedicated && !Exhausted() &&
            GrowAcross(parent, candidate, {.tries = 1}, paid_beyond));
  });
}

}  // namespace undercroft
