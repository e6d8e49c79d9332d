#include "core/plan/declared_keys.h"

#include <algorithm>
#include <tuple>

#include "core/plan/key_doors.h"

namespace undercroft {
namespace {

bool Requires(RoomId door, KeyId key, const Draft& draft) {
  return std::ranges::any_of(draft.locks(), [&](const DraftLock& lock) {
    return lock.key == key && lock.link == draft.rooms()[door].parent_link;
  });
}

}  // namespace

DeclaredKeys::DeclaredKeys(bool strict, Random& random, Draft& draft)
    : strict_(strict), random_(random), draft_(draft) {
  for (const KeySpec& spec : draft.recipe().keys) {
    WantedKey& key = wanted_.emplace_back(WantedKey{&spec});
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
  std::ranges::stable_sort(wanted_, {}, [](const WantedKey& key) {
    return std::tuple(key.spec->kind == KeyKind::kSpent, !key.spec->locks, !key.spec->found_in);
  });
}

int DeclaredKeys::MostPickups() const {
  int pickups = 0;
  for (const WantedKey& key : wanted_) pickups += key.spec->kind == KeyKind::kSpent ? key.doors : 1;
  return pickups;
}

bool DeclaredKeys::Reserve() {
  for (WantedKey& key : wanted_) {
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
    std::ranges::stable_partition(doors, [&](RoomId door) { return !IsLockedDoor(door, draft_); });
    for (const RoomId door : doors) {
      if (Count(key.reserved) == key.doors) break;
      if (IsLockedDoor(door, draft_) ||
          (draft_.CanLock(door) && draft_.Try([&] { return draft_.Lock(door); }))) {
        key.reserved.push_back(door);
        // Another key in there could be one that this key lies behind.
        if (!draft_.facts().OnPath(door)) draft_.KeepKeysOut(door);
      }
    }
    if (Count(key.reserved) < key.least) {
      failure_ = key.TooFewDoors(Count(key.reserved));
      return false;
    }
  }
  return true;
}

bool DeclaredKeys::Place() {
  if (wanted_.empty()) return true;
  failure_ = std::string(PlaceKeys(wanted_, strict_, random_, draft_).message());
  return failure_.empty();
}

}  // namespace undercroft
