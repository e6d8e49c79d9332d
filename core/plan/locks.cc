// The `locks` pass. The puzzle is built backwards, from the last key that a player finds to the
// first. Each new key is put where no lock made so far stands between it and the entry, so there is
// always an order. The keys that the recipe declares are then fitted in among these.
#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/plan/declared_keys.h"
#include "core/plan/doors.h"
#include "core/plan/key_rooms.h"
#include "core/plan/passes.h"

namespace undercroft {
namespace {

// Each round is less choosy than the last. After this many the branches are at fault.
constexpr int kRounds = 8;
// From this round any branch room may be locked, and not only those of locks.rooms.
constexpr int kRoundForAnyDoor = 3;
// From this round of a last resort, path_share and nest_chance give way.
constexpr int kRoundToOverrule = 6;
// Percent of keys that go to second keyholes, where those are allowed and nesting is rarer.
constexpr int kSecondKeyholeShare = 25;
// Of the nested locks and second keyholes that are wished for, these thirds find a place.
constexpr int kThirdsElaborated = 2;
// A count that the recipe sets is worth a second round at making every key a side trip.
constexpr int kStrictRoundsForCount = 2;
// Percent. Each later round counts on this many more keys having a door of their own.
constexpr int kDoorsGainedPerRound = 15;
// Added to a room's merit as a key's place, since a key beside its door is no puzzle.
constexpr int kMeritPerLinkFromDoor = 40;
// A key is a reward only to a player who has met its door. This is worth a side trip one room
// longer.
constexpr int kMeritOfLockSeenFirst = 400;

class LockPlacer {
 public:
  // A `strict` one makes only keys that are worth a side trip. One that may `overrule` goes against
  // a share or a chance of 0 or 100 where it finds no other place for a key.
  LockPlacer(bool strict, bool overrule, Random& random, Draft& draft)
      : spec_(draft.recipe().locks),
        strict_(strict),
        may_nest_(overrule || spec_.nest_chance > 0),
        may_lock_branches_(overrule || spec_.path_share < 100),
        may_add_keyholes_(overrule || spec_.nest_chance < 100),
        random_(random),
        draft_(draft),
        kinds_(UnusedKeyKinds(draft)),
        first_key_(draft.keys().count()) {
    random.Shuffle(kinds_);
  }

  // Spends up to `keys` on the doors, and more only on those that are owed, up to `most_keys`.
  void Build(const std::vector<Door>& doors, int keys, int most_keys) {
    if (!may_nest_) FindSideLocked(doors);
    int owed = static_cast<int>(std::ranges::count_if(doors, &Door::owed));
    for (int i = 0; i < Count(doors) && !draft_.budget().meter().cancelled(); ++i) {
      const Door& door = doors[i];
      owed -= door.owed ? 1 : 0;
      const int left = keys - draft_.own_keys() - owed;
      if (left <= 0 && !door.owed) continue;
      // The last key of all is kept for the last door that is owed, and opens those that waited.
      if (draft_.own_keys() + (owed > 0 ? 1 : 0) >= most_keys) {
        if (door.owed && most_keys > 0 && Lock(door.room)) waiting_.push_back(door.room);
      } else if (LockWithKey(door.room, strict_ && !door.owed)) {
        const int doors_left = Count(doors) - i - owed;
        Elaborate(door.room, (left + doors_left - 1) / std::max(doors_left, 1) - 1);
      }
    }
  }

  bool finished() const { return waiting_.empty(); }

 private:
  void FindSideLocked(const std::vector<Door>& doors) {
    side_locked_.resize(draft_.rooms().size());
    for (const Door& door : doors) side_locked_[door.room] = draft_.DepthOf(door.room) > 0 ? 1 : 0;
    for (const RoomId id : IdRange<RoomId>{draft_.steps() + 1, draft_.rooms().count()}) {
      side_locked_[id] |= side_locked_[draft_.rooms()[id].parent];
    }
  }

  // Spends `extra` keys on making one door more of a puzzle: a lock on the way to its key, or
  // another key for the door itself.
  void Elaborate(RoomId door, int extra) {
    for (int needed = 1; extra > 0; --extra) {
      const bool may_add = may_add_keyholes_ && needed < spec_.keys_per_door;
      const bool nest_first = !may_add || random_.Chance(spec_.nest_chance);
      if (nest_first && Nest()) continue;
      if (may_add && PlaceKey(door, strict_)) {
        ++needed;
      } else if (nest_first || !Nest()) {
        return;
      }
    }
  }

  // Locks the newest key in.
  bool Nest() {
    if (!may_nest_ || !may_lock_branches_) return false;
    for (RoomId room = draft_.keys().back().room; !draft_.facts().OnPath(room);
         room = draft_.rooms()[room].parent) {
      if (LockWithKey(room, strict_)) return true;
    }
    return false;
  }

  bool LockWithKey(RoomId door, bool strict) {
    return draft_.Try([&] { return Lock(door) && PlaceKey(door, strict); });
  }

  bool Lock(RoomId door) {
    if (!draft_.CanLock(door) || !draft_.Try([&] { return draft_.Lock(door); })) return false;
    draft_.KeepKeysOut(door);
    return true;
  }

  // Whether the tree's way to `room` leads through `passed`.
  bool IsReachedPast(RoomId passed, RoomId room) const {
    if (draft_.facts().OnPath(passed)) return draft_.AnchorOf(room) >= passed.index();
    while (room > passed) room = draft_.rooms()[room].parent;
    return room == passed;
  }

  void FindKeyRooms(RoomId door, bool strict) {
    key_rooms_.clear();
    const RoomId before = draft_.rooms()[door].parent;
    const bool owing = draft_.ledger().debt(Payer::kLocks) > 0;
    const auto consider = [&](RoomId id, int links) {
      const DraftRoom& room = draft_.rooms()[id];
      if (room.behind_lock != 0 || room.hidden != 0 || !HasFloorForKey(id, draft_)) return true;
      if (!may_nest_ && side_locked_[id] != 0) return true;
      const bool side_trip = draft_.DepthOf(id) > 0 && room.keys == 0;
      if (side_trip || !strict || owing) {
        const int merit = MeritAsKeyRoom(id, random_, draft_) + kMeritPerLinkFromDoor * links +
                          (IsReachedPast(before, id) ? kMeritOfLockSeenFirst : 0);
        key_rooms_.push_back({merit, id});
      }
      return true;
    };
    consider(before, 0);
    draft_.reader().WalkFrom(before, spec_.max_backtrack, consider);
  }

  bool PlaceKey(RoomId door, bool strict) {
    FindKeyRooms(door, strict);
    const auto fit_doors = [&] {
      for (const RoomId locked : waiting_) draft_.RequireNewestKey(locked);
      draft_.RequireNewestKey(door);
    };
    if (!AddKeyToBest(key_rooms_, NextKind(), draft_, fit_doors)) return false;
    waiting_.clear();
    return true;
  }

  EntityKindId NextKind() const {
    const int made = draft_.keys().count() - first_key_;
    return made < Count(kinds_) ? kinds_[made] : EntityKindId();
  }

  const LockSpec& spec_;
  bool strict_;
  bool may_nest_;
  bool may_lock_branches_;
  bool may_add_keyholes_;
  Random& random_;
  Draft& draft_;
  std::vector<EntityKindId> kinds_;
  int first_key_;                // Those before it were drawn by flows.
  std::vector<RoomId> waiting_;  // Locked doors that will share the next key.
  std::vector<KeyRoom> key_rooms_;
  IdVector<RoomId, uint8_t> side_locked_;  // Behind a door off the path. Empty where keys may nest.
};

}  // namespace

absl::Status PlaceLocks(Random random, Draft& draft) {
  const LockSpec& spec = draft.recipe().locks;
  const Bounds allowed = spec.count.value_or(Bounds{0, kMaxKeys});
  // A whole flow has the locks that it draws, unless a count asks for more.
  const int scale = draft.recipe().path.flows.empty() ? draft.rooms().count() : 0;
  const int usual = (scale + random.Below(spec.rooms_per_key)) / spec.rooms_per_key;
  const int spliced = draft.own_keys();
  const int rolled = spec.count ? random.Within(*spec.count) : usual;
  for (int round = 0;; ++round) {
    DeclaredKeys declared(round < kRoundToOverrule || !draft.last_resort(), random, draft);
    const int most =
        std::min(allowed.max, kMaxKeys - declared.MostPickups() - (draft.keys().count() - spliced));
    // Where the recipe sets no count, its own keys give way to those that it declares.
    const bool gives_way = !spec.count && !draft.recipe().keys.empty() && round >= kRoundForAnyDoor;
    const int keys = std::min(
        most, std::max(spliced, gives_way ? 0 : rolled) + (draft.ledger().debt() > 0 ? round : 0));
    // Keys beyond one a door go to nested locks and second keyholes.
    const int wished = std::max(spec.nest_chance, spec.keys_per_door > 1 ? kSecondKeyholeShare : 0);
    const int elaborate = wished * kThirdsElaborated / 3;
    const int doors =
        ((keys - spliced) * (100 - elaborate + kDoorsGainedPerRound * round) + 99) / 100;
    const Draft::Mark mark = draft.Here();
    const bool overrule = draft.last_resort() && round >= kRoundToOverrule;
    const DoorChoice choice = overrule                    ? DoorChoice::kAnyPlace
                              : round >= kRoundForAnyDoor ? DoorChoice::kAnyRoom
                                                          : DoorChoice::kWorthLocking;
    LockPlacer placer(round < (spec.count ? kStrictRoundsForCount : 1), overrule, random, draft);
    const bool reserved = declared.Reserve();
    if (reserved) placer.Build(ChooseDoors(doors, choice, random, draft), keys, most);
    const int missing = allowed.min - draft.own_keys();
    if (reserved && placer.finished() && missing <= 0 && declared.Place() &&
        draft.ledger().debt() == 0) {
      draft.EndLocks();
      return absl::OkStatus();
    }
    absl::Status failure = absl::OkStatus();
    if (round + 1 == kRounds || draft.budget().spent()) {
      std::string reason = "the locks could not meet the rules";
      if (missing > 0) reason = absl::StrCat(missing, " of locks.count found no place");
      if (!declared.failure().empty()) reason = declared.failure();
      failure = draft.Fail(reason, Payer::kLocks);
    }
    draft.Undo(mark);
    if (!failure.ok()) return failure;
  }
}

}  // namespace undercroft
