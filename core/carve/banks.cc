#include "core/carve/banks.h"

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "core/carve/bits.h"

namespace undercroft {
namespace {

// What a tile is to the water. What is walled keeps its walls.
enum Kind : uint8_t { kRock, kRoom, kLink, kWalled, kKinds };

// The tiles of `near` by their kind. Pillars have none.
std::array<BitGrid, kKinds> SortTiles(const BitGrid& near, absl::Span<const Kind> kind_of_owner,
                                      const Window& window, const Canvas& canvas) {
  const int rooms = canvas.rooms.count();
  std::array<BitGrid, kKinds> grids;
  grids.fill(window.Blank());
  for (int x = 0; x < window.area.width; x += 64) {
    for (int y = 0; y < window.area.height; ++y) {
      const uint64_t wanted = near.Row({x, y});
      if (wanted == 0) continue;
      const size_t first = canvas.IndexOf(window.OnMap({x, y}));
      const char* tiles = &canvas.tiles[first];
      const uint16_t* owners = &canvas.owners[first];
      const auto is_rock = [tiles](size_t i) { return tiles[i] == tile::kRock; };
      const size_t left = canvas.tiles.size() - first;
      const uint64_t rock = left >= 64 ? BitsWhere(64, is_rock) : BitsWhere(left, is_rock);
      std::array<uint64_t, kKinds> rows = {wanted & rock};
      for (uint64_t rest = wanted & ~rock; rest != 0;) {
        const int i = std::countr_zero(rest);
        uint64_t alike = uint64_t{1} << i;
        if (tile::IsGround(tiles[i])) {
          // All of a room is ground, but a link has gates too.
          if (owners[i] <= rooms) alike = rest & BitsEqual(owners + i, owners[i]) << i;
          rows[kind_of_owner[owners[i]]] |= alike;
        } else if (tiles[i] != tile::kPillar) {
          rows[kWalled] |= alike;
        }
        rest -= alike;
      }
      for (size_t kind = 0; kind < kKinds; ++kind) {
        if (rows[kind] != 0) grids[kind].SetInRow({x, y}, rows[kind]);
      }
    }
  }
  return grids;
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
  const auto is_whole = [&](RoomId id) {
    return plan.rooms[id].hidden || !canvas.rooms[id].prefab.empty();
  };
  std::vector<Kind> kind_of_owner = {kWalled};
  for (const RoomId id : plan.rooms.ids()) kind_of_owner.push_back(is_whole(id) ? kWalled : kRoom);
  for (const PlanLink& link : plan.links) {
    kind_of_owner.push_back(IsHidden(plan, link) ? kWalled : kLink);
  }
  auto [rock, rooms, links, walled] = SortTiles(near, kind_of_owner, window, canvas);
  for (const RoomId id : plan.rooms.ids()) {
    if (is_whole(id)) walled.Set(window.FromMap(canvas.rooms[id].bounds));
  }
  rock -= walled.Grown();
  BitGrid soft = rock - HidingPlaces(plan, window, beds, near).Grown();
  return {std::move(rooms), std::move(links), std::move(rock), std::move(soft)};
}

}  // namespace undercroft
