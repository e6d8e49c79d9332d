#include "core/plan/grower.h"

#include <algorithm>
#include <vector>

#include "core/plan/joins.h"
#include "core/plan/plan.h"
#include "core/plan/proposals.h"

namespace undercroft {
namespace {

constexpr int kMovesToExtend = 60;
constexpr int kMovesToPay = 250;
constexpr int kDeepestNesting = 4;

// Whether a room on this site could change the subject's reading at all.
bool Concerns(SiteId id, const Subject& subject, const Draft& draft) {
  const Rule& rule = draft.recipe.rules[subject.rule];
  const Site& site = draft.sites.sites[id];
  if (rule.measure == Measure::kCrowding || rule.measure == Measure::kWalkToNearby) {
    return SquaredDistance(site.center, draft.facts.rooms[subject.room].center) <=
           int64_t{rule.tiles} * rule.tiles;
  }
  if (subject.room.valid() || rule.per == Per::kDungeon) return true;
  const int cluster = draft.sites.clusters.empty() ? 0 : site.district;
  return GroupOf(rule.per, site.center, cluster, draft.facts.width, draft.facts.height) ==
         subject.group;
}

// The rooms from which a branch could pay the debt.
std::vector<RoomId> RoomsNear(const Subject& subject, Draft& draft) {
  constexpr int kLongLink = 24;
  const Rule& rule = draft.recipe.rules[subject.rule];
  std::vector<RoomId> rooms = {subject.room};
  if (rule.measure == Measure::kDistance) {
    draft.ledger.survey().for_measures.Walk(draft.facts, subject.room, rule.bounds.max - 1,
                                            [&](RoomId room, int) {
                                              rooms.push_back(room);
                                              return true;
                                            });
  } else if (rule.measure == Measure::kCrowding || rule.measure == Measure::kWalkToNearby) {
    draft.facts.ForEachNearby(subject.room, rule.tiles + kLongLink,
                              [&](RoomId room) { rooms.push_back(room); });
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

}  // namespace

bool IsLocalDebt(const Subject& subject, const Draft& draft) {
  const Rule& rule = draft.recipe.rules[subject.rule];
  const bool local = rule.per != Per::kDungeon || rule.rooms.near || rule.rooms.progress.min > 0 ||
                     rule.rooms.progress.max < 100;
  return local && draft.ledger.DueOf(subject.rule) != Due::kLocks &&
         draft.ledger.DebtOf(subject) > 0;
}

bool Grower::Extend(RoomId parent, CandidateId candidate, bool sparing) {
  if (Closed(parent) || !draft_.CanGrow(parent, candidate)) return false;
  moves_end_ = draft_.budget.moves() + kMovesToExtend;
  const int most = debt();
  const size_t first_debtor = draft_.ledger.debtors().size();
  const auto settled = [&] { return Settle(most, first_debtor); };
  return (sparing && GrowAcross(parent, candidate, {.tries = 2, .sparing = true}, settled)) ||
         GrowAcross(parent, candidate, {.tries = 4}, settled);
}

void Grower::PayDebts(bool all) {
  const RuleLedger& ledger = draft_.ledger;
  for (size_t i = 0; i < ledger.debtors().size() && debt() > 0; ++i) {
    const Subject subject = ledger.debtors()[i];
    if (all ? ledger.DueOf(subject.rule) == Due::kLocks : !IsLocalDebt(subject, draft_)) continue;
    do {
      moves_end_ = draft_.budget.moves() + kMovesToPay;
    } while (ledger.DebtOf(subject) > 0 && Pay(subject));
  }
}

bool Grower::GrowAcross(RoomId parent, CandidateId candidate, const Want& want, Check worthwhile) {
  const SiteId site = draft_.sites.candidates[candidate].Across(draft_.rooms[parent].site);
  PhraseDeck deck(draft_, BranchProduction(site, draft_), site, random_);
  int tries = want.tries;
  while (const Phrase* phrase = deck.Draw()) {
    if (!Wanted(*phrase, want) || !MayFollow(phrase->rooms.front(), parent, draft_)) continue;
    const Draft::Mark mark = draft_.Here();
    const int64_t moves = draft_.budget.moves();
    const bool grown = GrowPhrase(*phrase, parent, candidate);
    if (grown && worthwhile()) return true;
    const bool vetoed_at_once = !grown && draft_.rooms.size() == mark.rooms &&
                                draft_.budget.moves() > moves && draft_.vetoed_last;
    draft_.Undo(mark);
    if (vetoed_at_once && VetoIgnoresRoles(parent)) {
      if (nesting_ == 0) RememberVeto(parent);
      break;
    }
    if (Exhausted() || (grown && --tries == 0)) break;
  }
  return false;
}

bool Grower::Wanted(const Phrase& phrase, const Want& want) const {
  if (Count(phrase.rooms) > draft_.facts.pending.rooms) return false;
  bool labelled = want.labels.none();
  for (const PhraseRoom& beat : phrase.rooms) {
    const Role& role = draft_.recipe.roles[beat.role];
    if (want.sparing && (role.dead_end || beat.link == LinkWish::kSecret)) return false;
    labelled = labelled || (role.labels & want.labels).any();
  }
  return labelled;
}

bool Grower::VetoIgnoresRoles(RoomId parent) const {
  const Subject& veto = draft_.ledger.last_veto();
  const Rule& rule = draft_.recipe.rules[veto.rule];
  if (rule.measure == Measure::kExits) return veto.room == parent && rule.links == kAnyTrait;
  const bool geometric = rule.measure == Measure::kCount || rule.measure == Measure::kTurns ||
                         rule.measure == Measure::kBranchRatio ||
                         rule.measure == Measure::kCrowding ||
                         rule.measure == Measure::kWalkToNearby;
  return geometric && !ReadsRoles(rule.rooms);
}

void Grower::RememberVeto(RoomId parent) {
  const int index = draft_.ledger.last_veto().rule;
  const Rule& rule = draft_.recipe.rules[index];
  if (rule.measure == Measure::kExits && draft_.facts.rooms[parent].exits == rule.bounds.max) {
    full_rooms_[parent] = 1;
  }
  const bool capped = rule.measure == Measure::kBranchRatio || rule.measure == Measure::kCount;
  if (capped && rule.per == Per::kDungeon && draft_.ledger.DebtOf({index}) == 0) {
    full_quotas_ |= RuleBit(index);
  }
}

bool Grower::Closed(RoomId parent) const {
  return full_rooms_[parent] != 0 || !AllRules(full_quotas_, [&](int rule) {
           return !draft_.recipe.rules[rule].rooms.progress.Contains(
               draft_.facts.rooms[parent].progress);
         });
}

void Grower::Forget() {
  full_rooms_.assign(draft_.sites.sites.size(), 0);
  full_quotas_ = 0;
}

bool Grower::GrowPhrase(const Phrase& phrase, RoomId parent, CandidateId candidate) {
  if (!GrowBeat(phrase.rooms.front(), parent, candidate)) return false;
  return std::all_of(phrase.rooms.begin() + 1, phrase.rooms.end(), [&](const PhraseRoom& beat) {
    return GrowOnward(beat, RoomId(draft_.rooms.count() - 1));
  });
}

bool Grower::GrowBeat(const PhraseRoom& beat, RoomId parent, CandidateId candidate) {
  const LinkStyles styles = StylesFor(beat.link, candidate, true, random_, draft_);
  return TryBestStyle(styles, draft_, [&](LinkTraits style) {
    return draft_.Grow(parent, candidate, beat.role, style);
  });
}

// Takes the lightest candidate that will do.
bool Grower::GrowOnward(const PhraseRoom& beat, RoomId parent) {
  if (!MayFollow(beat, parent, draft_)) return false;
  absl::InlinedVector<std::pair<int, CandidateId>, 16> ways;
  const SiteId site = draft_.rooms[parent].site;
  for (const CandidateId id : draft_.sites.CandidatesAt(site)) {
    const Candidate& candidate = draft_.sites.candidates[id];
    if (!draft_.room_at[candidate.Across(site)].valid()) ways.emplace_back(candidate.weight, id);
  }
  std::ranges::sort(ways);
  return std::ranges::any_of(ways, [&](const auto& way) {
    return draft_.CanGrow(parent, way.second) && GrowBeat(beat, parent, way.second);
  });
}

bool Grower::Settle(int most, size_t first_debtor) {
  const RuleLedger& ledger = draft_.ledger;
  while (debt() > most) {
    if (nesting_ == kDeepestNesting) return false;
    size_t newest = ledger.debtors().size();
    const auto open = [&](const Subject& subject) {
      return ledger.DebtOf(subject) > 0 && ledger.DueOf(subject.rule) != Due::kLocks;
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
  const int owed = draft_.ledger.DebtOf(subject);
  const int most = debt() - 1;
  const size_t first_debtor = draft_.ledger.debtors().size();
  const auto paid = [&] {
    return draft_.ledger.DebtOf(subject) < owed && Settle(most, first_debtor);
  };
  if (!subject.room.valid()) {
    const Selector& selector = draft_.recipe.rules[subject.rule].rooms;
    return AnyInRotation(draft_.rooms.count(), random_, [&](int index) {
      const RoomId parent(index);
      return selector.progress.Contains(draft_.facts.rooms[parent].progress) &&
             PayFrom(parent, subject, paid);
    });
  }
  if (PayWithLinks(subject, paid)) return true;
  const std::vector<RoomId> parents = RoomsNear(subject, draft_);
  return AnyInRotation(Count(parents), random_,
                       [&](int index) { return PayFrom(parents[index], subject, paid); });
}

// A loop or a merge pays for an exit or a bend without using up a room.
bool Grower::PayWithLinks(const Subject& subject, Check paid) {
  const Rule& rule = draft_.recipe.rules[subject.rule];
  if (rule.measure != Measure::kExits && rule.measure != Measure::kTurns) return false;
  const RoomId room = subject.room;
  if (rule.measure == Measure::kExits && rule.links != kAnyTrait &&
      (rule.links & TraitOf(LinkKind::kOpen)) != 0) {
    absl::InlinedVector<LinkId, 8> links;
    draft_.facts.ForEachExit(room, [&](LinkId link, RoomId) { links.push_back(link); });
    const int most = draft_.recipe.architecture.super_rooms.rooms.max;
    const auto opens = [&](LinkId link) {
      return draft_.Try([&] { return TryOpenLink(link, most, draft_) && paid(); });
    };
    if (std::ranges::any_of(links, opens)) return true;
  }
  const auto candidates = draft_.sites.CandidatesAt(draft_.rooms[room].site);
  return AnyInRotation(Count(candidates), random_, [&](int index) {
    return !Exhausted() && MayLoop(room, candidates[index], draft_) &&
           draft_.Try([&] { return TryLoop(room, candidates[index], random_, draft_) && paid(); });
  });
}

bool Grower::PayFrom(RoomId parent, const Subject& subject, Check paid) {
  const Rule& rule = draft_.recipe.rules[subject.rule];
  // A rule that asks a dead end for more exits overrules its role.
  const bool own_exits = parent == subject.room && rule.measure == Measure::kExits;
  if (Exhausted() || (draft_.recipe.roles[draft_.rooms[parent].role].dead_end && !own_exits)) {
    return false;
  }
  Want want = {.tries = 2};
  if (rule.measure == Measure::kDistance || !subject.room.valid()) {
    const Selector& selector = subject.room.valid() ? rule.to : rule.rooms;
    // A cluster kind's label comes with the site, not with the role.
    const bool by_role = std::ranges::none_of(draft_.recipe.cluster_kinds, [&](const auto& kind) {
      return (kind.labels & selector.is).any();
    });
    if (by_role && selector.is.any())
      want.labels = selector.is | (selector.near ? selector.near->is : LabelSet());
    if (ReadsRoles(selector)) want.tries = 3;
  }
  const SiteId site = draft_.rooms[parent].site;
  const auto candidates = draft_.sites.CandidatesAt(site);
  return AnyInRotation(Count(candidates), random_, [&](int index) {
    const CandidateId candidate = candidates[index];
    return !Exhausted() && draft_.CanGrow(parent, candidate) &&
           Concerns(draft_.sites.candidates[candidate].Across(site), subject, draft_) &&
           GrowAcross(parent, candidate, want, paid);
  });
}

}  // namespace undercroft
