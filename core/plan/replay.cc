#include "core/plan/replay.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/plan/frontier.h"
#include "core/plan/grower.h"
#include "core/plan/joins.h"
#include "core/plan/key_demands.h"
#include "core/plan/passes.h"
#include "core/plan/proposals.h"
#include "core/plan/retreat.h"

namespace undercroft {
namespace {

// Dead ends in giving roles before the skeleton is given up.
constexpr int kPatience = 24;
// Percent of phrases that may run up a debt when another would not.
constexpr int kBorrowChance = 50;
// Percent of phrases that pay a debt at once, after a failure. The rest keep the retries varied.
constexpr int kDesperateChance = 60;

class Caster {
 public:
  Caster(const Skeleton& skeleton, Random& random, Draft& draft, IdVector<LinkId, LinkWish>& wishes)
      : skeleton_(skeleton), random_(random), draft_(draft), wishes_(wishes) {}

  // Casts the phrase that starts at this place in `generated`, and returns the place after it. Past
  // the last room, it closes the draft.
  int CastNext(int at, int failures) {
    if (at == Count(skeleton_.generated)) return draft_.Try([&] { return Close(); }) ? at + 1 : at;
    const int debt = draft_.ledger().debt();
    const bool sketched = skeleton_.rooms[skeleton_.generated[at]].role.valid();
    const bool desperate = failures > 0 || (!sketched && draft_.tactics().pays_early);
    if (debt > 0 && desperate && random_.Chance(kDesperateChance)) {
      if (const int next = CastSomePhrase(at, debt - 1); next > at) return next;
    }
    if (KeepSketched(skeleton_.generated[at])) return at + 1;
    if (!random_.Chance(kBorrowChance)) {
      if (const int next = CastSomePhrase(at, debt); next > at) return next;
    }
    return CastSomePhrase(at, kEndless);
  }

 private:
  RoomId Followed(RoomId room) const {
    return skeleton_.links[skeleton_.rooms[room].way_in].Across(room);
  }

  // Its phrase was chosen to follow the role before it, so it goes where that has changed.
  bool KeepSketched(RoomId id) {
    const SkeletonRoom& room = skeleton_.rooms[id];
    const RoomId before = Followed(id);
    wishes_[room.way_in] = skeleton_.links[room.way_in].wish;
    return room.role.valid() && draft_.rooms()[before].role == skeleton_.rooms[before].role &&
           draft_.Try([&] { return draft_.AssignRole(id, room.role); });
  }

  int CastSomePhrase(int at, int most_debt) {
    const RoomId first = skeleton_.generated[at];
    const ProductionId production = skeleton_.rooms[first].production;
    if (!production.valid()) return at;
    PhraseDeck deck(draft_, draft_.recipe().productions[production], draft_.rooms()[first].site,
                    random_);
    while (const Phrase* phrase = deck.Draw()) {
      if (draft_.Try([&] { return Cast(*phrase, at) && draft_.ledger().debt() <= most_debt; })) {
        return at + Count(phrase->rooms);
      }
    }
    return at;
  }

  bool Cast(const Phrase& phrase, int at) {
    if (at + Count(phrase.rooms) > Count(skeleton_.generated)) return false;
    RoomId before = Followed(skeleton_.generated[at]);
    return std::ranges::all_of(phrase.rooms, [&](const PhraseRoom& next) {
      const RoomId room = skeleton_.generated[at++];
      wishes_[skeleton_.rooms[room].way_in] = next.link;
      return Followed(room) == std::exchange(before, room) && Suits(next, room) &&
             draft_.AssignRole(room, next.role);
    });
  }

  bool Suits(const PhraseRoom& next, RoomId id) const {
    const SkeletonRoom& room = skeleton_.rooms[id];
    const Role& role = draft_.recipe().roles[next.role];
    if (role.traits.bars_way && room.bypassed) return false;
    if (role.dead_end && draft_.facts().rooms[id].exits > 1 && !draft_.last_resort()) return false;
    return Grants(room.way_in, next.link) && MayFollow(next, Followed(id), draft_);
  }

  // A kind that the flow draws overrules a wish, once heeding it has failed.
  bool Grants(LinkId id, LinkWish wish) const {
    const SkeletonLink& link = skeleton_.links[id];
    if (wish == LinkWish::kAny) return true;
    if (wish == LinkWish::kSecret) return link.Is(kSecretTrait);
    const LinkTraits kind = wish == LinkWish::kDoor ? kDoorTrait : kCorridorTrait;
    if (link.Is(kKindTraits)) return link.Is(kind) || draft_.leeway() != Leeway::kNone;
    return kind != kDoorTrait || draft_.sites().candidates[CandidateId(id.index())].door;
  }

  bool GiveKind(LinkId id) {
    const SkeletonLink& link = skeleton_.links[id];
    if (link.Is(kKindTraits)) return draft_.SetKind(id, link.traits & kKindTraits);
    const LinkWish wish = wishes_[id] == LinkWish::kSecret ? LinkWish::kAny : wishes_[id];
    LinkStyles styles = StylesFor(wish, CandidateId(id.index()), false, random_, draft_);
    if (link.likes_door) std::ranges::sort(styles);
    for (LinkTraits& style : styles) style |= link.traits & kSecretTrait;
    return TryBestStyle(styles, draft_,
                        [&](LinkTraits style) { return draft_.SetKind(id, style & kKindTraits); });
  }

  bool Close() {
    for (const LinkId link : skeleton_.links.ids()) {
      if (!GiveKind(link)) return false;
    }
    if (!draft_.CloseDrawn() || draft_.ledger().debt(Payer::kPath) > 0) return false;
    const bool spare = draft_.sites().candidates.count() > draft_.links().count();
    if (spare && draft_.facts().pending.AddsLinks()) return true;
    // No room can come, but opening a link may yet pay.
    Grower grower(random_, draft_);
    grower.PayDebts(true);
    return grower.debt() == 0;
  }

  const Skeleton& skeleton_;
  Random& random_;
  Draft& draft_;
  IdVector<LinkId, LinkWish>& wishes_;
};

void GrowRoomsToLock(Grower& grower, Draft& draft) {
  int missing = LocksWithoutPlace(draft);
  if (missing == 0) return;
  Frontier frontier(draft);
  frontier.Reset();
  while (missing > 0 && !draft.budget().spent()) {
    const auto [parent, candidate] = frontier.Pop();
    if (!candidate.valid()) return;
    if (grower.Extend(parent, candidate, /*sparing=*/false)) missing = LocksWithoutPlace(draft);
  }
}

}  // namespace

bool DrawSkeleton(const Skeleton& skeleton, Draft& draft) {
  if (!draft.OpenDrawn(skeleton)) return false;
  const Recipe& recipe = draft.recipe();
  const Flow& flow = recipe.flows[skeleton.flow];
  std::vector<KeyId> copies(flow.keys.size());
  for (const RoomId id : skeleton.rooms.ids()) {
    if (skeleton.rooms[id].flow_room == kNotDrawn) continue;
    for (const int key : flow.rooms[skeleton.rooms[id].flow_room].holds) {
      copies[key] = KeyId(draft.keys().count());
      if (!draft.AddKey(id, recipe.keys[*flow.keys[key].declared].entity)) return false;
    }
  }
  for (const LinkId id : skeleton.links.ids()) {
    if (!skeleton.links[id].has_keys) continue;
    const FlowLink& link = flow.links[skeleton.links[id].flow_link];
    for (const int key : link.keys) draft.Require(id, copies[key]);
    for (const int key : link.shut_by) draft.Require(id, copies[key], /*shuts=*/true);
  }
  return true;
}

bool CastSkeleton(const Skeleton& skeleton, Random& random, Draft& draft,
                  IdVector<LinkId, LinkWish>& wishes) {
  wishes.assign(skeleton.links.size(), LinkWish::kAny);
  Caster caster(skeleton, random, draft, wishes);
  return ExtendChain(Count(skeleton.generated) + 1, kPatience, random, draft,
                     [&](int at, int failures) { return caster.CastNext(at, failures); });
}

std::string ExplainVeto(const Skeleton& skeleton, const Draft& draft) {
  const Recipe& recipe = draft.recipe();
  const Subject& veto = draft.ledger().last_veto();
  const std::string& name = recipe.rules[veto.rule].name;
  // A rule that is made for a key has that key's whole path as its name.
  const char* prefix = name.starts_with("keys.") ? "" : "rules.";
  std::string where;
  if (veto.room.valid()) where = absl::StrCat(" at ", NameInFlow(recipe, skeleton, veto.room));
  return absl::StrCat("flows.", recipe.flows[skeleton.flow].name, " breaks ", prefix, name, where);
}

absl::Status ReplayFlow(const Skeleton& skeleton, Random random, Draft& draft) {
  if (!DrawSkeleton(skeleton, draft)) {
    return absl::AbortedError(absl::StrCat("as it was laid out, ", ExplainVeto(skeleton, draft)));
  }
  IdVector<LinkId, LinkWish> wishes;
  if (!CastSkeleton(skeleton, random, draft, wishes)) {
    return draft.Fail("as the flow was laid out, no roles met the rules", Payer::kBranches);
  }
  return absl::OkStatus();
}

absl::Status GrowSideRooms(Random random, Draft& draft) {
  if (draft.counts().branch_rooms) return GrowBranches(random, draft);
  Grower grower(random, draft);
  for (int owed = kEndless; grower.debt() > 0; grower.PayDebts(true)) {
    if (grower.debt() >= std::exchange(owed, grower.debt())) {
      return draft.Fail("no side rooms could meet the rules", Payer::kBranches);
    }
  }
  int loops_short = draft.LoopsWanted()->min - draft.loops();
  for (const bool needed : {false, true}) {
    loops_short -= CloseLoops(loops_short, needed, random, draft);
  }
  if (loops_short > 0) {
    return draft.Fail(absl::StrCat(loops_short, " of branches.loops found no place"),
                      Payer::kBranches);
  }
  GrowRoomsToLock(grower, draft);
  draft.EndBranches();
  return absl::OkStatus();
}

}  // namespace undercroft
