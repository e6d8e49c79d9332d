#include "core/carve/gates.h"

#include <algorithm>
#include <array>

#include "core/carve/entrance.h"
#include "core/carve/paint.h"

namespace undercroft {
namespace {

constexpr char kNoGate = 0;
constexpr int kRowsForTwoDoors = 6;  // A shorter corridor with a door at each end is a cupboard.

// The wall that the gate at one end of a link stands in, and its row there.
Socket GateRow(const Plan& plan, LinkId id, int end, const Canvas& canvas) {
  const PlanLink& link = plan.links[id];
  const CarvedLink& carved = canvas.links[id];
  const Passage& passage = carved.passages[end];
  if (passage.to_socket) {
    const Point at = passage.line.back();
    const Point outward = Sign(passage.line[passage.line.size() - 2] - at);
    return {*std::ranges::find(kSides, outward, Outward), at};
  }
  const RoomId room = end == 0 ? link.from : link.to;
  Socket socket = plan.sites.candidates[link.candidate].SocketAt(plan.rooms[room].site);
  socket.at = end == 0 ? carved.path.front() : carved.path.back();
  return socket;
}

Rect TilesOf(const Socket& row) { return RowAt(row.at, row.side, row.width); }

// The gates that a link must have at its `from` and `to` ends. A secret hides all that follows,
// and nobody falls before they have passed the lock.
std::array<char, 2> NeededGates(const PlanLink& link) {
  const bool drop = link.kind == LinkKind::kDrop;
  std::array<char, 2> gates = {kNoGate, kNoGate};
  if (link.secret) gates[0] = tile::kSecretDoor;
  if (drop) gates[1] = tile::kDrop;
  if (link.locked()) gates[drop ? 0 : 1] = tile::kLockedDoor;
  return gates;
}

void PlaceGate(const Plan& plan, LinkId id, const Socket& socket, char glyph, Canvas& canvas) {
  const Rect row = TilesOf(socket);
  Paint(row, glyph, plan.OwnerOf(id), canvas);
  const Point along = IsHorizontal(socket.side) ? Point{0, 1} : Point{1, 0};
  const Point first = {row.x, row.y};
  for (int i = 0; i < socket.width; ++i) canvas.links[id].gates.push_back(first + along * i);
  for (const Point post : {first - along, first + along * socket.width}) {
    if (canvas.tiles[canvas.IndexOf(post)] != tile::kChasm) continue;
    Paint(Brush(post, 1), tile::kRock, 0, canvas);
  }
}

}  // namespace

void PlaceGates(const Plan& plan, LinkId id, int door_chance, Random& random, Canvas& canvas) {
  const PlanLink& link = plan.links[id];
  const Polyline& path = canvas.links[id].path;
  std::array<Socket, 2> rows = {GateRow(plan, id, 0, canvas), GateRow(plan, id, 1, canvas)};
  std::array<char, 2> gates = NeededGates(link);
  if (link.kind == LinkKind::kDoor) {
    if (gates[0] == kNoGate && gates[1] == kNoGate) gates[1] = tile::kDoor;
    // A lone door stands in the middle of its wall; a secret one stays flush, or it would show.
    if (gates[0] == kNoGate) rows[1].at = Rect::Spanning(rows[0].at, rows[1].at).center();
  } else {
    const bool roomy = Manhattan(rows[0].at, rows[1].at) + 1 >= kRowsForTwoDoors;
    const int first = random.Below(2);
    for (const int end : {first, 1 - first}) {
      const bool wanted = random.Chance(door_chance);
      if (wanted && gates[end] == kNoGate && (roomy || gates[1 - end] == kNoGate)) {
        gates[end] = tile::kDoor;
      }
    }
  }
  if (path.size() == 1) Paint(TilesOf(rows[0]), tile::kFloor, plan.OwnerOf(id), canvas);
  for (const int end : {0, 1}) {
    if (gates[end] != kNoGate) PlaceGate(plan, id, rows[end], gates[end], canvas);
  }
}

}  // namespace undercroft
