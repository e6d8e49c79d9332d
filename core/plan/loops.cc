#include <algorithm>
#include <vector>

#include "core/plan/joins.h"
#include "core/plan/passes.h"

namespace undercroft {
namespace {

constexpr int kRoomsPerLoop = 10;

// Spreads a super-room from `first` to up to `size` members. Returns how many links it opened.
int SpreadSuperRoom(RoomId first, int size, Draft& draft) {
  const auto sound = [&](auto move) {
    return draft.Try([&] { return move() && draft.ledger.debt() == 0; });
  };
  absl::InlinedVector<RoomId, 8> members = {first};
  int opened = 0;
  for (size_t next = 0; next < members.size(); ++next) {
    const RoomId room = members[next];
    const SiteId site = draft.rooms[room].site;
    for (const CandidateId candidate : draft.sites.CandidatesAt(site)) {
      const RoomId other = draft.room_at[draft.sites.candidates[candidate].Across(site)];
      if (!other.valid() || draft.facts.rooms[other].merges == 0) continue;
      const bool member = std::ranges::find(members, other) != members.end();
      LinkId link;
      draft.facts.ForEachExit(room, [&](LinkId id, RoomId to) { link = to == other ? id : link; });
      // An open loop is free only where the recipe does not count loops.
      const bool merged =
          link.valid() ? sound([&] { return TryOpenLink(link, size, draft); })
                       : !draft.recipe.branches.loops && MayLoop(room, candidate, draft) &&
                             sound([&] { return TryOpenLoop(room, candidate, size, draft); });
      if (!merged) continue;
      opened += link.valid() ? 1 : 0;
      if (!member) members.push_back(other);
    }
  }
  return opened;
}

void MergeRooms(Random& random, Draft& draft) {
  const SuperRoomSpec& spec = draft.recipe.architecture.super_rooms;
  if (spec.share == 0) return;
  const auto mergeable = [&](const LinkFacts& link) {
    return !link.Is(kLockedTrait | kSecretTrait | TraitOf(LinkKind::kDrop)) &&
           draft.facts.rooms[link.rooms[0]].merges != 0 &&
           draft.facts.rooms[link.rooms[1]].merges != 0;
  };
  const int wanted = static_cast<int>(std::ranges::count_if(draft.facts.links, mergeable));
  int left = (wanted * spec.share + 99) / 100;

  std::vector<RoomId> order;
  order.reserve(draft.rooms.size());
  for (const RoomId room : draft.rooms.ids()) {
    if (draft.facts.rooms[room].merges != 0) order.push_back(room);
  }
  random.Shuffle(order);
  for (const RoomId room : order) {
    if (left <= 0) break;
    if (draft.rooms[HeadOf(room, draft)].members > 1) continue;
    const int size = random.Within(spec.rooms);
    int opened = 0;
    const bool kept = draft.Try([&] {
      opened = SpreadSuperRoom(room, size, draft);
      return draft.rooms[HeadOf(room, draft)].members >= spec.rooms.min;
    });
    if (kept) left -= opened;
  }
}

// Locks have parted the zones further.
void CutZonesAtLocks(Draft& draft) {
  IdVector<RoomId, RoomId> zones;
  zones.reserve(draft.rooms.size());
  for (const RoomId id : draft.rooms.ids()) {
    const DraftRoom& room = draft.rooms[id];
    const bool cut = room.zone == id || draft.facts.links[room.way_in].Is(kLockedTrait);
    zones.Add(cut ? id : zones[room.parent]);
    draft.rooms[id].zone = zones[id];
  }
}

}  // namespace

void AddLoops(Random random, Draft& draft) {
  CutZonesAtLocks(draft);
  MergeRooms(random, draft);
  const int present = draft.links.count() - draft.rooms.count() + 1;
  const std::optional<Bounds>& loops = draft.recipe.branches.loops;
  const int wanted = loops ? random.Between(loops->min, std::min(loops->max, kMaxRooms)) - present
                           : draft.rooms.count() / kRoomsPerLoop;
  CloseLoops(wanted, false, random, draft);
  draft.facts.pending.loops = 0;
  draft.facts.pending.merges = 0;
}

}  // namespace undercroft
