#include "core/layout/drawn/start.h"

#include <algorithm>
#include <cstdlib>
#include <utility>
#include <vector>

#include "core/base/limits.h"
#include "core/layout/axes.h"
#include "core/layout/drawn/upright.h"
#include "core/layout/room_edges.h"

namespace undercroft {
namespace {

constexpr int kPitch = kMaxCorridorWidth + 1;  // Between the lines of two corridors.
constexpr int kHalfTurn = 2;                   // In sides of a box.

// A socket, and the sides by which it lies clockwise from where its link is going.
struct Exit {
  Socket socket;
  int turn = 0;
};

// Those of a room that stands in `box`, with x and y swapped if `swap` is set.
std::vector<Socket> SocketsOf(const RoomBrief& room, const Rect& box, bool swap) {
  std::vector<Socket> all =
      AllSockets({TransposedIf(swap, box), room.FirstStand().exact}, room.widest);
  if (!swap) return all;
  for (Socket& socket : all) {
    socket.at = TransposedIf(swap, socket.at);
    socket.side = *std::ranges::find(kSides, TransposedIf(swap, Outward(socket.side)), Outward);
  }
  std::ranges::reverse(all);
  return all;
}

// One socket for each link: the nearest to the top for those from above, and so for the others.
std::vector<Socket> ChooseSockets(const Rect& box, const std::vector<Socket>& all,
                                  const Upright::Row& row) {
  std::vector<bool> chosen(all.size());
  for (int link = 0; link < Count(row.above) + Count(row.below); ++link) {
    const Side side = link < Count(row.above) ? Side::kNorth : Side::kSouth;
    const Point middle = JustOutside(box, side, box.center());
    const auto distance = [&](int i) {
      return chosen[i] ? kEndless : Manhattan(all[i].at, middle);
    };
    int best = 0;
    for (int i = 1; i < Count(all); ++i) best = distance(i) < distance(best) ? i : best;
    chosen[best] = true;
  }
  std::vector<Socket> sockets;
  for (int i = 0; i < Count(all); ++i) {
    if (chosen[i]) sockets.push_back(all[i]);
  }
  return sockets;
}

// Clockwise: the `above` links that go up, and then those that go down. Some way of dealing out the
// sockets takes none of them more than half way round the box.
std::vector<Exit> DealSockets(const std::vector<Socket>& sockets, int above) {
  const int count = Count(sockets);
  std::vector<Exit> best;
  int least = kEndless;
  for (int first = -count; first <= count; ++first) {
    std::vector<Exit> exits;
    int turns = 0;
    for (int i = 0; i < count; ++i) {
      const int place = first + i + count;
      const Socket& socket = sockets[place % count];
      const int side = static_cast<int>(socket.side) + Count(kSides) * (place / count - 1);
      exits.push_back({socket, side - (i < above ? 0 : kHalfTurn)});
      const int turn = std::abs(exits.back().turn);
      turns = turn > kHalfTurn ? kEndless : turns + turn;
    }
    if (turns >= least) continue;
    least = turns;
    best = std::move(exits);
  }
  return best;
}

// Takes the links that go one way round the box on rings of their own, and then along rows of their
// own to their columns. `links` and `exits` are clockwise.
void FanOut(const Rect& box, Side toward, absl::Span<const int> links, absl::Span<const Exit> exits,
            int rings, const std::vector<int>& columns, std::vector<Polyline>& halves) {
  for (int i = 0; i < Count(links); ++i) {
    const auto& [socket, turn] = exits[i];
    const auto inside = turn < 0 ? exits.subspan(i) : exits.subspan(0, i + 1);
    const int way = Sign(turn);
    const auto same_way = [way](const Exit& other) { return Sign(other.turn) == way; };
    const Rect ring = box.Grown(kPitch * static_cast<int>(std::ranges::count_if(inside, same_way)));
    Polyline& line = halves[links[i]];
    line = {socket.at};
    if (turn != 0) Extend(line, JustOutside(ring, socket.side, socket.at));
    if (std::abs(turn) == kHalfTurn) {
      const bool east = (turn > 0) == (toward == Side::kNorth);
      Extend(line, JustOutside(ring, east ? Side::kEast : Side::kWest, line.back()));
    }
    // The leftmost link has the outermost row.
    const int row = rings + (toward == Side::kNorth ? Count(links) - i : i + 1);
    Extend(line, JustOutside(box.Grown(kPitch * row), toward, line.back()));
    Extend(line, {columns[links[i]], line.back().y});
  }
}

void TransposeIf(bool swap, Drawing& drawing) {
  for (Stand& stand : drawing.rooms) stand.box = TransposedIf(swap, stand.box);
  for (Polyline& route : drawing.routes) {
    for (Point& at : route) at = TransposedIf(swap, at);
  }
}

}  // namespace

Drawing StartDrawing(const Brief& brief, Random& random, WorkMeter& meter) {
  Drawing drawing = {{}, std::vector<Polyline>(brief.links.size())};
  for (const RoomBrief& room : brief.rooms) drawing.rooms.push_back(room.FirstStand());
  if (brief.links.empty()) return drawing;
  // A drawing tends to stay longest the way that its rows are stacked.
  const auto [width, height] = brief.space;
  const bool swap = width == height ? random.Chance(50) : width > height;
  TransposeIf(swap, drawing);
  std::vector<GraphEdge> edges;
  edges.reserve(brief.links.size());
  for (const LinkBrief& link : brief.links) edges.push_back(link.rooms);
  const Upright upright = StandUpright(Count(brief.rooms), edges, random, meter);

  const auto margin = [&](int room) {
    return kPitch * (2 * Count(brief.rooms[room].links) + 1) + brief.most_apart;
  };
  std::vector<int> columns(brief.links.size());
  int x = 0;
  for (const auto [of_room, index] : upright.columns) {
    if (of_room) {
      drawing.rooms[index].box.x = x + margin(index);
      x = drawing.rooms[index].box.right() + margin(index);
    } else {
      columns[index] = x;
      x += kPitch;
    }
  }

  std::vector<Polyline> lower_halves(brief.links.size());
  int y = 0;
  for (const Upright::Row& row : upright.rows) {
    Stand& stand = drawing.rooms[row.vertex];
    stand.box.y = y + margin(row.vertex);
    y = stand.box.bottom() + margin(row.vertex);
    const int above = Count(row.above);
    const std::vector<Socket> sockets = SocketsOf(brief.rooms[row.vertex], stand.box, swap);
    const std::vector<Exit> exits = DealSockets(ChooseSockets(stand.box, sockets, row), above);
    const std::vector<int> below(row.below.rbegin(), row.below.rend());
    FanOut(stand.box, Side::kNorth, row.above, absl::MakeSpan(exits).first(above), Count(exits),
           columns, lower_halves);
    FanOut(stand.box, Side::kSouth, below, absl::MakeSpan(exits).subspan(above), Count(exits),
           columns, drawing.routes);
    for (const int link : row.above) {
      Polyline& route = drawing.routes[link];
      route.insert(route.end(), lower_halves[link].rbegin(), lower_halves[link].rend());
      if (brief.links[link].rooms[0] == row.vertex) std::ranges::reverse(route);
    }
  }
  TransposeIf(swap, drawing);
  return drawing;
}

}  // namespace undercroft
