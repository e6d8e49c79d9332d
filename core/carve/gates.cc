#include "core/carve/gates.h"

#include <array>

#include "core/carve/entrance.h"
#include "core/carve/paint.h"

namespace undercroft {
namespace {

constexpr char kNoGate = 0;
constexpr int kRowsForTwoDoors = 6;  // A shorter corridor with a door at each end is a cupboard.

// The row of a corridor at `at`, parallel to the wall that `socket` is in.
Rect RowAt(Point at, const Socket& socket) {
  const Rect brush = Brush(at, socket.width);
  return IsHorizontal(socket.side) ? Rect{at.x, brush.y, 1, brush.height}
                                   : Rect{brush.x, at.y, brush.width, 1};
}

Socket SocketOf(const Plan& plan, const PlanLink& link, RoomId room) {
  return plan.sites.candidates[link.candidate].SocketAt(plan.rooms[room].site);
}

// The gates that a link must have at its `from` and `to` ends. A secret hides all that follows,
// and nobody falls before they have passed the lock.
std::array<char, 2> NeededGates(const PlanLink& link) {
  const bool drop = link.kind == LinkKind::kDrop;
  std::array<char, 2> gates = {kNoGate, kNoGate};
  if (link.secret) gates[0] = tile::kSecretDoor;
  if (drop) gates[1] = tile::kDrop;
  if (!link.keys.empty()) gates[drop ? 0 : 1] = tile::kLockedDoor;
  return gates;
}

void PlaceGate(const Plan& plan, LinkId id, Point at, const Socket& socket, char glyph,
               Canvas& canvas) {
  const Rect row = RowAt(at, socket);
  Paint(row, glyph, plan.OwnerOf(id), canvas);
  const Point along = IsHorizontal(socket.side) ? Point{0, 1} : Point{1, 0};
  const Point first = {row.x, row.y};
  for (int i = 0; i < socket.width; ++i) canvas.links[id].gates.push_back(first + along * i);
  for (const Point post : {first - along, first + along * socket.width}) {
    char& wall = canvas.tiles[canvas.IndexOf(post)];
    if (wall == tile::kChasm) wall = tile::kRock;
  }
}

}  // namespace

void PlaceGates(const Plan& plan, LinkId id, int door_chance, Random& random, Canvas& canvas) {
  const PlanLink& link = plan.links[id];
  const Polyline& path = canvas.links[id].path;
  const std::array<Socket, 2> sockets = {SocketOf(plan, link, link.from),
                                         SocketOf(plan, link, link.to)};
  std::array<Point, 2> rows = {path.front(), path.back()};
  std::array<char, 2> gates = NeededGates(link);
  if (link.kind == LinkKind::kDoor) {
    if (gates[0] == kNoGate && gates[1] == kNoGate) gates[1] = tile::kDoor;
    // A lone door stands in the middle of its wall; a secret one stays flush, or it would show.
    if (gates[0] == kNoGate) rows[1] = Rect::Spanning(rows[0], rows[1]).center();
  } else {
    const bool roomy = Manhattan(rows[0], rows[1]) + 1 >= kRowsForTwoDoors;
    const int first = random.Below(2);
    for (const int end : {first, 1 - first}) {
      const bool wanted = random.Chance(door_chance);
      if (wanted && gates[end] == kNoGate && (roomy || gates[1 - end] == kNoGate)) {
        gates[end] = tile::kDoor;
      }
    }
  }
  if (path.size() == 1) Paint(RowAt(rows[0], sockets[0]), tile::kFloor, plan.OwnerOf(id), canvas);
  for (const int end : {0, 1}) {
    if (gates[end] != kNoGate) PlaceGate(plan, id, rows[end], sockets[end], gates[end], canvas);
  }
}

}  // namespace undercroft
