#include "core/layout/drawn/slant.h"

#include <array>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "core/base/bit_grid.h"
#include "core/layout/room_edges.h"

namespace undercroft {
namespace {

constexpr int kStrayPercent = 60;
constexpr Bounds kStray = {2, 5};  // Tiles between the two ends' lines.

// The first point at which a corridor is a tile clear of the box.
Point StubEnd(const Socket& socket) {
  const Point out = Outward(socket.side);
  return socket.at + out * (1 + (socket.width - (out.x + out.y > 0 ? 1 : 0)) / 2);
}

void Stray(const Stand& stand, int tiles, Socket& socket) {
  const Point from = socket.at - Point{stand.box.x, stand.box.y};
  const int offset = (IsHorizontal(socket.side) ? from.y : from.x) + tiles;
  const uint64_t ports = PortsOf(stand, socket.side, socket.width);
  socket.at = PortAt(stand.box, socket.side, NearestPort(ports, offset));
}

// Empty where it would turn back on itself, or touch anything.
Polyline DirectRoute(const Socket& from, const Socket& to, const BitGrid& taken) {
  const Point first = StubEnd(from);
  const Point second = StubEnd(to);
  if (first == second || Reverses(from.at, first, second) || Reverses(first, second, to.at) ||
      from.side == to.side) {
    return {};
  }
  bool free = true;
  ForEachSegmentRect(first, second, from.width,
                     [&](const Rect& rect) { free = free && !taken.Any(rect.Grown(1)); });
  Polyline route;
  for (const Point at : {from.at, first, second, to.at}) Extend(route, at);
  return free ? route : Polyline();
}

}  // namespace

void Slant(const Brief& brief, Drawing& drawing, Random& random) {
  const Rect hull = HullOf(brief, drawing);
  BitGrid taken(hull.right(), hull.bottom());
  const auto take = [&](const Rect& rect) { taken.Set(rect); };
  for (const Stand& stand : drawing.rooms) take(stand.box);
  for (int link = 0; link < Count(brief.links); ++link) {
    ForEachCorridorRect(drawing.routes[link], brief.links[link].width, take);
  }
  for (int link = 0; link < Count(brief.links); ++link) {
    const LinkBrief& spec = brief.links[link];
    Polyline& route = drawing.routes[link];
    const Candidate candidate = CandidateOf(brief, drawing, link);
    std::array ends = {candidate.SocketAt(candidate.sites[0]),
                       candidate.SocketAt(candidate.sites[1])};
    if (route.size() == 2) {
      if (spec.wants_door() || !random.Chance(kStrayPercent)) continue;
      const int way = random.Chance(50) ? 1 : -1;
      const int stray = random.Within(kStray);
      for (const int end : {0, 1}) {
        const int room = spec.rooms[end];
        if (brief.rooms[room].fussy) continue;
        Stray(drawing.rooms[room], end == 0 ? way * (stray / 2) : -way * (stray - stray / 2),
              ends[end]);
      }
      if (std::abs(Cross(ends[1].at - ends[0].at, Outward(ends[0].side))) < kStray.min) continue;
    }
    ForEachCorridorRect(route, spec.width, [&](const Rect& rect) { taken.Clear(rect); });
    Polyline direct = DirectRoute(ends[0], ends[1], taken);
    if (!direct.empty() && !BreaksTurnRule(brief, direct)) route = std::move(direct);
    ForEachCorridorRect(route, spec.width, take);
  }
}

}  // namespace undercroft
