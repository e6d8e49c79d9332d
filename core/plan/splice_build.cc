#include "core/plan/splice_build.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "core/plan/key_rooms.h"
#include "core/plan/proposals.h"

namespace undercroft {
namespace {

// Phrases to try at one place in a stretch. Where these fail, it is seldom the role's fault.
constexpr int kPhrasesTried = 3;

// One link of the dungeon along a link of the flow: between two places of its route.
struct Hop {
  int link = 0;
  int from = 0;
  int to = 0;

  bool first() const { return std::min(from, to) == 0; }
  Hop Next() const { return {link, to, to + (to - from)}; }
};

class SpliceBuilder {
 public:
  SpliceBuilder(FlowId id, const SplicePattern& pattern, const SpliceSites& sites, Random& random,
                Draft& draft)
      : id_(id),
        flow_(draft.recipe().flows[id]),
        pattern_(pattern),
        sites_(sites),
        random_(random),
        draft_(draft),
        first_side_room_(draft.rooms().count()) {}

  int Run() {
    const auto walk = [&](const Leg& leg) { return Walk(leg); };
    const auto close = [&](const Leg& leg) {
      return pattern_.joints[leg.link] == Joint::kTree || Close(leg.link);
    };
    const bool built = std::ranges::all_of(pattern_.way, walk) &&
                       std::ranges::all_of(pattern_.tree, walk) &&
                       std::ranges::all_of(pattern_.arcs, close) && KeepsThePath() &&
                       NeedsNoMoreLocks() && AddKeys();
    if (!built) return 0;
    for (int room = 0; room < Count(flow_.rooms); ++room) {
      if (flow_.rooms[room].role.valid()) draft_.Name(RoomOf(room), id_, room);
    }
    // A verifier knows a secret shortcut to be drawn by the named room beside it.
    for (const FlowLink& link : flow_.links) {
      const RoomId room = RoomOf(link.from);
      if (link.secret && !draft_.rooms()[room].flow.valid()) draft_.Name(room, id_, link.from);
    }
    return RoomOf(flow_.last).index() + 1;
  }

 private:
  SiteId SiteAt(int link, int place) const { return sites_.links[link][place]; }
  RoomId RoomAt(int link, int place) const { return draft_.RoomAt(SiteAt(link, place)); }
  RoomId RoomOf(int room) const { return draft_.RoomAt(sites_.rooms[room]); }
  int LastPlace(int link) const { return Count(sites_.links[link]) - 1; }
  // The first hop from the link's `from`, or from its `to`.
  Hop HopFrom(bool start, int link) const {
    return start ? Hop{link, 0, 1} : Hop{link, LastPlace(link), LastPlace(link) - 1};
  }

  // Makes the leg's stretch, and the room that it leads to.
  bool Walk(const Leg& leg) {
    Hop hop = HopFrom(leg.from == flow_.links[leg.link].from, leg.link);
    if (!Fill(hop, LastPlace(leg.link) - 1)) return false;
    if (leg.to != flow_.last) return MakeRoom(hop, {flow_.rooms[leg.to].role});
    const RoomId out = RoomOf(leg.to);
    if (draft_.rooms()[out].role.valid()) return StylePathLink(hop, LinkWish::kAny);
    return AddPhrase(PathProduction(out, draft_), hop, 1) > 0;
  }

  // Makes this many rooms of a stretch, and moves `hop` on past them.
  bool Fill(Hop& hop, int rooms) {
    while (rooms > 0) {
      const int made = AddPhrase(ProductionAt(hop), hop, rooms);
      if (made == 0) return false;
      rooms -= made;
    }
    return true;
  }

  const Production& ProductionAt(const Hop& hop) const {
    const ProductionId own = flow_.links[hop.link].through->production;
    if (own.valid()) return draft_.recipe().productions[own];
    const RoomId room = RoomAt(hop.link, hop.to);
    return room.valid() ? PathProduction(room, draft_)
                        : BranchProduction(SiteAt(hop.link, hop.to), draft_);
  }

  // Returns how many rooms it made. The way goes on from each, so none is a dead end or a secret.
  int AddPhrase(const Production& production, Hop& hop, int most_rooms) {
    const auto ends_way = [&](const PhraseRoom& room) {
      return room.link == LinkWish::kSecret || draft_.recipe().roles[room.role].dead_end;
    };
    PhraseDeck deck(draft_, production, SiteAt(hop.link, hop.to), random_);
    int tries = kPhrasesTried;
    while (const Phrase* phrase = deck.Draw()) {
      if (Count(phrase->rooms) > most_rooms || std::ranges::any_of(phrase->rooms, ends_way) ||
          !MayFollow(phrase->rooms.front(), RoomAt(hop.link, hop.from), draft_) ||
          !draft_.Fits(phrase->rooms.front().role, SiteAt(hop.link, hop.to), {}, {})) {
        continue;
      }
      Hop next = hop;
      const auto make = [&](const PhraseRoom& room) {
        return MakeRoom(std::exchange(next, next.Next()), room);
      };
      if (draft_.Try([&] { return std::ranges::all_of(phrase->rooms, make); })) {
        hop = next;
        return Count(phrase->rooms);
      }
      if (--tries == 0) break;
    }
    return 0;
  }

  // Gives the room beyond the hop its role, and grows it if it is off the path.
  bool MakeRoom(const Hop& hop, const PhraseRoom& room) {
    const RoomId parent = RoomAt(hop.link, hop.from);
    if (!MayFollow(room, parent, draft_)) return false;
    if (const RoomId on_path = RoomAt(hop.link, hop.to); on_path.valid()) {
      return draft_.AssignRole(on_path, room.role) && StylePathLink(hop, room.link);
    }
    return AnyCandidate(hop, [&](CandidateId candidate) {
      return draft_.CanGrow(parent, candidate) &&
             draft_.Fits(room.role, SiteAt(hop.link, hop.to), {}, candidate) &&
             TryBestStyle(StylesOf(hop, room.link, candidate), draft_, [&](LinkTraits style) {
               if (!draft_.Grow(parent, candidate, room.role, style)) return false;
               // A later loop across an arc would cut it short.
               draft_.SetApart(RoomAt(hop.link, hop.to));
               return AddGates(hop);
             });
    });
  }

  bool StylePathLink(const Hop& hop, LinkWish wish) {
    const LinkId link = draft_.rooms()[RoomAt(hop.link, hop.to)].parent_link;
    return TryBestStyle(
        StylesOf(hop, wish, draft_.links()[link].candidate), draft_,
        [&](LinkTraits style) { return draft_.SetKind(link, style) && AddGates(hop); });
  }

  // The place after which the two halves of a loop's stretch meet.
  int MeetingPlace(int link) const {
    const int rooms = LastPlace(link) - 1;
    if (pattern_.joints[link] != Joint::kClosesAnywhere) {
      return pattern_.joints[link] == Joint::kClosesAtFrom ? 0 : rooms;
    }
    const auto cluster = [&](int place) { return draft_.sites().ClusterOf(SiteAt(link, place)); };
    for (int place = 0; place <= rooms; ++place) {
      if (cluster(place) != cluster(place + 1)) return place;
    }
    return rooms / 2;
  }

  bool Close(int link) {
    const int place = MeetingPlace(link);
    Hop hop = HopFrom(/*start=*/true, link);
    Hop back = HopFrom(/*start=*/false, link);
    if (!Fill(hop, place) || !Fill(back, LastPlace(link) - 1 - place)) return false;
    const RoomId from = RoomAt(link, place);
    return AnyCandidate(hop, [&](CandidateId candidate) {
      return draft_.CanJoin(from, candidate) &&
             TryBestStyle(StylesOf(hop, LinkWish::kAny, candidate), draft_, [&](LinkTraits style) {
               return draft_.Join(from, candidate, style, OpenerOf(hop)) && AddGates(hop);
             });
    });
  }

  // Invalid unless the hop is the barred door.
  RoomId OpenerOf(const Hop& hop) const {
    const FlowLink& link = flow_.links[hop.link];
    if (!link.opens_from) return {};
    const int place = link.opens_from == link.from ? 0 : LastPlace(hop.link);
    return hop.from == place || hop.to == place ? RoomAt(hop.link, place) : RoomId();
  }
  LinkId LinkAt(const Hop& hop) const {
    return draft_.LinkBetween(RoomAt(hop.link, hop.from), RoomAt(hop.link, hop.to));
  }

  // The lightest first.
  template <typename Use>
  bool AnyCandidate(const Hop& hop, Use use) const {
    absl::InlinedVector<std::pair<int, CandidateId>, 4> candidates;
    const SiteId from = SiteAt(hop.link, hop.from);
    for (const CandidateId id : draft_.sites().CandidatesAt(from)) {
      const Candidate& candidate = draft_.sites().candidates[id];
      if (candidate.Across(from) != SiteAt(hop.link, hop.to)) continue;
      candidates.emplace_back(candidate.weight, id);
    }
    std::ranges::sort(candidates);
    return std::ranges::any_of(candidates, [&](const auto& entry) { return use(entry.second); });
  }

  LinkStyles StylesOf(const Hop& hop, LinkWish wish, CandidateId candidate) {
    const FlowLink& link = flow_.links[hop.link];
    LinkTraits gates = OpenerOf(hop).valid() ? kLockedTrait : 0;
    if (hop.first()) {
      if (link.kind) wish = link.kind == LinkKind::kDoor ? LinkWish::kDoor : LinkWish::kCorridor;
      gates |= (link.keys.empty() ? 0 : kLockedTrait) | (link.secret ? kSecretTrait : 0);
    }
    // A door is one gate.
    if (gates == (kLockedTrait | kSecretTrait)) wish = LinkWish::kCorridor;
    LinkStyles styles = hop.first() && link.kind == LinkKind::kDrop
                            ? LinkStyles{kDropTrait}
                            : StylesFor(wish, candidate, false, random_, draft_);
    for (LinkTraits& style : styles) style |= gates & kSecretTrait;
    return styles;
  }

  bool KeyLocks(RoomId room) const {
    return std::ranges::any_of(draft_.recipe().keys, [&](const KeySpec& key) {
      return key.locks && key.locks->is.any() && draft_.Selects(*key.locks, room);
    });
  }

  bool OwesLock(RoomId room) const {
    return !AllRules(draft_.facts().rooms[room].selected, [&](int rule) {
      return draft_.ledger().PayerOf(rule) != Payer::kLocks ||
             !Limits(draft_.recipe().rules[rule], Amount::kExits) ||
             draft_.ledger().DebtOf({rule, room.index(), room}) == 0;
    });
  }

  // No later lock may stand on a link of the splice, so none of its rooms may be waiting for one.
  bool NeedsNoMoreLocks() const {
    const RoomId in = RoomOf(flow_.first);
    const IdRange<RoomId> way = {in.index() + 1, RoomOf(flow_.last).index() + 1};
    for (const IdRange<RoomId> rooms : {way, {first_side_room_, draft_.rooms().count()}}) {
      for (const RoomId room : rooms) {
        if (KeyLocks(room) || OwesLock(room)) return false;
      }
    }
    return !OwesLock(in);
  }

  // Whether the path is still a shortest way, and all that its rooms' roles promise still holds.
  bool KeepsThePath() const {
    const RoomId in = RoomOf(flow_.first);
    const RoomId out = RoomOf(flow_.last);
    if (draft_.rooms()[out].from_entry < out.index()) return false;
    const auto looped = [&](int link) { return draft_.links()[LinkId(link)].on_loop != 0; };
    for (const RoomId room : IdRange<RoomId>{in.index() + 1, out.index()}) {
      if (draft_.BarsTheWay(room) && looped(room.index() - 1) && looped(room.index())) return false;
    }
    for (const RoomId end : {in, out}) {
      const int on_path = end.index() == 0 || end.index() == draft_.steps() ? 1 : 2;
      if (draft_.RoleOf(end).dead_end && draft_.facts().rooms[end].exits > on_path) return false;
    }
    if (!draft_.sites().path_is_longest || pattern_.loops > 0) return true;
    for (const RoomId room : IdRange<RoomId>{first_side_room_, draft_.rooms().count()}) {
      const int anchor = draft_.AnchorOf(room);
      if (draft_.DepthOf(room) > std::min(anchor, draft_.steps() - anchor)) return false;
    }
    return true;
  }

  bool AddGates(const Hop& hop) {
    const FlowLink& link = flow_.links[hop.link];
    const LinkId id = LinkAt(hop);
    const RoomId opener = OpenerOf(hop);
    draft_.MarkDrawn(id, /*keep_kind=*/link.kind && hop.first());
    return (link.keys.empty() || !hop.first() || draft_.LockLink(id)) &&
           (!opener.valid() || draft_.Bar(id, opener));
  }

  bool AddKeys() {
    for (int room = 0; room < Count(flow_.rooms); ++room) {
      for (const int key : flow_.rooms[room].holds) {
        if (!AddKey(key, RoomOf(room))) return false;
      }
    }
    return true;
  }

  bool AddKey(int key, RoomId room) {
    const std::vector<EntityKindId> kinds = UnusedKeyKinds(draft_);
    const EntityKindId kind = kinds.empty() ? EntityKindId() : kinds[random_.Below(Count(kinds))];
    if (!HasFloorForKey(room, draft_) || !draft_.AddKey(room, kind)) return false;
    absl::InlinedVector<RoomId, 4> at_doors;
    for (int index = 0; index < Count(flow_.links); ++index) {
      if (std::ranges::count(flow_.links[index].keys, key) == 0) continue;
      draft_.Require(LinkAt({index, 0, 1}), KeyId(draft_.keys().count() - 1));
      at_doors.insert(at_doors.end(), {RoomAt(index, 0), RoomAt(index, 1)});
    }
    const auto far = [&](RoomId other, int) { return std::ranges::count(at_doors, other) == 0; };
    bool near = !far(room, 0);
    draft_.reader().WalkFrom(room, draft_.recipe().locks.max_backtrack,
                             [&](RoomId other, int links) {
                               near = near || !far(other, links);
                               return !near;
                             });
    return near;
  }

  FlowId id_;
  const Flow& flow_;
  const SplicePattern& pattern_;
  const SpliceSites& sites_;
  Random& random_;
  Draft& draft_;
  int first_side_room_;
};

}  // namespace

int BuildSplice(FlowId flow, const SplicePattern& pattern, const SpliceSites& sites, Random& random,
                Draft& draft) {
  return SpliceBuilder(flow, pattern, sites, random, draft).Run();
}

}  // namespace undercroft
