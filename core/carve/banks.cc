#include "core/carve/banks.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace undercroft {
namespace {

BitGrid RockWithin(const BitGrid& near, const Canvas& canvas) {
  BitGrid rock(canvas.width, canvas.height);
  for (int y = 0; y < canvas.height; ++y) {
    for (int x = 0; x < canvas.width; x += 64) {
      const uint64_t wanted = near.Row({x, y});
      if (wanted == 0) continue;
      const char* tiles = &canvas.tiles[canvas.IndexOf({x, y})];
      uint64_t bits = 0;
      for (int i = std::countr_zero(wanted), end = std::bit_width(wanted); i < end; ++i) {
        bits |= static_cast<uint64_t>(tiles[i] == tile::kRock) << i;
      }
      rock.SetInRow({x, y}, bits & wanted);
    }
  }
  return rock;
}

// A secret corridor runs on into its room's box, as far as the room's floor.
void AddWayOfSecret(const Sites& sites, const Candidate& candidate, BitGrid& tiles) {
  ForEachCorridorRect(candidate.route, candidate.width, [&](const Rect& rect) { tiles.Set(rect); });
  for (const SiteId site : candidate.sites) {
    const Socket socket = candidate.SocketAt(site);
    const Point center = sites.sites[site].center;
    const Point inner =
        Outward(socket.side).x != 0 ? Point{center.x, socket.at.y} : Point{socket.at.x, center.y};
    tiles.Set(Hull(Brush(socket.at, socket.width), Brush(inner, socket.width)));
  }
}

// The plots and the routes that nothing in plain sight has taken.
BitGrid HidingPlaces(const Plan& plan, const BitGrid& beds, const BitGrid& near) {
  const Sites& sites = plan.sites;
  IdVector<SiteId, uint8_t> seen_site(sites.sites.size());
  IdVector<CandidateId, uint8_t> seen_route(sites.candidates.size());
  for (const PlanRoom& room : plan.rooms) seen_site[room.site] = room.hidden ? 0 : 1;
  for (const PlanLink& link : plan.links) seen_route[link.candidate] = IsHidden(plan, link) ? 0 : 1;
  BitGrid places(sites.width, sites.height);
  for (const SiteId id : sites.sites.ids()) {
    if (seen_site[id] == 0 && !beds.Any(sites.sites[id].box)) places.Set(sites.sites[id].box);
  }
  for (const CandidateId id : sites.candidates.ids()) {
    const Candidate& candidate = sites.candidates[id];
    if (seen_route[id] != 0 || candidate.bridge) continue;
    const auto [from, to] = candidate.sites;
    if (candidate.wall) {
      // Only between two rooms in sight, or no screen would have a shore.
      if (seen_site[from] != 0 && seen_site[to] != 0) places.Set(Brush(candidate.route[0], 1));
    } else if (near.Any(Hull(sites.sites[from].box, sites.sites[to].box))) {
      AddWayOfSecret(sites, candidate, places);
    }
  }
  return places;
}

}  // namespace

bool IsHidden(const Plan& plan, const PlanLink& link) {
  return link.secret || plan.rooms[link.from].hidden || plan.rooms[link.to].hidden;
}

Banks SurveyBanks(const Plan& plan, const Canvas& canvas, const BitGrid& beds) {
  const BitGrid near = beds.Grown(kBankDepth);
  const BitGrid none(canvas.width, canvas.height);
  Banks banks = {none, none, RockWithin(near, canvas)};
  BitGrid walled = none;  // What keeps its walls.

  std::vector<BitGrid*> grid_of_owner = {&walled};
  for (const RoomId id : plan.rooms.ids()) {
    const bool whole = plan.rooms[id].hidden || !canvas.rooms[id].prefab.empty();
    if (whole) walled.Set(canvas.rooms[id].bounds);
    grid_of_owner.push_back(whole ? &walled : &banks.rooms);
  }
  for (const PlanLink& link : plan.links) {
    grid_of_owner.push_back(IsHidden(plan, link) ? &walled : &banks.links);
  }
  (near - banks.rock).ForEachTile([&](Point at) {
    const size_t index = canvas.IndexOf(at);
    if (canvas.tiles[index] == tile::kPillar) return;
    (tile::IsGate(canvas.tiles[index]) ? walled : *grid_of_owner[canvas.owners[index]]).Add(at);
  });
  banks.rock -= walled.Grown();
  banks.soft = banks.rock - HidingPlaces(plan, beds, near).Grown();
  return banks;
}

}  // namespace undercroft
