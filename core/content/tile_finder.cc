#include "core/content/tile_finder.h"

#include <algorithm>
#include <array>
#include <string>
#include <tuple>

namespace undercroft {
namespace {

// Random tiles to try for a spot. In a room where all of them miss, the thing is better left out.
constexpr int kTries = 6;

// Clockwise from the north, so the even ones share a side with the middle.
constexpr std::array<Point, 8> kRing = {
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

// By which of the 3 x 3 tiles are closed, a bit each in row order: whether the open sides stay
// joined without the middle.
constexpr std::array<bool, 512> kStaysJoined = [] {
  std::array<bool, 512> joined = {};
  for (unsigned closed = 0; closed < joined.size(); ++closed) {
    const auto is_open = [closed](unsigned tile) {
      return (closed >> (4 + 3 * kRing[tile % 8].y + kRing[tile % 8].x) & 1U) == 0;
    };
    int stretches = 0;
    for (unsigned side = 0; side < 8; side += 2) {
      if (is_open(side) && !(is_open(side + 1) && is_open(side + 2))) ++stretches;
    }
    joined[closed] = stretches == 1 || closed == 0;
  }
  return joined;
}();

// The offsets within about three tiles, nearest first.
constexpr std::array<Point, 37> kNearby = [] {
  std::array<Point, 37> offsets = {};
  size_t count = 0;
  for (int squared = 0; squared <= 10; ++squared) {
    for (int y = -3; y <= 3; ++y) {
      for (int x = -3; x <= 3; ++x) {
        if (x * x + y * y == squared) offsets[count++] = {x, y};
      }
    }
  }
  return offsets;
}();

Point Midway(Point a, Point b) { return {(a.x + b.x) / 2, (a.y + b.y) / 2}; }

Point RandomTile(const Rect& rect, Random& random) {
  const int x = random.Below(rect.width);
  return {rect.x + x, rect.y + random.Below(rect.height)};
}

// `at`, moved to the rectangle's edge in each direction that `outward` has.
Point OnEdge(const Rect& rect, Point at, Point outward) {
  if (outward.x != 0) at.x = outward.x < 0 ? rect.x : rect.right() - 1;
  if (outward.y != 0) at.y = outward.y < 0 ? rect.y : rect.bottom() - 1;
  return at;
}

}  // namespace

TileFinder::TileFinder(const Plan& plan, const Canvas& canvas, WorkMeter& meter)
    : plan_(plan),
      canvas_(canvas),
      meter_(meter),
      cells_(canvas.owners),
      water_(plan.rooms.size()) {
  for (size_t index = canvas.tiles.find(tile::kWater); index != std::string::npos;
       index = canvas.tiles.find(tile::kWater, index + 1)) {
    const RoomId room(cells_[index] - 1);
    if (!room.valid() || room.index() >= plan.rooms.count() || water_[room]) continue;
    water_[room] = {static_cast<int>(index % canvas.width), static_cast<int>(index / canvas.width)};
  }
}

Point TileFinder::Doorway(RoomId room, LinkId link) const {
  const Polyline& path = canvas_.links[link].path;
  const PlanLink& planned = plan_.links[link];
  if (path.empty()) {
    return Midway(plan_.SiteOf(planned.from).center, plan_.SiteOf(planned.to).center);
  }
  return planned.from == room ? path.front() : path.back();
}

int TileFinder::CountFree(RoomId room) const {
  const Rect& bounds = canvas_.rooms[room].bounds;
  meter_.Spend(bounds.area());
  int count = 0;
  for (int y = bounds.y; y < bounds.bottom(); ++y) {
    for (int x = bounds.x; x < bounds.right(); ++x) count += static_cast<int>(Fits(room, {x, y}));
  }
  return count;
}

std::optional<Point> TileFinder::Near(RoomId room, Point anchor, Random& random) const {
  return Near(room, anchor, random, [](Point) { return true; });
}

std::optional<Point> TileFinder::Near(RoomId room, Point anchor, Random& random,
                                      absl::FunctionRef<bool(Point)> wanted) const {
  meter_.Spend(Count(kNearby));
  const Point turn = Outward(RandomSide(random));
  const Rect& bounds = canvas_.rooms[room].bounds;
  const OwnerId owner = plan_.OwnerOf(room);
  // Most offsets are turned down by their cell alone, so that is reached with the least arithmetic.
  const int middle = anchor.y * canvas_.width + anchor.x;
  const int along = turn.y * canvas_.width + turn.x;
  const int across = turn.x * canvas_.width - turn.y;
  for (const Point offset : kNearby) {
    const int index = middle + along * offset.x + across * offset.y;
    if (index < 0 || index >= Count(cells_) || cells_[index] != owner) continue;
    const Point at = anchor + turn * offset.x + Point{-turn.y, turn.x} * offset.y;
    if (bounds.Contains(at) && wanted(at) && Fits(room, at)) return at;
  }
  return std::nullopt;
}

std::optional<Point> TileFinder::At(RoomId room, Spot spot, Random& random) const {
  const CarvedRoom& carved = canvas_.rooms[room];
  if (spot == Spot::kFocus) return Near(room, carved.focus, random);
  if (spot == Spot::kWay) {
    const auto links = plan_.LinksOf(room);
    const Point door = Doorway(room, links[random.Below(Count(links))]);
    return Near(room, Midway(door, plan_.SiteOf(room).center), random);
  }
  meter_.Spend(kTries);
  for (int tries = 0; tries < kTries; ++tries) {
    const std::optional<Point> at = TryOnce(room, spot, random);
    if (at && Fits(room, *at)) return at;
  }
  if (spot != Spot::kWater || !HasWater(room)) return std::nullopt;
  return Near(room, *water_[room], random,
              [&](Point at) { return canvas_.tiles[canvas_.IndexOf(at)] == tile::kWater; });
}

std::optional<Point> TileFinder::AtMarker(RoomId room, Category category) const {
  for (const Marker& marker : canvas_.rooms[room].markers) {
    if (marker.category == category && Fits(room, marker.at)) return marker.at;
  }
  return std::nullopt;
}

std::optional<Point> TileFinder::Insist(RoomId room, Point anchor) const {
  const Rect& bounds = canvas_.rooms[room].bounds;
  if (!meter_.Spend(bounds.area())) return std::nullopt;
  std::optional<Point> best;
  std::tuple<bool, bool, int64_t> least;
  for (int y = bounds.y; y < bounds.bottom(); ++y) {
    for (int x = bounds.x; x < bounds.right(); ++x) {
      const Point at = {x, y};
      if (!IsFree(room, at)) continue;
      const Surroundings round = LookRound(room, at);
      const std::tuple harm(round.doorway, round.cuts || (CellAt(at) & kKeptOpen) != 0,
                            SquaredDistance(at, anchor));
      if (best && harm >= least) continue;
      best = at;
      least = harm;
    }
  }
  return best;
}

void TileFinder::KeepWithinReach(RoomId room, Point at) {
  for (const Side side : kSides) {
    uint16_t& cell = CellAt(at + Outward(side));
    if ((cell & (kOwnerBits | kOccupied)) != plan_.OwnerOf(room)) continue;
    cell |= kKeptOpen;
    return;
  }
}

bool TileFinder::IsFree(RoomId room, Point at) const {
  return (CellAt(at) & ~kKeptOpen) == plan_.OwnerOf(room);
}

// Each row of three cells is read as one word, and tested at once.
TileFinder::Surroundings TileFinder::LookRound(RoomId room, Point at) const {
  constexpr uint64_t kEach = 0x0001'0001'0001;
  constexpr uint64_t kGather = 0x0001'0002'0004;  // Moves the cells' low bits to 32, 33 and 34.
  const auto nonzero = [](uint64_t owners) {
    return (owners + kEach * kOwnerBits) / (kOwnerBits + 1) & kEach;
  };
  const uint64_t own = kEach * plan_.OwnerOf(room);
  const uint16_t* corner = &cells_[canvas_.IndexOf(at - Point{1, 1})];
  uint64_t foreign = 0;
  uint64_t closed = 0;
  for (int row = 0; row < 3; ++row) {
    const uint16_t* left = corner + row * canvas_.width;
    const uint64_t cells = (left[0] | uint32_t{left[1]} << 16U) | uint64_t{left[2]} << 32U;
    const uint64_t owners = cells & kEach * kOwnerBits;
    const uint64_t other = nonzero(owners ^ own);
    foreign |= other & nonzero(owners);
    closed |= (other | (cells / kOccupied & kEach)) << 3 * row;
  }
  return {.doorway = foreign != 0, .cuts = !kStaysJoined[closed * kGather >> 32U & 511U]};
}

bool TileFinder::Fits(RoomId room, Point at) const {
  if (CellAt(at) != plan_.OwnerOf(room)) return false;
  const Surroundings round = LookRound(room, at);
  return !round.doorway && !round.cuts;
}

std::optional<Point> TileFinder::FirstInward(RoomId room, Point from, Point step) const {
  for (Point at = from; canvas_.rooms[room].bounds.Contains(at); at = at + step) {
    if ((CellAt(at) & kOwnerBits) == plan_.OwnerOf(room)) return at;
  }
  return std::nullopt;
}

std::optional<Point> TileFinder::TryOnce(RoomId room, Spot spot, Random& random) const {
  const Rect& bounds = canvas_.rooms[room].bounds;
  const Point at = spot == Spot::kCorner ? Point{} : RandomTile(bounds, random);
  if (spot == Spot::kWall || spot == Spot::kCorner) {
    const Point outward = kRing[2 * random.Below(4) + (spot == Spot::kCorner ? 1 : 0)];
    return FirstInward(room, OnEdge(bounds, at, outward), outward * -1);
  }
  const bool dry = canvas_.tiles[canvas_.IndexOf(at)] != tile::kWater;
  if (dry == (spot == Spot::kWater)) return std::nullopt;
  return at;
}

}  // namespace undercroft
