#include "core/plan/key_placer.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/plan/key_doors.h"
#include "core/plan/key_rooms.h"
#include "core/plan/prerequisites.h"
#include "core/plan/solution.h"

namespace undercroft {
namespace {

// Doors that one key may try in vain. Each try walks the whole dungeon.
constexpr int kMostMisses = 200;

// A key's room loses this for each percent of the path between it and its chief door.
constexpr int kPenaltyPerPercentFromDoor = 35;
// And this where many players never see it.
constexpr int kPenaltyOfSecret = 3000;
// Percent of the path. Earlier, there would be no room before a door to hide its key in.
constexpr int kEarliestDoor = 30;
// Percent of the doors added to a drawn switch that it shuts.
constexpr int kShutChance = 50;

// Whether one of the two doors is on the way to the other.
bool InLine(RoomId a, RoomId b, const Draft& draft) {
  RoomId younger = std::max(a, b);
  while (younger > std::min(a, b)) younger = draft.rooms()[younger].parent;
  return younger == std::min(a, b);
}

class KeyPlacer {
 public:
  KeyPlacer(absl::Span<const WantedKey> keys, bool strict, Random& random, Draft& draft)
      : keys_(keys),
        strict_(strict),
        random_(random),
        draft_(draft),
        order_(draft_),
        spared_(draft_.rooms().size()) {
    for (const RoomId room : IdRange<RoomId>{1, draft_.rooms().count()}) {
      if (draft_.facts().links[draft_.rooms()[room].parent_link].Is(kSecretTrait)) {
        secrets_.push_back(room);
      }
    }
    costly_ = secrets_;
  }

  bool Place(const WantedKey& wanted) {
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

  // Why Place returned false.
  const std::string& failure() const { return failure_; }

 private:
  struct Door {
    RoomId room;
    bool shuts = false;
  };

  bool Fail(absl::string_view why) {
    failure_ = absl::StrCat("keys.", spec_->name, why);
    return false;
  }
  bool Enough(int doors, const WantedKey& wanted) {
    if (doors >= wanted.least) return true;
    failure_ = wanted.TooFewDoors(doors);
    return false;
  }

  int ProgressOf(RoomId room) const { return PercentAlongPath(room, draft_); }

  // A kept key or a lever. Its first door is on the path, and the others are passed before that.
  bool PlaceLasting(const WantedKey& wanted) {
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
    if (strict_ && spec_->kind == KeyKind::kSwitch && doors.size() > 1 &&
        std::ranges::none_of(doors, &Door::shuts)) {
      return Fail(": it found no door to shut");
    }
    if (!AddKey(homes_, doors, secret)) return Fail(": the rules leave it no room to lie in");
    for (const auto& [door, shuts] : doors) order_.Add(door, draft_.keys().back().room, shuts);
    return true;
  }

  // More doors for a kept key or a lever that a flow has placed.
  bool AddDoorsTo(const WantedKey& wanted) {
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
  bool PlaceSpent(const WantedKey& wanted) {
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
    for (const WantedKey& other : keys_) {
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

  // Calls `add(RoomId)` with each free door, the best first, until it returns true.
  template <typename Add>
  bool TryDoors(bool on_path, int aim, Add add) {
    int first_home = draft_.steps();
    for (const RoomId home : homes_) first_home = std::min(first_home, draft_.AnchorOf(home));
    // A door of the path before every home would cut them all off.
    for (const RoomId door : RankDoors(RoomId(first_home + 1), on_path, aim, random_, draft_)) {
      if (misses_ >= kMostMisses || draft_.budget().spent()) break;
      if (draft_.Try([&] { return add(door); })) return true;
      ++misses_;
    }
    return false;
  }

  absl::Span<const WantedKey> keys_;
  bool strict_;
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
  std::string failure_;
};

}  // namespace

std::string WantedKey::TooFewDoors(int found) const {
  return absl::StrCat("keys.", spec->name, ": only ", found, " of its ", least,
                      held.valid() ? " undrawn" : "", " doors found a place",
                      spec->locks ? " before a room of its `locks`" : "",
                      spec->found_in ? ", with the key in a room of its `found_in`" : "");
}

absl::Status PlaceKeys(absl::Span<const WantedKey> keys, bool strict, Random& random,
                       Draft& draft) {
  KeyPlacer placer(keys, strict, random, draft);
  for (const WantedKey& key : keys) {
    if (!placer.Place(key)) return absl::AbortedError(placer.failure());
  }
  return absl::OkStatus();
}

}  // namespace undercroft
