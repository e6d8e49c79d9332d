// How many links each room is from the nearest of some sought rooms, kept true while a plan grows
// and is taken back. It is what lets a rule look across a whole dungeon without walking there.
#pragma once

#include <cstddef>
#include <vector>

#include "core/rules/facts.h"

namespace undercroft {

class RuleReader;

struct Sought {
  int reach = kEndless - 1;  // Links. A room that is farther is as good as none.
  // One of these says which rooms.
  RoomId only;
  LabelSet labels;                  // Those with any of them.
  const Selector* rooms = nullptr;  // Those that it is sure to select.
};

// A room matches `near` if its LinksToOther is within the reach of this.
inline Sought SoughtBy(const Proximity& near) { return {.reach = near.steps, .labels = near.is}; }

// A plan only gains roles, rooms and links, so distances only fall, and a move costs only the rooms
// that it brings nearer. Moves are numbered upwards; a number is used again once it is undone.
class DistanceField {
 public:
  // `near` is the field for the selector's own `near`, if it has one.
  DistanceField(const RuleReader& reader, const Sought& sought,
                const DistanceField* near = nullptr);
  DistanceField(const DistanceField&) = delete;
  DistanceField& operator=(const DistanceField&) = delete;

  const Sought& sought() const { return sought_; }

  // Each is kEndless if there is none within reach.
  int LinksToNearest(RoomId room) const { return nearest_[room].links; }
  int LinksToOther(RoomId room) const { return nearest_[room].LinksToOtherThan(room); }

  // Makes it true of the facts as they stand, whose last move is `move`.
  void Refresh(int move) {
    if (stale() || last_move_ > move) CatchUp(move);
  }
  // Takes in a move that gave `room` its role, or a link to `other`, or both. The field `near` must
  // have taken it in first.
  void Follow(int move, RoomId room, RoomId other);

  // Calls `visit(RoomId)`, until it returns false, for each room whose LinksToOther the move just
  // followed brought down to `links` or fewer. It may also call it for rooms that were so before.
  template <typename Visit>
  bool AllBroughtWithin(int links, Visit visit) const {
    for (size_t i = first_of_move_; i < changes_.size(); ++i) {
      const auto& [move, room, before] = changes_[i];
      const bool brought = before.LinksToOtherThan(room) > links && LinksToOther(room) <= links;
      if (brought && !visit(room)) return false;
    }
    return true;
  }

 private:
  // A sought room is never its own answer, so each room knows of two.
  struct Nearest {
    RoomId room;
    int links = kEndless;
    int next_links = kEndless;  // To the nearest but for `room`.

    int LinksToOtherThan(RoomId other) const { return other == room ? next_links : links; }
  };

  struct Change {
    int move;
    RoomId room;
    Nearest before;
  };

  bool stale() const { return first_move_ == kEndless; }
  void Rewind(int move);
  void CatchUp(int move);
  void Rebuild(int move);
  bool IsSought(RoomId room) const;
  void AddIfSought(RoomId room);
  void AddNewlySelected(RoomId room, RoomId other);
  void Offer(RoomId room, const Nearest& beyond, int links);
  void Spread();

  const RuleReader& reader_;
  Selector selector_;  // A copy, since the one that was asked about need not last.
  Sought sought_;
  const DistanceField* near_;
  IdVector<RoomId, Nearest> nearest_;
  // What undoing needs, and also the queue of rooms that have news for their neighbours. It is not
  // on the trail because it must be bounded: each role along a path may change every room after it.
  std::vector<Change> changes_;
  size_t first_of_move_ = 0;
  int first_move_ = kEndless;  // It can be rewound this far, and past that must be rebuilt.
  int last_move_ = 0;          // No change is later.
};

}  // namespace undercroft
