// Finds the rooms, other than those that a move touched, whose readings it can have changed. A rule
// may reach across the whole dungeon, so rooms that are sure to keep it are passed over unread.
#include <algorithm>

#include "core/rules/ledger.h"

namespace undercroft {

// Whether a walk that the rule takes may end at this room.
bool RuleLedger::IsSought(RoomId room, int rule) const {
  const Rule& spec = rules_[rule];
  if ((facts_.rooms[room].labels & info_[rule].sought_by_rooms).any()) return true;
  return Reads(spec, kReadsWalks) &&
         (HasProximity(spec.to) || Matches(spec.to, reader_, room) == Match::kYes);
}

// `origin` has a new role or a new link, so only a walk through it can have changed: one that goes
// on to a sought room, and is no longer than the rule's reach.
bool RuleLedger::ReviewInReach(RoomId origin, int rule) {
  const RuleInfo& info = info_[rule];
  const Selector& rooms = rules_[rule].rooms;
  // Any change may pay a debt or put it past paying, as may a room that drops out of a tally.
  const bool may_drop_out = rooms.before || rooms.after || !facts_.pending.AddsLinks();
  const bool thorough = owed_[rule] > 0 || ((grouped_ & RuleBit(rule)) != 0 && may_drop_out);
  int onward = IsSought(origin, rule) ? 0 : kEndless;
  queued_.clear();
  const int radius = thorough ? info.reach : std::max(info.match_reach, info.break_reach);
  reader_.WalkFrom(origin, radius, [&](RoomId room, int links) {
    if (onward == kEndless && IsSought(room, rule)) onward = links;
    if ((excluded_[room] & RuleBit(rule)) == 0) queued_.emplace_back(room, links);
    return true;
  });
  return std::ranges::all_of(queued_, [&](const auto& queued) {
    const auto [room, links] = queued;
    const bool selected = (facts_.rooms[room].selected & RuleBit(rule)) != 0;
    const bool unchanged = links + onward > (selected ? info.break_reach : info.match_reach);
    return (unchanged && !thorough) || Review(room, RuleBit(rule));
  });
}

bool RuleLedger::ReviewThoseSeeking(RoomId origin) {
  const LabelSet& labels = facts_.rooms[origin].labels;
  return AllRules(far_reaching_, [&](int rule) {
    const RuleInfo& info = info_[rule];
    // A new target can only pay a debt or break a minimum.
    const bool targets_matter = owed_[rule] > 0 || info.break_reach > 0;
    if (((targets_matter ? info.sought : info.sought_by_rooms) & labels).none()) return true;
    // Any other room can at most put a debt past paying. While links are still to come that is too
    // rare to be worth a long walk.
    if (info.reach > kShortWalk && facts_.pending.AddsLinks() && !IsSought(origin, rule))
      return true;
    return ReviewInReach(origin, rule);
  });
}

bool RuleLedger::ReviewNeighbour(RoomId room, RoomId newcomer, int rule) {
  const auto with_newcomer = rules_[rule].measure->with_newcomer;
  if (with_newcomer != nullptr && debts_.At(rule, room.index()) == 0) {
    int& at_most = at_most_.At(rule, room.index());
    at_most = with_newcomer(facts_, room, newcomer, at_most);
    if (at_most <= rules_[rule].bounds.max) return true;
  }
  return Review(room, RuleBit(rule));
}

bool RuleLedger::ReviewNearby(RoomId room) {
  // A walk that is too long is too long from both ends, and this room's end has been read.
  const RuleSet read_already = on_walks_ & facts_.rooms[room].selected & ~minimums_;
  return AllRules(on_nearby_ & ~read_already, [&](int rule) {
    const Rule& spec = rules_[rule];
    // A newcomer can only raise such a value, which keeps a minimum that is met.
    if (spec.measure->with_newcomer != nullptr && spec.bounds.max == kEndless && owed_[rule] == 0) {
      return true;
    }
    const int radius = spec.tiles;
    bool sound = true;
    const auto review = [&](RoomId other) {
      const bool selected = (facts_.rooms[other].selected & RuleBit(rule)) != 0;
      sound = sound && (!selected || ReviewNeighbour(other, room, rule));
    };
    const FewRooms& few = few_[rule];
    if (few.count > Count(few.rooms)) {
      reader_.ForEachNearby(room, radius, review);
      return sound;
    }
    // A rule for a few rooms is quicker to check from their side.
    for (int i = 0, count = few.count; i < count; ++i) {
      const RoomFacts& other = facts_.rooms[few.rooms[i]];
      const bool near = IsWithin(radius, other.center, facts_.rooms[room].center);
      if (near && other.placed != 0 && few.rooms[i] != room) review(few.rooms[i]);
    }
    return sound;
  });
}

}  // namespace undercroft
