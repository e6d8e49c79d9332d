// What the draft knows of building a room: whether a role fits a site, and which prefabs are spoken
// for.
#include <algorithm>
#include <utility>

#include "core/layout/fit.h"
#include "core/plan/draft.h"

namespace undercroft {

bool Draft::MaySharePassages(RoleId role) const {
  return recipe().roles[role].architecture.only_prefabs() &&
         (last_resort() || MustSharePassage(recipe(), role));
}

Sockets Draft::SocketsOf(RoleId role, SiteId site, RoomId room, CandidateId extra,
                         bool apart) const {
  Sockets sockets;
  const auto add = [&](CandidateId id, bool door) {
    const Candidate& candidate = sites_.candidates[id];
    Socket& socket = sockets.emplace_back(candidate.SocketAt(site));
    socket.door = door;
    if (!apart) return;
    const RoomId beyond = room_at_[candidate.Across(site)];
    socket.bends = PassageBends(recipe(), candidate, site, role,
                                beyond.valid() ? rooms_[beyond].role : RoleId());
  };
  if (extra.valid()) add(extra, false);
  if (!room.valid()) return sockets;
  facts_.ForEachExit(room, [&](LinkId link, RoomId) {
    if (links_[link].candidate.valid())
      add(links_[link].candidate, facts_.links[link].Is(kDoorTrait));
  });
  return sockets;
}

bool Draft::Fits(RoleId role, SiteId site, RoomId room, CandidateId extra) const {
  if (IsDrawn(role, site)) return FindPrefab(role, site, room, extra).valid();
  if (is_sketch()) return true;
  const Site& plot = sites_.sites[site];
  const RoleArchitecture& built = recipe().roles[role].architecture;
  if (!SocketsMatter(built, plot)) return ShapeFits(built, plot, {});
  return ShapeFits(built, plot, SocketsOf(role, site, room, extra, /*apart=*/false));
}

bool Draft::IsDrawn(RoleId role, SiteId site) const {
  return !PrefabsOn(recipe(), role, sites_.sites[site]).empty();
}

// One with no limit if any will do; else the largest, which the fewest other rooms could use.
PrefabId Draft::FindPrefab(RoleId role, SiteId site, RoomId room, CandidateId extra) const {
  const Site& plot = sites_.sites[site];
  const auto& prefabs = recipe().architecture.prefabs;
  const Sockets sockets =
      is_sketch() ? Sockets() : SocketsOf(role, site, room, extra, !MaySharePassages(role));
  FitQuestion question = {0, site.index()};
  for (const Socket& socket : sockets) {
    question.insert(question.end(), {socket.at.x, socket.at.y, socket.width,
                                     socket.door ? -2 : socket.bends.value_or(-1)});
  }
  const int capacity = is_sketch() ? 0 : PrefabCapacity(recipe(), role, plot);
  const auto fits = [&](PrefabId id) {
    if (is_sketch()) return true;
    if (capacity < 0 || prefabs[id].capacity < capacity) return false;
    question[0] = id.index();
    const auto [known, added] = prefab_fits_.try_emplace(question);
    if (added) {
      budget_.meter().Spend(plot.box.area() * Count(sockets));
      known->second = PrefabFits(prefabs[id], plot, sockets);
    }
    return known->second;
  };
  PrefabId best;
  bool used_up = false;
  for (const PrefabId id : PrefabsOn(recipe(), role, plot)) {
    if (!prefabs[id].limited() && fits(id)) return id;
    if (!prefabs[id].limited() || !fits(id)) continue;
    if (UsesLeft(id) == 0 && !(room.valid() && rooms_[room].prefab == id)) {
      used_up = true;
    } else if (!best.valid() || prefabs[id].capacity > prefabs[best].capacity) {
      best = id;
    }
  }
  if (used_up && !best.valid()) used_up_ = role;
  return best;
}

bool Draft::Refit(RoomId id) {
  DraftRoom& room = rooms_[id];
  if (!room.role.valid() || !room.site.valid()) return true;
  if (!IsDrawn(room.role, room.site)) return Fits(room.role, room.site, id, {});
  PrefabId found = FindPrefab(room.role, room.site, id, {});
  if (!found.valid()) return false;
  if (!recipe().architecture.prefabs[found].limited()) found = {};
  if (found == room.prefab) return true;
  if (room.prefab.valid()) trail_.Add(claims_[room.prefab], -1);
  if (found.valid()) trail_.Add(claims_[found], 1);
  trail_.Set(room.prefab, found);
  return true;
}

// Fits cannot foresee that a link will be a door, or how two prefabs will share its bends.
bool Draft::RefitEnds(LinkId link) {
  const LinkFacts& fact = facts_.links[link];
  return std::ranges::all_of(fact.rooms, [&](RoomId id) {
    const DraftRoom& room = rooms_[id];
    const bool drawn = room.role.valid() && room.site.valid() && IsDrawn(room.role, room.site);
    return (!drawn && !fact.Is(kDoorTrait)) || Refit(id);
  });
}

}  // namespace undercroft
