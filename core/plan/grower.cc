// How the grower adds phrases. grower_debts.cc has how it pays debts.
#include "core/plan/grower.h"

#include <algorithm>
#include <utility>

#include "core/plan/proposals.h"

namespace undercroft {
namespace {

// Moves for one new phrase with all that it owes. Past these another place is a better bet.
constexpr int kMovesToExtend = 60;
// Phrases that may be grown at one site and found to be no use, before the site is given up: when
// any would do, and when one that keeps the way open is wanted.
constexpr int kTriesToExtend = 4;
constexpr int kTriesToSpare = 2;

}  // namespace

bool Grower::Extend(RoomId parent, CandidateId candidate, bool sparing) {
  if (Closed(parent) || !CanGrow(parent, candidate)) return false;
  moves_end_ = draft_.budget().moves() + kMovesToExtend;
  const int most = debt();
  const size_t first_debtor = draft_.ledger().debtors().size();
  const auto settled = [&] { return Settle(most, first_debtor); };
  return (sparing &&
          GrowAcross(parent, candidate, {.tries = kTriesToSpare, .sparing = true}, settled)) ||
         GrowAcross(parent, candidate, {.tries = kTriesToExtend}, settled);
}

bool Grower::CanGrow(RoomId parent, CandidateId candidate) const {
  const int anchor = draft_.AnchorOf(parent);
  const bool outgrows_path = draft_.sites().path_is_longest &&
                             draft_.DepthOf(parent) >= std::min(anchor, draft_.steps() - anchor);
  if (outgrows_path && !(paying_ && draft_.leeway() != Leeway::kNone)) return false;
  return draft_.CanGrow(parent, candidate);
}

bool Grower::GrowAcross(RoomId parent, CandidateId candidate, const Want& want, Check worthwhile) {
  const SiteId site = draft_.SiteAcross(parent, candidate);
  PhraseDeck deck(draft_,
                  want.production != nullptr ? *want.production : BranchProduction(site, draft_),
                  site, random_);
  int tries = want.tries;
  while (const Phrase* phrase = deck.Draw()) {
    if (!Wanted(*phrase, want) || !MayFollow(phrase->rooms.front(), parent, draft_)) continue;
    const Draft::Mark mark = draft_.Here();
    const Growth first = GrowRoom(phrase->rooms.front(), parent, candidate);
    const bool grown = first == Growth::kGrown && GrowRest(*phrase);
    if (grown && worthwhile()) return true;
    draft_.Undo(mark);
    if (first == Growth::kVetoed && VetoIgnoresRoles(parent)) {
      if (nesting_ == 0) RememberVeto(parent);
      break;
    }
    if (Exhausted() || (grown && --tries == 0)) break;
  }
  return false;
}

bool Grower::Wanted(const Phrase& phrase, const Want& want) const {
  if (Count(phrase.rooms) > draft_.rooms_left()) return false;
  bool labelled = want.labels.none();
  for (const PhraseRoom& room : phrase.rooms) {
    const Role& role = draft_.recipe().roles[room.role];
    if (want.sparing && (role.dead_end || room.link == LinkWish::kSecret)) return false;
    labelled = labelled || (role.labels & want.labels).any();
  }
  return labelled;
}

bool Grower::VetoIgnoresRoles(RoomId parent) const {
  const Subject& veto = draft_.ledger().last_veto();
  const Rule& rule = draft_.recipe().rules[veto.rule];
  if (Limits(rule, Amount::kExits)) return veto.room == parent && rule.links == kAnyTrait;
  if (Reads(rule, kReadsRoles | kReadsLinks)) return false;
  // A newcomer of any role would crowd a room that was there before it.
  const bool crowds =
      Limits(rule, Amount::kNeighbours) && veto.room.index() < draft_.rooms().count();
  return !ReadsRoles(rule.rooms) || (crowds && !HasProximity(rule.rooms));
}

void Grower::RememberVeto(RoomId parent) {
  const int index = draft_.ledger().last_veto().rule;
  const Rule& rule = draft_.recipe().rules[index];
  if (Limits(rule, Amount::kExits) && draft_.facts().rooms[parent].exits == rule.bounds.max) {
    full_rooms_[parent] = 1;
  }
  const bool capped = rule.measure->branch_rooms != nullptr;
  if (capped && rule.per == Per::kDungeon && draft_.ledger().DebtOf({index}) == 0) {
    full_quotas_ |= RuleBit(index);
  }
}

bool Grower::Closed(RoomId parent) const {
  return full_rooms_[parent] != 0 || !AllRules(full_quotas_, [&](int rule) {
           return !draft_.recipe().rules[rule].rooms.progress.Contains(
               draft_.facts().rooms[parent].progress);
         });
}

void Grower::Forget() {
  full_rooms_.assign(draft_.sites().sites.size(), 0);
  full_quotas_ = 0;
}

// Grows the phrase's other rooms on from its first, which is the newest room.
bool Grower::GrowRest(const Phrase& phrase) {
  return std::all_of(phrase.rooms.begin() + 1, phrase.rooms.end(), [&](const PhraseRoom& room) {
    return GrowOnward(room, RoomId(draft_.rooms().count() - 1));
  });
}

Grower::Growth Grower::GrowRoom(const PhraseRoom& room, RoomId parent, CandidateId candidate) {
  const LinkStyles styles = StylesFor(room.link, candidate, true, random_, draft_);
  if (styles.empty() ||
      !draft_.Fits(room.role, draft_.SiteAcross(parent, candidate), {}, candidate)) {
    return Growth::kNoFit;
  }
  const int64_t moves = draft_.budget().moves();
  const bool grown = TryBestStyle(styles, draft_, [&](LinkTraits style) {
    return draft_.Grow(parent, candidate, room.role, style);
  });
  if (grown) return Growth::kGrown;
  // A room that cannot reach its door is turned down before any rule is asked.
  return draft_.budget().moves() == moves ? Growth::kNoFit : Growth::kVetoed;
}

// Takes the lightest candidate that will do.
bool Grower::GrowOnward(const PhraseRoom& room, RoomId parent) {
  if (!MayFollow(room, parent, draft_)) return false;
  absl::InlinedVector<std::pair<int, CandidateId>, 16> links;
  const SiteId site = draft_.rooms()[parent].site;
  for (const CandidateId id : draft_.sites().CandidatesAt(site)) {
    const Candidate& candidate = draft_.sites().candidates[id];
    if (!draft_.RoomAt(candidate.Across(site)).valid()) links.emplace_back(candidate.weight, id);
  }
  std::ranges::sort(links);
  return std::ranges::any_of(links, [&](const auto& link) {
    return CanGrow(parent, link.second) && GrowRoom(room, parent, link.second) == Growth::kGrown;
  });
}

}  // namespace undercroft
