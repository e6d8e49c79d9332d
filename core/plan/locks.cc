// The puzzle is built backwards, from the last key that a player finds to the first. Each new key
// is put where no lock made so far stands between it and the entry, so there is always an order.
#include <algorithm>
#include <tuple>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/plan/doors.h"
#include "core/plan/passes.h"

namespace undercroft {
namespace {

constexpr int kRounds = 8;
constexpr int kFloorBesideKeys = 2;

class Locksmith {
 public:
  // A `strict` one makes only keys that are worth a side trip.
  Locksmith(bool strict, Random& random, Draft& draft)
      : spec_(draft.recipe.locks),
        strict_(strict),
        random_(random),
        draft_(draft),
        shut_(draft.rooms.size()),
        keys_in_(draft.rooms.size()),
        kinds_(spec_.keys) {
    random.Shuffle(kinds_);
  }

  // Spends up to `keys` on the doors, and more only on those that are owed, up to `most_keys`.
  void Build(const std::vector<Door>& doors, int keys, int most_keys) {
    int owed = static_cast<int>(std::ranges::count_if(doors, &Door::owed));
    for (int i = 0; i < Count(doors); ++i) {
      const Door& door = doors[i];
      owed -= door.owed ? 1 : 0;
      const int left = keys - draft_.keys.count() - owed;
      if (left <= 0 && !door.owed) continue;
      // The last key of all is kept for the last door that is owed, and opens those that waited.
      if (draft_.keys.count() + (owed > 0 ? 1 : 0) >= most_keys) {
        if (door.owed && most_keys > 0 && Lock(door.room)) waiting_.push_back(door.room);
      } else if (LockWithKey(door.room, strict_ && !door.owed)) {
        const int doors_left = Count(doors) - i - owed;
        Elaborate(door.room, (left + doors_left - 1) / std::max(doors_left, 1) - 1);
      }
    }
  }

  bool finished() const { return waiting_.empty(); }

 private:
  struct Spot {
    int merit = 0;
    RoomId room;
  };

  // Spends `extra` keys on making one door more of a puzzle: a lock on the way to its key, or
  // another key for the door itself.
  void Elaborate(RoomId door, int extra) {
    for (int needed = 1; extra > 0; --extra) {
      const bool may_add = needed < spec_.keys_per_door;
      const bool nest_first =
          spec_.nest_chance > 0 && (!may_add || random_.Chance(spec_.nest_chance));
      if (nest_first && Nest()) continue;
      if (may_add && PlaceKey(door, strict_)) {
        ++needed;
      } else if (nest_first || spec_.nest_chance == 0 || !Nest()) {
        return;
      }
    }
  }

  // Locks the newest key in.
  bool Nest() {
    for (RoomId room = draft_.keys.back().room; !draft_.facts.OnPath(room);
         room = draft_.rooms[room].parent) {
      if (LockWithKey(room, strict_)) return true;
    }
    return false;
  }

  bool LockWithKey(RoomId door, bool strict) {
    return draft_.Try([&] { return Lock(door) && PlaceKey(door, strict); });
  }

  bool Lock(RoomId door) {
    if (!Lockable(door, draft_)) return false;
    const LinkId link = draft_.rooms[door].way_in;
    const int traits = draft_.facts.links[link].traits | kLockedTrait;
    if (!draft_.Try([&] { return draft_.SetTraits(link, traits); })) return false;
    absl::InlinedVector<RoomId, 32> stack = {door};
    while (!stack.empty()) {
      const RoomId room = stack.back();
      stack.pop_back();
      if (shut_[room] != 0) continue;
      draft_.trail.Set(shut_[room], 1);
      draft_.facts.ForEachExit(room, [&](LinkId, RoomId other) {
        if (draft_.rooms[other].parent == room) stack.push_back(other);
      });
    }
    return true;
  }

  // The far end of a side trip is best, and one key to a room.
  int Merit(RoomId id, int links) {
    const DraftRoom& room = draft_.rooms[id];
    const bool leaf = draft_.facts.rooms[id].exits == 1;
    return 300 * std::min(room.depth, 3) + (leaf ? 250 : 0) + 40 * links - 2000 * keys_in_[id] -
           (id.index() == 0 ? 1500 : 0) + random_.Below(500);
  }

  void FindSpots(RoomId door, bool strict) {
    spots_.clear();
    const bool owing = draft_.ledger.debt(Due::kLocks) > 0;
    const auto consider = [&](RoomId id, int links) {
      const DraftRoom& room = draft_.rooms[id];
      const int space = draft_.facts.rooms[id].capacity - (keys_in_[id] > 0 ? kFloorBesideKeys : 0);
      if (shut_[id] != 0 || room.hidden != 0 || keys_in_[id] >= space) return true;
      const bool side_trip = room.depth > 0 && keys_in_[id] == 0;
      if (side_trip || !strict || owing) spots_.push_back({Merit(id, links), id});
      return true;
    };
    const RoomId before = draft_.rooms[door].parent;
    consider(before, 0);
    draft_.ledger.survey().for_measures.Walk(draft_.facts, before, spec_.max_backtrack, consider);
    if (!owing) return;
    const int debt = draft_.ledger.debt();
    for (Spot& spot : spots_) {
      draft_.Try([&] {
        if (draft_.AddKey(spot.room, NextKind()) && draft_.ledger.debt() < debt)
          spot.merit += 100'000;
        return false;
      });
    }
  }

  bool PlaceKey(RoomId door, bool strict) {
    FindSpots(door, strict);
    while (!spots_.empty()) {
      const auto best = std::ranges::max_element(spots_, {}, &Spot::merit);
      const RoomId room = best->room;
      *best = spots_.back();
      spots_.pop_back();
      if (!draft_.Try([&] { return draft_.AddKey(room, NextKind()); })) continue;
      draft_.trail.Add(keys_in_[room], 1);
      waiting_.push_back(door);
      for (const RoomId locked : waiting_) {
        draft_.locks.push_back({draft_.rooms[locked].way_in, KeyId(draft_.keys.count() - 1)});
      }
      waiting_.clear();
      return true;
    }
    return false;
  }

  EntityKindId NextKind() const {
    return draft_.keys.size() < kinds_.size() ? kinds_[draft_.keys.size()] : EntityKindId();
  }

  const LockSpec& spec_;
  bool strict_;
  Random& random_;
  Draft& draft_;
  IdVector<RoomId, int> shut_;  // Whether it is behind a lock.
  IdVector<RoomId, int> keys_in_;
  std::vector<EntityKindId> kinds_;
  std::vector<RoomId> waiting_;  // Locked doors that will share the next key.
  std::vector<Spot> spots_;
};

}  // namespace

absl::Status PlaceLocks(Random random, Draft& draft) {
  const LockSpec& spec = draft.recipe.locks;
  const Bounds allowed = spec.count.value_or(Bounds{0, kMaxKeys});
  const int usual = (draft.rooms.count() + random.Below(spec.rooms_per_key)) / spec.rooms_per_key;
  const int rolled = spec.count ? random.Within(*spec.count) : usual;
  for (int round = 0;; ++round) {
    const int keys = std::min(allowed.max, rolled + (draft.ledger.debt() > 0 ? round : 0));
    // Keys beyond one a door go to nested locks and second keyholes. Later rounds count on fewer.
    const int elaborate = std::max(spec.nest_chance, spec.keys_per_door > 1 ? 25 : 0) * 2 / 3;
    const int doors = (keys * (100 - elaborate + 15 * round) + 99) / 100;
    const Draft::Mark mark = draft.Here();
    Locksmith locksmith(round < 2 && (round == 0 || spec.count), random, draft);
    locksmith.Build(ChooseDoors(doors, round >= 3, random, draft), keys, allowed.max);
    if (locksmith.finished() && draft.ledger.debt() == 0 && draft.keys.count() >= allowed.min) {
      // The trail holds addresses in the locksmith, so nothing before here may be undone now.
      draft.facts.pending.locks = 0;
      return absl::OkStatus();
    }
    absl::Status failure = absl::OkStatus();
    if (round + 1 == kRounds || draft.budget.spent()) {
      const int missing = allowed.min - draft.keys.count();
      failure = draft.Fail(missing > 0 ? absl::StrCat(missing, " of locks.count found no place")
                                       : "the locks could not meet the rules",
                           Due::kLocks);
    }
    draft.Undo(mark);
    if (!failure.ok()) return failure;
  }
}

}  // namespace undercroft
