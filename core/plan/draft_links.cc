// The draft's moves on links between rooms that already exist: loops, merges and locks, and the
// zones that keep them from undoing each other.
#include <algorithm>
#include <cassert>
#include <utility>

#include "core/plan/draft.h"
#include "core/recipe/fixed_roles.h"

namespace undercroft {
namespace {

bool RulesCannotTell(int progress, int other, const Recipe& recipe) {
  const auto alike = [&](const Selector& selector) {
    return selector.progress.Contains(progress) == selector.progress.Contains(other);
  };
  return std::ranges::all_of(
             recipe.rules, [&](const Rule& rule) { return alike(rule.rooms) && alike(rule.to); }) &&
         std::ranges::all_of(recipe.keys, [&](const KeySpec& key) {
           return (!key.found_in || alike(*key.found_in)) && (!key.locks || alike(*key.locks));
         });
}

// Whether a declared key names the role as one to lock. A loop that is closed before the locks are
// made must then leave its rooms a single way in.
bool KeyAsksFor(const Role& role, const Recipe& recipe) {
  return std::ranges::any_of(recipe.keys, [&](const KeySpec& key) {
    return key.locks && (key.locks->is & role.labels).any();
  });
}

}  // namespace

LinkId Draft::AddLink(RoomId from, RoomId to, LinkTraits traits) {
  links_.Add({});
  return facts_.AddLink(from, to, traits, &trail_);
}

void Draft::Route(LinkId link, CandidateId candidate) {
  trail_.Set(links_[link].candidate, candidate);
  trail_.Set(facts_.links[link].routed, 1);
  facts_.links[link].path = sites_.candidates[candidate].route;
  corridors_.Take(candidate);
}

bool Draft::SetKind(LinkId link, LinkTraits kind) {
  assert(kind == kDoorTrait || kind == kCorridorTrait || kind == kDropTrait);
  if (kind == kDropTrait) trail_.Set(drawn_gates_, 1);
  return SetTraits(link, kind | (facts_.links[link].traits & ~kKindTraits)) && EndsFit(link);
}

bool Draft::SetTraits(LinkId link, LinkTraits traits) {
  trail_.Set(facts_.links[link].traits, traits);
  const bool unread = (traits & (kLockedTrait | kOpenTrait)) == 0 && !ledger_.counts_link_kinds();
  return unread || Judged(ledger_.LinkChanged(link));
}

LinkId Draft::LinkBetween(RoomId a, RoomId b) const {
  LinkId found;
  facts_.ForEachExit(a, [&](LinkId link, RoomId other) { found = other == b ? link : found; });
  return found;
}

bool Draft::BarsTheWay(RoomId room) const {
  return facts_.OnPath(room) && RoleOf(room).traits.bars_way;
}

bool Draft::StartsZone(RoomId room, LinkTraits parent_link) const {
  return (parent_link & (kSecretTrait | kLockedTrait | kDropTrait)) != 0 || BarsTheWay(room) ||
         rooms_[room].apart != 0 || rooms_[rooms_[room].parent].apart != 0 ||
         (facts_.pending.locks != 0 && KeyAsksFor(RoleOf(room), recipe())) ||
         BarsTheWay(rooms_[room].parent);
}

void Draft::CutZones() {
  rooms_.front().zone = RoomId(0);
  for (const RoomId id : IdRange<RoomId>{1, rooms_.count()}) {
    DraftRoom& room = rooms_[id];
    room.zone =
        StartsZone(id, facts_.links[room.parent_link].traits) ? id : rooms_[room.parent].zone;
  }
}

bool Draft::CanJoin(RoomId room, CandidateId candidate) const {
  const RoomId other = room_at_[SiteAcross(room, candidate)];
  if (!other.valid() || facts_.pending.loops == 0) return false;
  const auto fits = [&](RoomId id) {
    return !rooms_[id].role.valid() || Fits(rooms_[id].role, rooms_[id].site, id, candidate);
  };
  return !LinkBetween(room, other).valid() && IsClear(candidate) && fits(room) && fits(other);
}

bool Draft::CanLoop(RoomId room, CandidateId candidate) const {
  const RoomId other = room_at_[SiteAcross(room, candidate)];
  if (!other.valid()) return false;
  const DraftRoom& a = rooms_[room];
  const DraftRoom& b = rooms_[other];
  const int through = 1 + std::min(a.from_entry + b.to_exit, b.from_entry + a.to_exit);
  return a.zone == b.zone && through >= steps() && CanJoin(room, candidate);
}

// Whether a way to the exit that takes the link from that room must be no shorter than the path. A
// generated loop is held to that both ways, whatever it is.
bool Draft::Leads(LinkId link, RoomId from) const {
  const DraftLink& own = links_[link];
  const LinkFacts& fact = facts_.links[link];
  if (own.drawn == 0) return true;
  if (fact.Is(kSecretTrait) || (fact.Is(kDropTrait) && from != fact.rooms[0])) return false;
  return !own.opens_from.valid() || own.opens_from == from;
}

// Lowers one of the rooms' distances wherever the link, taken from `from`, improves it. Fails if
// that would move a room's progress across a selector's bounds.
bool Draft::Shorten(int DraftRoom::* distance, RoomId from, LinkId link) {
  const bool to_path = distance == &DraftRoom::nearest;
  bool sound = true;
  const auto offer = [&](RoomId before, LinkId by, RoomId room) {
    const int offered = rooms_[before].*distance + (to_path ? kNearestScale : 1);
    if (offered >= rooms_[room].*distance) return;
    if (!to_path && !Leads(by, distance == &DraftRoom::from_entry ? before : room)) return;
    trail_.Set(rooms_[room].*distance, offered);
    walk_.Reach(room);
    if (!to_path) return;
    int& progress = facts_.rooms[room].progress;
    const int changed = ProgressAt(offered % kNearestScale, steps());
    sound = sound && RulesCannotTell(progress, changed, recipe());
    trail_.Set(progress, changed);
  };
  const auto [first, second] = facts_.links[link].rooms;
  walk_.Restart();
  offer(from, link, from == first ? second : first);
  walk_.Run([&](RoomId room) {
    facts_.ForEachExit(room, [&](LinkId by, RoomId next) { offer(room, by, next); });
    return sound;
  });
  budget_.meter().Spend(Count(walk_.reached()));
  return sound;
}

bool Draft::CloseLoop(RoomId from, CandidateId candidate, LinkTraits traits,
                      const DraftLink& loop) {
  const RoomId to = room_at_[SiteAcross(from, candidate)];
  trail_.Add(facts_.pending.loops, -1);
  const LinkId link = AddLink(from, to, traits);
  links_[link] = loop;
  for (const RoomId end : {from, to}) {
    if (!Shorten(&DraftRoom::nearest, end, link)) return false;
    Shorten(&DraftRoom::from_entry, end, link);
    Shorten(&DraftRoom::to_exit, end, link);
  }
  ForEachLinkBetween(from, to, [&](LinkId passed) { trail_.Set(links_[passed].on_loop, 1); });
  Route(link, candidate);
  return EndsFit(link) && Judged(ledger_.Looped(link));
}

bool Draft::AddLoop(RoomId from, CandidateId candidate, LinkTraits traits) {
  assert(CanLoop(from, candidate));
  return CloseLoop(from, candidate, traits, {.on_loop = 1});
}

bool Draft::Join(RoomId from, CandidateId candidate, LinkTraits traits, RoomId opens_from) {
  assert(CanJoin(from, candidate));
  if (opens_from.valid()) traits |= kLockedTrait;
  if ((traits & (kLockedTrait | kDropTrait)) != 0) trail_.Set(drawn_gates_, 1);
  if (!CloseLoop(from, candidate, traits, {.on_loop = 1, .drawn = 1, .opens_from = opens_from})) {
    return false;
  }
  Uncover(LinkId(links_.count() - 1));
  return true;
}

// Marks the rooms that a new link lets a player reach with no secret.
void Draft::Uncover(LinkId link) {
  walk_.Restart();
  for (const RoomId end : facts_.links[link].rooms) {
    if (rooms_[end].hidden == 0) walk_.Reach(end);
  }
  walk_.Run([&](RoomId room) {
    facts_.ForEachExit(room, [&](LinkId by, RoomId next) {
      if (rooms_[next].hidden == 0 || facts_.links[by].Is(kSecretTrait) || !Leads(by, room)) return;
      trail_.Set(rooms_[next].hidden, 0);
      walk_.Reach(next);
    });
  });
}

void Draft::MarkDrawn(LinkId link, bool keep_kind) {
  trail_.Set(links_[link].drawn, 1);
  if (keep_kind) trail_.Set(links_[link].keeps_kind, 1);
}

void Draft::Name(RoomId room, FlowId flow, int flow_room) {
  trail_.Set(rooms_[room].flow, flow);
  trail_.Set(rooms_[room].flow_room, flow_room);
}

// Makes one super-room of the two rooms' own. The caller then joins them by an open link.
bool Draft::Merge(RoomId a, RoomId b, int most_members) {
  assert(facts_.pending.merges != 0);
  const RoomFacts& first = facts_.rooms[a];
  const RoomFacts& second = facts_.rooms[b];
  if (first.merges == 0 || second.merges == 0 || first.cluster != second.cluster) return false;
  const RoomId head = std::min(rooms_[a].head, rooms_[b].head);
  const RoomId other = std::max(rooms_[a].head, rooms_[b].head);
  if (head == other) return true;
  const int members = rooms_[head].members + rooms_[other].members;
  if (members > most_members) return false;
  trail_.Set(rooms_[head].members, members);
  walk_.Restart();
  walk_.Reach(other);
  walk_.Run([&](RoomId room) {
    trail_.Set(rooms_[room].head, head);
    facts_.ForEachExit(room, [&](LinkId link, RoomId next) {
      if (facts_.links[link].Is(kOpenTrait)) walk_.Reach(next);
    });
  });
  return true;
}

bool Draft::OpenLink(LinkId link, int most_members) {
  const LinkFacts& fact = facts_.links[link];
  return !fact.Is(kLockedTrait | kSecretTrait | kDropTrait | kOpenTrait) &&
         links_[link].keeps_kind == 0 && !sites_.candidates[links_[link].candidate].bridge &&
         Merge(fact.rooms[0], fact.rooms[1], most_members) && SetTraits(link, kOpenTrait);
}

bool Draft::AddOpenLoop(RoomId from, CandidateId candidate, int most_members) {
  return Merge(from, room_at_[SiteAcross(from, candidate)], most_members) &&
         AddLoop(from, candidate, kOpenTrait);
}

bool Draft::CanLock(RoomId room) const {
  const LinkId link = rooms_[room].parent_link;
  if (!link.valid() || links_[link].on_loop != 0) return false;
  // With no other lock in it, whoever comes to a splice can reach all of it.
  if (links_[link].drawn != 0 && recipe().path.flows.empty()) return false;
  // A link has two ends, and so room for two gates.
  const LinkFacts& fact = facts_.links[link];
  return !fact.Is(kOpenTrait | kLockedTrait) && !(fact.Is(kSecretTrait) && fact.Is(kDropTrait)) &&
         sites_.candidates[links_[link].candidate].Takes(fact.traits | kLockedTrait);
}

bool Draft::Lock(RoomId room) {
  assert(facts_.pending.rooms == 0 && facts_.pending.locks != 0 && CanLock(room));
  const LinkId link = rooms_[room].parent_link;
  return SetTraits(link, facts_.links[link].traits | kLockedTrait);
}

bool Draft::LockLink(LinkId link) {
  assert(facts_.pending.locks != 0 && !facts_.links[link].Is(kOpenTrait));
  trail_.Set(drawn_gates_, 1);
  return facts_.links[link].Is(kLockedTrait) ||
         (SetTraits(link, facts_.links[link].traits | kLockedTrait) && EndsFit(link));
}

bool Draft::Bar(LinkId link, RoomId opens_from) {
  MarkDrawn(link);
  trail_.Set(links_[link].opens_from, opens_from);
  return LockLink(link);
}

void Draft::KeepKeysOut(RoomId room) {
  walk_.Restart();
  walk_.Reach(room);
  walk_.Run([&](RoomId shut) {
    if (rooms_[shut].behind_lock != 0) return;
    trail_.Set(rooms_[shut].behind_lock, 1);
    facts_.ForEachExit(shut, [&](LinkId, RoomId next) {
      if (rooms_[next].parent == shut) walk_.Reach(next);
    });
  });
  budget_.meter().Spend(Count(walk_.reached()));
}

bool Draft::AddKey(RoomId room, EntityKindId kind) {
  assert(facts_.pending.locks != 0);
  keys_.Add({room, kind});
  trail_.Add(rooms_[room].keys, 1);
  if (std::ranges::count(recipe().keys, kind, &KeySpec::entity) == 0) trail_.Add(own_keys_, 1);
  facts_.AddEntity(room, Category::kKey, kind, &trail_);
  return Judged(ledger_.KeyAdded(room));
}

void Draft::RequireNewestKey(RoomId room, bool shuts) {
  Require(rooms_[room].parent_link, KeyId(keys_.count() - 1), shuts);
}

void Draft::Require(LinkId link, KeyId key, bool shuts) {
  assert(key.valid() && key.index() < keys_.count() && facts_.links[link].Is(kLockedTrait));
  // So that Undo, which looks first at the trail, takes the lock back.
  trail_.Set(drawn_gates_, drawn_gates_);
  locks_.push_back({link, key, shuts});
}

}  // namespace undercroft
