#include "core/carve/banks.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/carve/bits.h"

namespace undercroft {
namespace {

BitGrid RockWithin(const BitGrid& near, const Window& window, const Canvas& canvas) {
  BitGrid rock = window.Blank();
  for (int y = 0; y < window.area.height; ++y) {
    for (int x = 0; x < window.area.width; x += 64) {
      const uint64_t wanted = near.Row({x, y});
      if (wanted == 0) continue;
      const char* tiles = &canvas.tiles[canvas.IndexOf(window.OnMap({x, y}))];
      const uint64_t bits = BitsWhere(std::min(64, window.area.width - x),
                                      [tiles](size_t i) { return tiles[i] == tile::kRock; });
      rock.SetInRow({x, y}, bits & wanted);
    }
  }
  return rock;
}

// A secret corridor runs on into its room's box, as far as the room's floor.
void AddWayOfSecret(const Sites& sites, const Candidate& candidate, const Window& window,
                    BitGrid& tiles) {
  ForEachCorridorRect(candidate.route, candidate.width,
                      [&](const Rect& rect) { tiles.Set(window.FromMap(rect)); });
  for (const SiteId site : candidate.sites) {
    const Socket socket = candidate.SocketAt(site);
    const Point center = sites.sites[site].center;
    const Point inner =
        Outward(socket.side).x != 0 ? Point{center.x, socket.at.y} : Point{socket.at.x, center.y};
    tiles.Set(window.FromMap(Hull(Brush(socket.at, socket.width), Brush(inner, socket.width))));
  }
}

// The plots and the routes that nothing in plain sight has taken.
BitGrid HidingPlaces(const Plan& plan, const Window& window, const BitGrid& beds,
                     const BitGrid& near) {
  const Sites& sites = plan.sites;
  IdVector<SiteId, uint8_t> seen_site(sites.sites.size());
  IdVector<CandidateId, uint8_t> seen_route(sites.candidates.size());
  for (const PlanRoom& room : plan.rooms) seen_site[room.site] = room.hidden ? 0 : 1;
  for (const PlanLink& link : plan.links) seen_route[link.candidate] = IsHidden(plan, link) ? 0 : 1;
  BitGrid places = window.Blank();
  for (const SiteId id : sites.sites.ids()) {
    const Rect box = window.FromMap(sites.sites[id].box);
    if (seen_site[id] == 0 && !beds.Any(box)) places.Set(box);
  }
  for (const CandidateId id : sites.candidates.ids()) {
    const Candidate& candidate = sites.candidates[id];
    if (seen_route[id] != 0 || candidate.bridge) continue;
    const auto [from, to] = candidate.sites;
    if (candidate.wall) {
      // Only between two rooms in sight, or no screen would have a shore.
      if (seen_site[from] == 0 || seen_site[to] == 0) continue;
      places.Set(window.FromMap(Brush(candidate.route[0], 1)));
    } else if (near.Any(window.FromMap(Hull(sites.sites[from].box, sites.sites[to].box)))) {
      AddWayOfSecret(sites, candidate, window, places);
    }
  }
  return places;
}

}  // namespace

bool IsHidden(const Plan& plan, const PlanLink& link) {
  return link.secret || plan.rooms[link.from].hidden || plan.rooms[link.to].hidden;
}

Banks SurveyBanks(const Plan& plan, const Canvas& canvas, const Window& window,
                  const BitGrid& beds) {
  const BitGrid near = beds.Grown(kBankDepth);
  const BitGrid none = window.Blank();
  Banks banks = {none, none, RockWithin(near, window, canvas)};
  BitGrid walled = none;  // What keeps its walls.

  std::vector<BitGrid*> grid_of_owner = {&walled};
  for (const RoomId id : plan.rooms.ids()) {
    const bool whole = plan.rooms[id].hidden || !canvas.rooms[id].prefab.empty();
    if (whole) walled.Set(window.FromMap(canvas.rooms[id].bounds));
    grid_of_owner.push_back(whole ? &walled : &banks.rooms);
  }
  for (const PlanLink& link : plan.links) {
    grid_of_owner.push_back(IsHidden(plan, link) ? &walled : &banks.links);
  }
  (near - banks.rock).ForEachTile([&](Point at) {
    const size_t index = canvas.IndexOf(window.OnMap(at));
    if (canvas.tiles[index] == tile::kPillar) return;
    (tile::IsGate(canvas.tiles[index]) ? walled : *grid_of_owner[canvas.owners[index]]).Add(at);
  });
  banks.rock -= walled.Grown();
  banks.soft = banks.rock - HidingPlaces(plan, window, beds, near).Grown();
  return banks;
}

}  // namespace undercroft
