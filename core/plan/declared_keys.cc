#include "core/plan/declared_keys.h"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/plan/key_rooms.h"
#include "core/plan/prerequisites.h"
#include "core/plan/solution.h"

namespace undercroft {
namespace {

// Doors that one key may try in vain. Each try walks the whole dungeon.
constexpr int kMostMisses = 200;

// A door's merit. The sort that is wished for comes first: on the path, or off it.
constexpr int kMeritOfWishedSort = 4000;
constexpr int kMeritOfPayingDebt = 100'000;
constexpr int kMeritOfWorthLocking = 600;  // A room of locks.rooms, or one that bars the way.
constexpr int kPenaltyBesideLock = 800;    // Two locks in a row pace nothing.
constexpr int kPenaltyOfSecret = 3000;     // For a door or a key that many players never see.
constexpr int kPenaltyPerPercentAstray = 15;
constexpr int kDoorJitter = 500;
// A key's room loses this for each percent of the path between it and its chief door.
constexpr int kPenaltyPerPercentFromDoor = 35;
// Percent of the path. Earlier, there would be no room before a door to hide its key in.
constexpr int kEarliestDoor = 30;
// Percent of the doors added to a drawn switch that it shuts.
constexpr int kShutChance = 50;

bool IsLocked(RoomId door, const Draft& draft) {
  const LinkId link = draft.rooms()[door].parent_link;
  return link.valid() && draft.facts().links[link].Is(kLockedTrait);
}

// Whether one of the two doors is on the way to the other.
bool InLine(RoomId a, RoomId b, const Draft& draft) {
  RoomId younger = std::max(a, b);
  while (younger > std::min(a, b)) younger = draft.rooms()[younger].parent;
  return younger == std::min(a, b);
}

bool Requires(RoomId door, KeyId key, const Draft& draft) {
  return std::ranges::any_of(draft.locks(), [&](const DraftLock& lock) {
    return lock.key == key && lock.link == draft.rooms()[door].parent_link;
  });
}

std::string TooFewDoors(const KeySpec& spec, int found, int least, bool drawn) {
  return absl::StrCat("keys.", spec.name, ": only ", found, " of its ", least,
                      drawn ? " undrawn" : "", " doors found a place",
                      spec.locks ? " before a room of its `locks`" : "",
                      spec.found_in ? ", with the key in a room of its `found_in`" : "");
}

}  // namespace

class DeclaredKeys::Placer {
 public:
  explicit Placer(DeclaredKeys& keys)
      : keys_(keys),
        random_(keys.random_),
        draft_(keys.draft_),
        order_(draft_),
        spared_(draft_.rooms().size()) {
    for (const RoomId room : IdRange<RoomId>{1, draft_.rooms().count()}) {
      if (draft_.facts().links[draft_.rooms()[room].parent_link].Is(kSecretTrait)) {
        secrets_.push_back(room);
      }
    }
    costly_ = secrets_;
  }

  bool Place(const Wanted& wanted) {
    if (wanted.doors == 0) return true;
    spec_ = wanted.spec;
    misses_ = 0;
    homes_.clear();
    if (wanted.held.valid() && spec_->kind != KeyKind::kSpent) return AddDoorsTo(wanted);
    for (const RoomId room : draft_.rooms().ids()) {
      if (!spec_->found_in || draft_.Selects(*spec_->found_in, room)) homes_.push_back(room);
    }
    if (homes_.empty()) return Fail(": no room matches its `found_in`");
    return spec_->kind == KeyKind::kSpent ? PlaceSpent(wanted) : PlaceLasting(wanted);
  }

 private:
  struct Door {
    RoomId room;
    bool shuts = false;
  };

  bool Fail(absl::string_view why) {
    keys_.failure_ = absl::StrCat("keys.", spec_->name, why);
    return false;
  }
  bool Enough(int doors, const Wanted& wanted) {
    if (doors >= wanted.least) return true;
    keys_.failure_ = TooFewDoors(*spec_, doors, wanted.least, wanted.held.valid());
    return false;
  }

  int ProgressOf(RoomId room) const { return 100 * draft_.AnchorOf(room) / draft_.steps(); }

  // A kept key or a lever. Its first door is on the path, and the others are passed before that.
  bool PlaceLasting(const Wanted& wanted) {
    const RoomFlags to_exit = order_.Before(RoomId(draft_.steps()));
    const RoomFlags secret = order_.After(secrets_);
    std::vector<Door> doors;
    // Keeps only the homes that the door does not cut off, if there are any.
    const auto admit = [&](RoomId door, bool shuts) {
      const RoomFlags after = order_.After({door});
      std::vector<RoomId> left = homes_;
      std::erase_if(left, [&](RoomId home) {
        return after[home] != 0 || (to_exit[door] != 0 && secret[home] != 0) ||
               !HasFloorForKey(home, draft_);
      });
      if (left.empty() || (!spec_->locks && !draft_.Lock(door))) return false;
      homes_ = std::move(left);
      doors.push_back({door, shuts});
      return true;
    };
    const auto fits = [&](RoomId door, bool shuts) {
      return std::ranges::none_of(doors, [&](const Door& other) {
        return other.shuts != shuts && InLine(door, other.room, draft_);
      });
    };
    // The first door opens, and then they take turns, where the ways to them allow.
    const auto add = [&](RoomId door, bool either_way) {
      const bool shuts = spec_->kind == KeyKind::kSwitch && doors.size() % 2 == 1;
      if (fits(door, shuts)) return admit(door, shuts);
      return either_way && fits(door, !shuts) && admit(door, !shuts);
    };

    for (const RoomId door : wanted.reserved) {
      if (!add(door, /*either_way=*/true)) return Fail(": it would lie behind its own door");
    }
    const int chief = random_.Between(kEarliestDoor, 100);
    while (!spec_->locks && Count(doors) < wanted.doors) {
      const int aim = doors.empty() ? chief : random_.Between(0, ProgressOf(doors[0].room));
      const bool added =
          TryDoors(doors.empty(), aim, [&](RoomId door) { return add(door, false); }) ||
          (spec_->kind == KeyKind::kSwitch &&
           TryDoors(doors.empty(), aim, [&](RoomId door) { return add(door, true); }));
      if (!added) break;
    }
    if (!Enough(Count(doors), wanted)) return false;
    if (keys_.strict_ && spec_->kind == KeyKind::kSwitch && doors.size() > 1 &&
        std::ranges::none_of(doors, &Door::shuts)) {
      return Fail(": it found no door to shut");
    }
    if (!AddKey(homes_, doors, secret)) return Fail(": the rules leave it no room to lie in");
    for (const auto& [door, shuts] : doors) order_.Add(door, draft_.keys().back().room, shuts);
    return true;
  }

  // More doors for a kept key or a lever that a flow has placed.
  bool AddDoorsTo(const Wanted& wanted) {
    const RoomId home = draft_.keys()[wanted.held].room;
    homes_ = {home};
    const auto require = [&](RoomId door) {
      const bool shuts = spec_->kind == KeyKind::kSwitch && random_.Chance(kShutChance);
      draft_.Require(draft_.rooms()[door].parent_link, wanted.held, shuts);
      if (!IsSolvable(draft_)) return false;
      order_.Add(door, home, shuts);
      return true;
    };
    if (!std::ranges::all_of(wanted.reserved, require))
      return Fail(": it lies behind its own door");
    int doors = Count(wanted.reserved);
    for (; !spec_->locks && doors < wanted.doors; ++doors) {
      const auto add = [&](RoomId door) { return draft_.Lock(door) && require(door); };
      if (!TryDoors(/*on_path=*/false, random_.Between(0, 100), add)) break;
    }
    return Enough(doors, wanted);
  }

  // Half of the doors are on the path, and they are spread along it.
  bool PlaceSpent(const Wanted& wanted) {
    for (const RoomId door : wanted.reserved) {
      if (!AddCopyFor(door)) return Fail(": a copy found no room that is open before its door");
    }
    int doors = Count(wanted.reserved);
    for (; !spec_->locks && doors < wanted.doors; ++doors) {
      const int aim =
          kEarliestDoor / 2 + (100 - kEarliestDoor / 2) * (doors + 1) / (wanted.doors + 1);
      const bool on_path = (wanted.doors - doors) % 2 == 1;
      const auto add = [&](RoomId door) { return draft_.Lock(door) && AddCopyFor(door); };
      if (!TryDoors(on_path, aim, add)) break;
    }
    return Enough(doors, wanted);
  }

  bool AddCopyFor(RoomId door) {
    if (spared_[door] != 0) return false;
    const RoomFlags passed = order_.SurelyBefore(draft_.rooms()[door].parent);
    std::vector<RoomId> barriers = {door};
    for (const RoomId room : costly_) {
      if (passed[room] == 0) barriers.push_back(room);
    }
    // Doors that other spent keys have reserved will cost something too.
    for (const Wanted& other : keys_.wanted_) {
      for (const RoomId room : other.reserved) {
        if (other.spec->kind == KeyKind::kSpent && passed[room] == 0) barriers.push_back(room);
      }
    }
    const RoomFlags cut_off = order_.After(barriers);
    std::vector<RoomId> homes = homes_;
    std::erase_if(homes, [&](RoomId home) { return cut_off[home] != 0; });
    if (!AddKey(homes, {{door}}, cut_off)) return false;
    costly_.push_back(door);
    const RoomFlags on_the_way = order_.Before(draft_.keys().back().room);
    for (const RoomId room : draft_.rooms().ids()) {
      if (on_the_way[room] != 0 && passed[room] == 0) spared_[room] = 1;
    }
    return true;
  }

  // The first of the doors is the one that it should lie near.
  bool AddKey(const std::vector<RoomId>& homes, const std::vector<Door>& doors,
              const RoomFlags& shunned) {
    std::vector<KeyRoom> rooms;
    for (const RoomId home : homes) {
      if (!HasFloorForKey(home, draft_)) continue;
      const int penalty =
          kPenaltyPerPercentFromDoor * std::abs(ProgressOf(home) - ProgressOf(doors[0].room)) +
          (shunned[home] != 0 ? kPenaltyOfSecret : 0);
      rooms.push_back({MeritAsKeyRoom(home, random_, draft_) - penalty, home});
    }
    return AddKeyToBest(rooms, spec_->entity, draft_, [&] {
      for (const auto& [door, shuts] : doors) draft_.RequireNewestKey(door, shuts);
    });
  }

  int MeritAsDoor(RoomId door, bool on_path, int aim) {
    const DraftRoom& room = draft_.rooms()[door];
    const bool worth =
        draft_.BarsTheWay(door) ||
        (draft_.DepthOf(door) > 0 && draft_.Selects(draft_.recipe().locks.rooms, door));
    // The exit's own door would be the last thing in the level, after its climax.
    const bool wished = draft_.facts().OnPath(door) == on_path && door.index() != draft_.steps();
    int merit = (wished ? kMeritOfWishedSort : 0) + (worth ? kMeritOfWorthLocking : 0) -
                (IsLocked(room.parent, draft_) ? kPenaltyBesideLock : 0) -
                (room.hidden != 0 ? kPenaltyOfSecret : 0) -
                kPenaltyPerPercentAstray * std::abs(ProgressOf(door) - aim) +
                random_.Below(kDoorJitter);
    if (const int debt = draft_.ledger().debt(Payer::kLocks); debt > 0) {
      draft_.Try([&] {
        if (draft_.Lock(door) && draft_.ledger().debt(Payer::kLocks) < debt) {
          merit += kMeritOfPayingDebt;
        }
        return false;
      });
    }
    return merit;
  }

  // Calls `add(RoomId)` with each free door, the best first, until it returns true. `aim` is the
  // percent of the path near which the door should be.
  template <typename Add>
  bool TryDoors(bool on_path, int aim, Add add) {
    int first_home = draft_.steps();
    for (const RoomId home : homes_) first_home = std::min(first_home, draft_.AnchorOf(home));
    std::vector<std::pair<int, RoomId>> doors;
    // A door of the path before every home would cut them all off.
    for (const RoomId door : IdRange<RoomId>{first_home + 1, draft_.rooms().count()}) {
      if (draft_.CanLock(door)) doors.emplace_back(MeritAsDoor(door, on_path, aim), door);
    }
    draft_.budget().meter().Spend(draft_.rooms().count());
    std::ranges::sort(doors, std::greater());
    for (const std::pair<int, RoomId>& door : doors) {
      if (misses_ >= kMostMisses || draft_.budget().spent()) break;
      if (draft_.Try([&] { return add(door.second); })) return true;
      ++misses_;
    }
    return false;
  }

  DeclaredKeys& keys_;
  Random& random_;
  Draft& draft_;
  Prerequisites order_;
  std::vector<RoomId> secrets_;  // The rooms whose way in is secret.
  std::vector<RoomId> costly_;   // Those, and the doors of spent keys.
  RoomFlags spared_;             // On the way to a copy that must stay free to fetch.
  // Of the key in hand.
  const KeySpec* spec_ = nullptr;
  std::vector<RoomId> homes_;  // Where it may lie.
  int misses_ = 0;
};

DeclaredKeys::DeclaredKeys(bool strict, Random& random, Draft& draft)
    : strict_(strict), random_(random), draft_(draft) {
  for (const KeySpec& spec : draft.recipe().keys) {
    Wanted& key = wanted_.emplace_back(Wanted{&spec});
    int drawn = 0;
    for (const DraftLock& lock : draft.locks()) {
      if (draft.keys()[lock.key].kind != spec.entity) continue;
      key.held = lock.key;
      ++drawn;
    }
    const Bounds doors = spec.doors.value_or(Bounds{1, 1});
    key.least = std::max(doors.min - drawn, 0);
    key.doors = spec.doors ? random.Between(key.least, std::max(doors.max - drawn, 0)) : key.least;
  }
  // Spent keys go last, since a later lock could put a price on a copy. Otherwise those with the
  // least choice go first.
  std::ranges::stable_sort(wanted_, {}, [](const Wanted& key) {
    return std::tuple(key.spec->kind == KeyKind::kSpent, !key.spec->locks, !key.spec->found_in);
  });
}

int DeclaredKeys::MostPickups() const {
  int pickups = 0;
  for (const Wanted& key : wanted_) pickups += key.spec->kind == KeyKind::kSpent ? key.doors : 1;
  return pickups;
}

bool DeclaredKeys::Reserve() {
  for (Wanted& key : wanted_) {
    if (!key.spec->locks) continue;
    std::vector<RoomId> doors;
    for (const RoomId door : IdRange<RoomId>{1, draft_.rooms().count()}) {
      if (draft_.Selects(*key.spec->locks, door) &&
          !(key.held.valid() && Requires(door, key.held, draft_)))
        doors.push_back(door);
    }
    draft_.budget().meter().Spend(draft_.rooms().count());
    random_.Shuffle(doors);
    // Keys share a door only where they must.
    std::ranges::stable_partition(doors, [&](RoomId door) { return !IsLocked(door, draft_); });
    for (const RoomId door : doors) {
      if (Count(key.reserved) == key.doors) break;
      if (IsLocked(door, draft_) ||
          (draft_.CanLock(door) && draft_.Try([&] { return draft_.Lock(door); }))) {
        key.reserved.push_back(door);
        // Another key in there could be one that this key lies behind.
        if (!draft_.facts().OnPath(door)) draft_.KeepKeysOut(door);
      }
    }
    if (Count(key.reserved) < key.least) {
      failure_ = TooFewDoors(*key.spec, Count(key.reserved), key.least, key.held.valid());
      return false;
    }
  }
  return true;
}

bool DeclaredKeys::Place() {
  if (wanted_.empty()) return true;
  Placer placer(*this);
  return std::ranges::all_of(wanted_, [&](const Wanted& key) { return placer.Place(key); });
}

}  // namespace undercroft
