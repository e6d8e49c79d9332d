#include "core/plan/key_rooms.h"

#include <algorithm>

#include "core/plan/solution.h"

namespace undercroft {
namespace {

// Tiles that a room with several keys keeps for whatever else it must hold.
constexpr int kFloorBesideKeys = 2;

constexpr int kMeritPerDepth = 300;
constexpr int kDeepEnough = 3;  // A longer side trip is only a longer walk back.
constexpr int kMeritOfDeadEnd = 250;
constexpr int kPenaltyPerKeyThere = 2000;
constexpr int kPenaltyOfEntry = 1500;     // A key that the player starts on is no puzzle.
constexpr int kPenaltyOfSafeRoom = 1000;  // Nothing can guard it there.
constexpr int kMeritJitter = 500;
constexpr int kMeritOfPayingDebt = 100'000;  // Outweighs all the others.

void FavourPayers(std::vector<KeyRoom>& rooms, EntityKindId kind, Draft& draft) {
  const int debt = draft.ledger().debt();
  for (KeyRoom& option : rooms) {
    draft.Try([&] {
      if (draft.AddKey(option.room, kind) && draft.ledger().debt() < debt) {
        option.merit += kMeritOfPayingDebt;
      }
      return false;
    });
  }
}

}  // namespace

std::vector<EntityKindId> UnusedKeyKinds(const Draft& draft) {
  std::vector<EntityKindId> kinds = draft.recipe().locks.keys;
  std::erase_if(kinds, [&](EntityKindId kind) {
    return std::ranges::count(draft.keys(), kind, &DraftKey::kind) > 0;
  });
  return kinds;
}

bool HasFloorForKey(RoomId room, const Draft& draft) {
  const int keys = draft.rooms()[room].keys;
  return keys < draft.facts().rooms[room].capacity - (keys > 0 ? kFloorBesideKeys : 0);
}

int MeritAsKeyRoom(RoomId room, Random& random, const Draft& draft) {
  const bool dead_end = draft.facts().rooms[room].exits == 1;
  const bool safe = (draft.facts().rooms[room].labels & draft.recipe().population.safe).any();
  return kMeritPerDepth * std::min(draft.DepthOf(room), kDeepEnough) +
         (dead_end ? kMeritOfDeadEnd : 0) - kPenaltyPerKeyThere * draft.rooms()[room].keys -
         (room.index() == 0 ? kPenaltyOfEntry : 0) - (safe ? kPenaltyOfSafeRoom : 0) +
         random.Below(kMeritJitter);
}

bool AddKeyToBest(std::vector<KeyRoom>& rooms, EntityKindId kind, Draft& draft,
                  absl::FunctionRef<void()> fit_doors) {
  if (draft.ledger().debt(Payer::kLocks) > 0) FavourPayers(rooms, kind, draft);
  while (!rooms.empty() && draft.budget().meter().Spend(Count(rooms))) {
    const auto best = std::ranges::max_element(rooms, {}, &KeyRoom::merit);
    const RoomId room = best->room;
    *best = rooms.back();
    rooms.pop_back();
    const bool added = draft.Try([&] {
      if (!draft.AddKey(room, kind)) return false;
      fit_doors();
      return IsSolvable(draft);
    });
    if (added) return true;
  }
  return false;
}

}  // namespace undercroft
