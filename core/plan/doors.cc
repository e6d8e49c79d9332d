#include "core/plan/doors.h"

#include <algorithm>

namespace undercroft {
namespace {

// An earlier lock would leave too few rooms before it to hide its key in.
constexpr int kFirstLockedStep = 3;
// Percent of the path's locks that go before a boss or the like, where one is in their stretch. If
// all did, every dungeon would play the same.
constexpr int kLockedFightChance = 50;

class DoorChooser {
 public:
  DoorChooser(Random& random, Draft& draft)
      : random_(random), draft_(draft), chosen_(draft.rooms().size()) {}

  int count() const { return Count(doors_); }

  void AddOwed() {
    const RuleLedger& ledger = draft_.ledger();
    // Lock for real, so that one door can pay two rooms' debts and no maximum is passed.
    draft_.Try([&] {
      for (size_t i = 0; i < ledger.debtors().size(); ++i) {
        const Subject subject = ledger.debtors()[i];
        if (!draft_.budget().meter().Spend(draft_.steps())) break;
        if (ledger.DebtOf(subject) == 0) continue;
        if (!subject.room.valid()) {
          AddDoorsPastGroup(subject);
        } else if (Limits(draft_.recipe().rules[subject.rule], Amount::kExits)) {
          LockExitsOf(subject);
        } else {
          AddDoorPast(subject.room);
        }
      }
      return false;
    });
  }

  // One in each of `count` equal stretches, so that they pace the whole path.
  void AddOnPath(int count, bool anywhere) {
    const int first = anywhere ? 1 : std::min(kFirstLockedStep, draft_.steps() - 1);
    const int span = draft_.steps() - first + (anywhere ? 1 : 0);
    count = std::min(count, span);
    for (int i = 0; i < count; ++i) {
      const int low = first + span * i / count;
      const int length = first + span * (i + 1) / count - low;
      const int start = random_.Below(length);
      const bool before_fight = random_.Chance(kLockedFightChance);
      RoomId best;
      for (int offset = 0; offset < length; ++offset) {
        const RoomId room(low + (start + offset) % length);
        if (Free(room) && (!best.valid() || (before_fight && draft_.BarsTheWay(room)))) best = room;
      }
      if (best.valid()) Add(best, false);
    }
  }

  void AddOnBranches(int count, const Selector& selector) {
    if (count <= 0) return;
    std::vector<RoomId> rooms;
    for (const RoomId room : IdRange<RoomId>{draft_.steps() + 1, draft_.rooms().count()}) {
      if (draft_.Selects(selector, room) && Free(room)) {
        rooms.push_back(room);
      }
    }
    random_.Shuffle(rooms);
    for (int i = 0; i < std::min(count, Count(rooms)); ++i) Add(rooms[i], false);
  }

  std::vector<Door> Sorted() {
    // A branch is met before the path goes on from its anchor, and its rooms in the order of age.
    const auto met = [&](const Door& door) {
      return std::pair(draft_.AnchorOf(door.room), door.room);
    };
    std::ranges::sort(doors_, [&](const Door& a, const Door& b) { return met(b) < met(a); });
    return std::move(doors_);
  }

 private:
  bool Free(RoomId room) const { return chosen_[room] == 0 && draft_.CanLock(room); }

  void Add(RoomId room, bool owed) {
    chosen_[room] = 1;
    doors_.push_back({room, owed});
  }

  // The way in first: that is what a locked room means.
  void LockExitsOf(const Subject& subject) {
    absl::InlinedVector<RoomId, 8> behind = {subject.room};
    draft_.facts().ForEachExit(subject.room, [&](LinkId link, RoomId other) {
      if (draft_.rooms()[other].parent_link == link) behind.push_back(other);
    });
    for (const RoomId room : behind) {
      if (draft_.ledger().DebtOf(subject) == 0 || !Free(room)) continue;
      if (draft_.Try([&] { return draft_.Lock(room); })) Add(room, true);
    }
  }

  // A room that must hold a key needs a lock not far beyond it.
  void AddDoorPast(RoomId room) {
    for (int step = draft_.AnchorOf(room) + 1; step <= draft_.steps(); ++step) {
      if (!Free(RoomId(step))) continue;
      Add(RoomId(step), true);
      return;
    }
  }

  void AddDoorsPastGroup(const Subject& subject) {
    std::vector<RoomId> rooms;
    for (const RoomId id : draft_.rooms().ids()) {
      const bool selected = (draft_.facts().rooms[id].selected & RuleBit(subject.rule)) != 0;
      const Rule& rule = draft_.recipe().rules[subject.rule];
      if (selected && draft_.rooms()[id].hidden == 0 &&
          GroupOf(rule, draft_.facts(), id) == subject.group) {
        rooms.push_back(id);
      }
    }
    random_.Shuffle(rooms);
    for (int i = 0; i < draft_.ledger().DebtOf(subject) && !rooms.empty(); ++i) {
      AddDoorPast(rooms[i % rooms.size()]);
    }
  }

  Random& random_;
  Draft& draft_;
  IdVector<RoomId, int> chosen_;
  std::vector<Door> doors_;
};

}  // namespace

std::vector<Door> ChooseDoors(int count, DoorChoice choice, Random& random, Draft& draft) {
  const LockSpec& spec = draft.recipe().locks;
  DoorChooser chooser(random, draft);
  if (draft.ledger().debt(Payer::kLocks) > 0) chooser.AddOwed();
  const int on_path = (count * spec.path_share + random.Below(100)) / 100;
  const auto left = [&] { return count - chooser.count(); };
  const bool path = spec.path_share > 0;
  const bool branches = spec.path_share < 100;
  chooser.AddOnBranches(left() - on_path, spec.rooms);
  if (path) chooser.AddOnPath(left(), false);
  if (choice >= DoorChoice::kAnyRoom) {
    if (branches) chooser.AddOnBranches(left(), spec.rooms);
    if (branches) chooser.AddOnBranches(left(), Selector());
    if (path) chooser.AddOnPath(left(), true);
  }
  if (choice == DoorChoice::kAnyPlace) {
    chooser.AddOnBranches(left(), Selector());
    chooser.AddOnPath(left(), true);
  }
  return chooser.Sorted();
}

}  // namespace undercroft
