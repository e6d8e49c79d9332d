// Finds the rooms, other than those that a move touched, whose readings it has changed. A rule may
// reach across the whole dungeon, so no room is read again merely for being within its reach.
#include <algorithm>
#include <vector>

#include "core/rules/ledger.h"
#include "core/rules/readings.h"

namespace undercroft {

bool RuleLedger::ReviewBroughtNear() {
  return std::ranges::all_of(watches_, [&](const Watch& watch) {
    return watch.field->AllBroughtWithin(
        watch.links, [&](RoomId room) { return Review(room, RuleBit(watch.rule)); });
  });
}

bool RuleLedger::ReviewAlongPath(RoomId room) {
  if ((facts_.rooms[room].labels & sought_along_path_).none()) return true;
  return AllRules(path_only_, [&](int rule) {
    return AllBroughtAlongPath(rules_[rule].rooms, reader_, room,
                               [&](RoomId other) { return Review(other, RuleBit(rule)); });
  });
}

// A walk that a new link shortened passes through its `end`. So one walk from there shows which
// rooms are no longer as far from their witness as their reading said.
bool RuleLedger::ReviewShortened(RoomId end, int rule) {
  const int min = rules_[rule].bounds.min;
  const Walk<RoomId>& walk = reader_.WalkFrom(end, min - 1, [](RoomId, int) { return true; });
  queued_.clear();
  for (const RoomId room : walk.reached()) {
    const RoomId witness = nearby_.At(rule, room.index()).witness;
    if (witness.valid() &&
        walk.DistanceTo(room) + walk.DistanceTo(witness) < min - debts_.At(rule, room.index())) {
      queued_.push_back(room);
    }
  }
  return ReviewQueued(rule);
}

bool RuleLedger::ReviewQueued(int rule) {
  return std::ranges::all_of(queued_, [&](RoomId room) { return Review(room, RuleBit(rule)); });
}

bool RuleLedger::ReviewNearby(RoomId newcomer) {
  return AllRules(on_nearby_, [&](int rule) {
    const Rule& spec = rules_[rule];
    const bool counts = Limits(spec, Amount::kNeighbours);
    const bool walks = Reads(spec, kReadsWalks);
    // A newcomer can only raise a count or a walk, which keeps a minimum that is met. A walk that
    // is too long is too long from both ends, and a selected newcomer's end has been read.
    const bool keeps_max = !MayExceed(spec, facts_) ||
                           (walks && (facts_.rooms[newcomer].selected & RuleBit(rule)) != 0);
    if ((counts || walks) && keeps_max && owed_[rule] == 0) return true;
    QueueNeighbours(newcomer, rule);
    if (queued_.empty()) return true;
    if (counts) AddToCounts(rule);
    if (walks) AddToWalks(newcomer, rule);
    return ReviewQueued(rule);
  });
}

// Queues the rooms within the rule's radius that it selects, and that have not yet seen the
// newcomer.
void RuleLedger::QueueNeighbours(RoomId newcomer, int rule) {
  queued_.clear();
  const auto queue = [&](RoomId room) {
    const bool selected = (facts_.rooms[room].selected & RuleBit(rule)) != 0;
    if (selected && nearby_.At(rule, room.index()).read_at != arrivals_) queued_.push_back(room);
  };
  const int radius = rules_[rule].tiles;
  const FewRooms& few = few_[rule];
  if (few.count > Count(few.rooms)) return reader_.ForEachNearby(newcomer, radius, queue);
  // A rule for a few rooms is quicker to check from their side.
  for (int i = 0; i < few.count; ++i) {
    const RoomFacts& room = facts_.rooms[few.rooms[i]];
    const bool near = IsWithin(radius, room.center, facts_.rooms[newcomer].center);
    if (near && room.placed != 0 && few.rooms[i] != newcomer) queue(few.rooms[i]);
  }
}

// Each queued room has one more neighbour. Leaves queued those that may have too many.
void RuleLedger::AddToCounts(int rule) {
  const int neighbours = Count(queued_);
  int paid = 0;
  std::erase_if(queued_, [&](RoomId room) {
    if (++nearby_.At(rule, room.index()).at_most > rules_[rule].bounds.max) return false;
    const int debt = debts_.At(rule, room.index());
    if (debt > 0) paid += Lower(rule, room, debt - 1);
    return true;
  });
  Credit(rule, paid, neighbours);
}

// Each queued room may now have a longer walk, to the newcomer. One walk from there measures them
// all. Leaves queued those whose walk is too long.
void RuleLedger::AddToWalks(RoomId newcomer, int rule) {
  const Bounds bounds = rules_[rule].bounds;
  // The longest walk that would change nothing.
  const auto borne = [&](RoomId room) {
    const int debt = debts_.At(rule, room.index());
    return debt > 0 ? bounds.min - debt : bounds.max;
  };
  std::erase_if(
      queued_, [&](RoomId room) { return facts_.MostLinksBetween(room, newcomer) <= borne(room); });
  if (queued_.empty()) return;
  const int horizon = Horizon(bounds);
  const Walk<RoomId>& walk = reader_.WalkToAll(newcomer, queued_, horizon - 1);
  const int neighbours = Count(queued_);
  int paid = 0;
  std::erase_if(queued_, [&](RoomId room) {
    const int links = std::min(walk.DistanceTo(room), horizon);
    if (links > bounds.max) return false;
    if (links <= borne(room)) return true;
    trail_.Set(nearby_.At(rule, room.index()).witness, newcomer);
    paid += Lower(rule, room, std::max(0, bounds.min - links));
    return true;
  });
  Credit(rule, paid, neighbours);
}

// Returns by how much. The caller must Credit that.
int RuleLedger::Lower(int rule, RoomId room, int debt) {
  int& account = debts_.At(rule, room.index());
  const int paid = account - debt;
  trail_.Set(account, debt);
  return paid;
}

void RuleLedger::Credit(int rule, int paid, int neighbours) {
  trail_.Add(totals_.*TotalOf(payers_[rule]), -paid);
  trail_.Add(owed_[rule], -paid);
  trail_.Add(credits_, std::min(paid, neighbours));
}

}  // namespace undercroft
