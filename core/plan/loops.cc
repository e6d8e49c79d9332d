// The `loops` pass: super-rooms, and the loops that there is still room for.
#include <algorithm>
#include <vector>

#include "core/plan/joins.h"
#include "core/plan/passes.h"

namespace undercroft {
namespace {

// Where branches.loops is unset: enough to spare a player the longest walks back.
constexpr int kRoomsPerLoop = 10;

int MembersWith(RoomId room, const Draft& draft) {
  return draft.rooms()[draft.rooms()[room].head].members;
}

// Spreads a super-room from `first` to up to `size` members. Returns how many links it opened.
int SpreadSuperRoom(RoomId first, int size, Walk<RoomId>& members, Draft& draft) {
  // An open loop is free only where the recipe says neither how many loops nor what all must be.
  const BranchSpec& branches = draft.recipe().branches;
  const bool open_loops =
      !draft.LoopsWanted() && branches.drop_chance < 100 && branches.secret_chance < 100;
  int opened = 0;
  members.Restart();
  members.Reach(first);
  members.Run([&](RoomId room) {
    for (const CandidateId candidate : draft.sites().CandidatesAt(draft.rooms()[room].site)) {
      const RoomId other = draft.RoomAt(draft.SiteAcross(room, candidate));
      if (!other.valid() || draft.facts().rooms[other].merges == 0) continue;
      const LinkId link = draft.LinkBetween(room, other);
      if (!link.valid() && !(open_loops && draft.CanLoop(room, candidate))) continue;
      const bool merged = draft.Try([&] {
        return (link.valid() ? draft.OpenLink(link, size)
                             : draft.AddOpenLoop(room, candidate, size)) &&
               draft.ledger().debt() == 0;
      });
      if (!merged) continue;
      opened += link.valid() ? 1 : 0;
      members.Reach(other);
    }
  });
  return opened;
}

void MergeRooms(Random& random, Draft& draft) {
  const SuperRoomSpec& spec = draft.recipe().architecture.super_rooms;
  if (spec.share == 0) return;
  const Facts& facts = draft.facts();
  const auto mergeable = [&](const LinkFacts& link) {
    return !link.Is(kLockedTrait | kSecretTrait | kDropTrait) &&
           facts.rooms[link.rooms[0]].merges != 0 && facts.rooms[link.rooms[1]].merges != 0;
  };
  const int wanted = static_cast<int>(std::ranges::count_if(facts.links, mergeable));
  int left = (wanted * spec.share + 99) / 100;

  std::vector<RoomId> order;
  order.reserve(facts.rooms.size());
  for (const RoomId room : facts.rooms.ids()) {
    if (facts.rooms[room].merges != 0) order.push_back(room);
  }
  random.Shuffle(order);
  Walk<RoomId> members(facts.rooms.size());
  for (const RoomId room : order) {
    if (left <= 0 || draft.budget().meter().cancelled()) break;
    if (MembersWith(room, draft) > 1) continue;
    const int size = random.Within(spec.rooms);
    int opened = 0;
    const bool kept = draft.Try([&] {
      opened = SpreadSuperRoom(room, size, members, draft);
      return MembersWith(room, draft) >= spec.rooms.min;
    });
    if (kept) left -= opened;
  }
}

}  // namespace

void AddLoops(Random random, Draft& draft) {
  MergeRooms(random, draft);
  const std::optional<Bounds> loops = draft.LoopsWanted();
  const int wanted =
      loops ? random.Between(loops->min, std::min(loops->max, kMaxRooms)) - draft.loops()
            : draft.rooms().count() / kRoomsPerLoop;
  CloseLoops(wanted, false, random, draft);
  draft.EndLoops();
}

}  // namespace undercroft
