// The draft's moves for a dungeon whose whole graph is known from the start.
#include <algorithm>
#include <cassert>

#include "core/plan/draft.h"
#include "core/plan/skeleton.h"
#include "core/recipe/fixed_roles.h"

namespace undercroft {

bool Draft::OpenDrawn(const Skeleton& skeleton) {
  assert(skeleton.steps == steps() && facts_.pending.placements == steps() + 1);
  for (const RoomId id : IdRange<RoomId>{steps() + 1, skeleton.rooms.count()}) {
    const LinkId way = skeleton.rooms[id].parent_link;
    const RoomId parent = skeleton.links[way].from;
    const bool hidden = skeleton.links[way].Is(kSecretTrait) || rooms_[parent].hidden != 0;
    rooms_.Add({.parent = parent, .parent_link = way, .hidden = hidden ? 1 : 0, .head = id});
    facts_.rooms.Add({.anchor = AnchorOf(parent), .depth = DepthOf(parent) + 1});
  }
  for (const LinkId id : skeleton.links.ids()) {
    const SkeletonLink& link = skeleton.links[id];
    if (id.index() >= steps()) AddLink(link.from, link.to, 0);
    facts_.links[id].traits = link.traits;
    links_[id].drawn = link.flow_link != kNotDrawn ? 1 : 0;
    links_[id].keeps_kind = link.Is(kKindTraits) ? 1 : 0;
    links_[id].opens_from = link.opens_from;
    Route(id, CandidateId(id.index()));
    if (rooms_[link.to].parent_link == id) continue;
    links_[id].on_loop = 1;
    ForEachLinkBetween(link.from, link.to, [&](LinkId passed) { links_[passed].on_loop = 1; });
    budget_.meter().Spend(DepthOf(link.from) + DepthOf(link.to));
  }
  for (const RoomId id : skeleton.rooms.ids()) {
    const SkeletonRoom& room = skeleton.rooms[id];
    Occupy(id, SiteId(id.index()));
    if (room.flow_room == kNotDrawn) continue;
    SetRole(id, room.role);
    // A room that does not fit is found out when its links get their kinds.
    if (IsDrawn(room.role, SiteId(id.index()))) Refit(id);
    Name(id, skeleton.flow, room.flow_room);
    // So that no added loop leads round it, even off the path.
    if (RoleOf(id).traits.bars_way) SetApart(id);
  }
  MeasureDrawn();
  drawn_gates_ = 1;
  facts_.pending.placements = 0;
  facts_.pending.rooms -= skeleton.branch_rooms();
  // One loop stays pending until CloseDrawn, since with none the rules take it that `near` can
  // match no more rooms off the path.
  facts_.pending.loops -= skeleton.loops() - 1;
  settled_ = trail_.size();
  return Judged(ledger_.Open());
}

bool Draft::CloseDrawn() {
  trail_.Add(facts_.pending.loops, -1);
  return ClosePath();
}

// Gives every room its three distances, and its progress.
void Draft::MeasureDrawn() {
  const auto walk_from = [&](RoomId start, bool forwards, int DraftRoom::* distance) {
    walk_.Restart();
    walk_.Reach(start);
    walk_.Run([&](RoomId room) {
      facts_.ForEachExit(room, [&](LinkId link, RoomId next) {
        if (Leads(link, forwards ? room : next)) walk_.Reach(next);
      });
    });
    for (const RoomId room : rooms_.ids()) {
      rooms_[room].*distance = std::min(walk_.DistanceTo(room), kNoWay);
    }
  };
  walk_from(RoomId(0), /*forwards=*/true, &DraftRoom::from_entry);
  walk_from(RoomId(steps()), /*forwards=*/false, &DraftRoom::to_exit);

  walk_.Restart();
  for (const RoomId room : IdRange<RoomId>{0, steps() + 1}) walk_.Reach(room);
  walk_.Run([&](RoomId room) {
    facts_.ForEachExit(room, [&](LinkId, RoomId next) {
      if (!walk_.Reach(next)) return;
      rooms_[next].nearest = rooms_[room].nearest + kNearestScale;
      facts_.rooms[next].progress = ProgressAt(rooms_[next].nearest % kNearestScale, steps());
    });
  });
}

}  // namespace undercroft
