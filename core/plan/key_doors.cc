#include "core/plan/key_doors.h"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <utility>

namespace undercroft {
namespace {

// A door's merit. The sort that is wished for comes first: on the path, or off it.
constexpr int kMeritOfWishedSort = 4000;
constexpr int kMeritOfPayingDebt = 100'000;
constexpr int kMeritOfWorthLocking = 600;  // A room of locks.rooms, or one that bars the way.
constexpr int kPenaltyBesideLock = 800;    // Two locks in a row pace nothing.
constexpr int kPenaltyOfSecret = 3000;     // Many players never see it.
constexpr int kPenaltyPerPercentAstray = 15;
constexpr int kDoorJitter = 500;

int MeritAsDoor(RoomId door, bool on_path, int aim, Random& random, Draft& draft) {
  const DraftRoom& room = draft.rooms()[door];
  const bool worth = draft.BarsTheWay(door) ||
                     (draft.DepthOf(door) > 0 && draft.Selects(draft.recipe().locks.rooms, door));
  // The exit's own door would be the last thing in the level, after its climax.
  const bool wished = draft.facts().OnPath(door) == on_path && door.index() != draft.steps();
  int merit = (wished ? kMeritOfWishedSort : 0) + (worth ? kMeritOfWorthLocking : 0) -
              (IsLockedDoor(room.parent, draft) ? kPenaltyBesideLock : 0) -
              (room.hidden != 0 ? kPenaltyOfSecret : 0) -
              kPenaltyPerPercentAstray * std::abs(PercentAlongPath(door, draft) - aim) +
              random.Below(kDoorJitter);
  if (const int debt = draft.ledger().debt(Payer::kLocks); debt > 0) {
    draft.Try([&] {
      if (draft.Lock(door) && draft.ledger().debt(Payer::kLocks) < debt) {
        merit += kMeritOfPayingDebt;
      }
      return false;
    });
  }
  return merit;
}

}  // namespace

bool IsLockedDoor(RoomId door, const Draft& draft) {
  const LinkId link = draft.rooms()[door].parent_link;
  return link.valid() && draft.facts().links[link].Is(kLockedTrait);
}

std::vector<RoomId> RankDoors(RoomId first, bool on_path, int aim, Random& random, Draft& draft) {
  std::vector<std::pair<int, RoomId>> merits;
  for (const RoomId door : IdRange<RoomId>{first.index(), draft.rooms().count()}) {
    if (draft.CanLock(door)) {
      merits.emplace_back(MeritAsDoor(door, on_path, aim, random, draft), door);
    }
  }
  draft.budget().meter().Spend(draft.rooms().count());
  std::ranges::sort(merits, std::greater());
  std::vector<RoomId> doors;
  doors.reserve(merits.size());
  for (const auto& [merit, door] : merits) doors.push_back(door);
  return doors;
}

}  // namespace undercroft
