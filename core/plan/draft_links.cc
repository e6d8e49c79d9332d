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
  assert(link.index() < steps() && (kind == kDoorTrait || kind == kCorridorTrait));
  return SetTraits(link, kind) && EndsFit(link);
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
  return (parent_link & (kSecretTrait | kLockedTrait)) != 0 || BarsTheWay(room) ||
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

bool Draft::CanLoop(RoomId room, CandidateId candidate) const {
  const RoomId other = room_at_[SiteAcross(room, candidate)];
  if (!other.valid() || facts_.pending.loops == 0) return false;
  const DraftRoom& a = rooms_[room];
  const DraftRoom& b = rooms_[other];
  const int through = 1 + std::min(a.from_entry + b.to_exit, b.from_entry + a.to_exit);
  return a.zone == b.zone && through >= steps() && !LinkBetween(room, other).valid() &&
         IsClear(candidate) && Fits(a.role, a.site, room, candidate) &&
         Fits(b.role, b.site, other, candidate);
}

// Lowers one of the rooms' distances wherever a link from `from` to `to` improves it. Fails if that
// would move a room's progress across a selector's bounds.
bool Draft::Shorten(int DraftRoom::* distance, RoomId from, RoomId to) {
  const bool to_path = distance == &DraftRoom::nearest;
  bool sound = true;
  const auto offer = [&](RoomId before, RoomId room) {
    const int offered = rooms_[before].*distance + (to_path ? kNearestScale : 1);
    if (offered >= rooms_[room].*distance) return;
    trail_.Set(rooms_[room].*distance, offered);
    walk_.Reach(room);
    if (!to_path) return;
    int& progress = facts_.rooms[room].progress;
    const int changed = ProgressAt(offered % kNearestScale, steps());
    sound = sound && RulesCannotTell(progress, changed, recipe());
    trail_.Set(progress, changed);
  };
  walk_.Restart();
  offer(from, to);
  walk_.Run([&](RoomId room) {
    facts_.ForEachExit(room, [&](LinkId, RoomId next) { offer(room, next); });
    return sound;
  });
  budget_.meter().Spend(Count(walk_.reached()));
  return sound;
}

bool Draft::AddLoop(RoomId from, CandidateId candidate, LinkTraits traits) {
  assert(CanLoop(from, candidate));
  const RoomId to = room_at_[SiteAcross(from, candidate)];
  for (const auto& [a, b] : {std::pair(from, to), std::pair(to, from)}) {
    if (!Shorten(&DraftRoom::nearest, a, b)) return false;
    Shorten(&DraftRoom::from_entry, a, b);
    Shorten(&DraftRoom::to_exit, a, b);
  }
  ForEachLinkBetween(from, to, [&](LinkId link) { trail_.Set(links_[link].on_loop, 1); });
  trail_.Add(facts_.pending.loops, -1);
  const LinkId link = AddLink(from, to, traits);
  links_[link].on_loop = 1;
  Route(link, candidate);
  return EndsFit(link) && Judged(ledger_.Looped(link));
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
         Merge(fact.rooms[0], fact.rooms[1], most_members) && SetTraits(link, kOpenTrait);
}

bool Draft::AddOpenLoop(RoomId from, CandidateId candidate, int most_members) {
  return Merge(from, room_at_[SiteAcross(from, candidate)], most_members) &&
         AddLoop(from, candidate, kOpenTrait);
}

bool Draft::CanLock(RoomId room) const {
  const LinkId link = rooms_[room].parent_link;
  return link.valid() && links_[link].on_loop == 0 &&
         !facts_.links[link].Is(kOpenTrait | kLockedTrait) &&
         sites_.candidates[links_[link].candidate].Takes(facts_.links[link].traits | kLockedTrait);
}

bool Draft::Lock(RoomId room) {
  assert(facts_.pending.rooms == 0 && facts_.pending.locks != 0 && CanLock(room));
  const LinkId link = rooms_[room].parent_link;
  return SetTraits(link, facts_.links[link].traits | kLockedTrait);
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
  facts_.AddEntity(room, Category::kKey, kind, &trail_);
  return Judged(ledger_.KeyAdded(room));
}

void Draft::RequireNewestKey(RoomId room, bool shuts) {
  assert(!keys_.empty() && facts_.links[rooms_[room].parent_link].Is(kLockedTrait));
  locks_.push_back({room, KeyId(keys_.count() - 1), shuts});
}

}  // namespace undercroft
