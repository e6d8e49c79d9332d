#include "core/content/tile_finder.h"

#include <array>
#include <cstring>
#include <string>
#include <utility>

namespace undercroft {
namespace {

// Random tiles to try for a spot, before the whole room is searched.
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

TileFinder::TileFinder(const Plan& plan, Canvas& canvas, WorkMeter& meter)
    : plan_(plan),
      canvas_(canvas),
      meter_(meter),
      ground_(plan.rooms.size()),
      full_(plan.rooms.size()) {
  const IdVector<RoomId, uint8_t> wet = FindWetRooms(canvas);
  for (const RoomId room : plan.rooms.ids()) {
    ground_[room] = SurveyTerrain(canvas, room);
    ground_[room].water = wet[room] != 0;
  }
  cells_ = std::move(canvas.owners);
  for (const RoomId room : plan.rooms.ids()) {
    const std::vector<Marker>& markers = canvas.rooms[room].markers;
    for (const Point door : canvas.rooms[room].doors) KeepOpen(door);
    for (const Marker& marker : markers) {
      SetFlags(marker.at, marker.kind.valid() && !marker.optional ? kOccupied : kMarked);
    }
    for (const Marker& marker : markers) {
      if (IsPrize(marker.category)) KeepWithinReach(room, marker.at);
      if (!LookRound(room, marker.at).cuts) continue;
      // What stands on a bridge may be passed, so nothing else may block the way up to it.
      for (const Side side : kSides) {
        if (IsOpen(room, marker.at + Outward(side))) KeepOpen(marker.at + Outward(side));
      }
    }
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

// Halfway from one of its doors to its centre.
Point TileFinder::OnAWay(RoomId room, Random& random) const {
  const auto links = plan_.LinksOf(room);
  return Midway(Doorway(room, links[random.Below(Count(links))]), plan_.SiteOf(room).center);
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

std::optional<Point> TileFinder::Nearest(RoomId room, Point anchor, Random& random) {
  const std::optional<Point> at = Near(room, anchor, random, [](Point) { return true; });
  return at ? at : Search(room, Spot::kAnywhere, anchor);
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

std::optional<Point> TileFinder::At(RoomId room, Spot spot, Random& random) {
  const CarvedRoom& carved = canvas_.rooms[room];
  if (spot == Spot::kFocus) return Nearest(room, carved.focus, random);
  if (spot == Spot::kWay) return Nearest(room, OnAWay(room, random), random);
  meter_.Spend(kTries);
  for (int tries = 0; tries < kTries; ++tries) {
    const std::optional<Point> at = TryOnce(room, spot, random);
    if (at && Fits(room, *at) && IsAt(spot, canvas_.IndexOf(*at))) return at;
  }
  const Point anchor = RandomTile(carved.bounds, random);
  std::optional<Point> at = Search(room, spot, anchor);
  if (!at && spot == Spot::kCorner) at = Search(room, Spot::kWall, anchor);
  return at || spot == Spot::kWater ? at : Search(room, Spot::kAnywhere, anchor);
}

std::optional<Point> TileFinder::For(RoomId room, const TableEntry& entry, Random& random) {
  if (!entry.habitat.names_terrain()) return At(room, entry.spot, random);
  const CarvedRoom& carved = canvas_.rooms[room];
  const Point anchor = entry.spot == Spot::kFocus ? carved.focus
                       : entry.spot == Spot::kWay ? OnAWay(room, random)
                                                  : RandomTile(carved.bounds, random);
  const std::optional<Point> at = Search(room, entry.spot, anchor, entry.habitat);
  if (at || (entry.spot != Spot::kWall && entry.spot != Spot::kCorner)) return at;
  return Search(room, Spot::kAnywhere, anchor, entry.habitat);
}

std::optional<Point> TileFinder::AtMarker(RoomId room, Category category) const {
  for (const Marker& marker : canvas_.rooms[room].markers) {
    if (marker.category == category && !marker.kind.valid() && IsFree(room, marker.at)) {
      return marker.at;
    }
  }
  return std::nullopt;
}

std::optional<Point> TileFinder::AtDrawnFocus(RoomId room) const {
  const CarvedRoom& carved = canvas_.rooms[room];
  if (carved.prefab.empty() || !IsFree(room, carved.focus)) return std::nullopt;
  return carved.focus;
}

// The focus is the last to be kept, since it may be wanted itself.
void TileFinder::KeepWithinReach(RoomId room, Point at) {
  std::optional<Point> kept;
  for (const Side side : kSides) {
    const Point next = at + Outward(side);
    if (IsOpen(room, next) && (!kept || kept == canvas_.rooms[room].focus)) kept = next;
  }
  if (kept) KeepOpen(*kept);
}

bool TileFinder::IsOpen(RoomId room, Point at) const {
  return (CellAt(at) & (kOwnerBits | kOccupied)) == plan_.OwnerOf(room);
}

bool TileFinder::IsFree(RoomId room, Point at) const {
  const int flags = CellAt(at) ^ plan_.OwnerOf(room);
  return flags == 0 || flags == kKeptOpen || flags == kMarked;
}

bool TileFinder::IsAt(Spot spot, size_t index) const {
  const std::string& tiles = canvas_.tiles;
  const auto walled = [&](size_t step) {
    return tiles[index + step] == tile::kRock || tiles[index - step] == tile::kRock;
  };
  if (spot == Spot::kWall) return walled(1) || walled(canvas_.width);
  if (spot == Spot::kCorner) return walled(1) && walled(canvas_.width);
  return spot != Spot::kWater || tiles[index] == tile::kWater;
}

// Each row of three cells is read as one word, and tested at once.
TileFinder::Surroundings TileFinder::LookRound(RoomId room, Point at) const {
  constexpr uint64_t kEach = 0x0001'0001'0001;
  constexpr uint64_t kGather = 0x0001'0002'0004;  // Moves the cells' low bits to 32, 33 and 34.
  // Each answer is a cell's top bit, which is also kOccupied.
  constexpr uint64_t kTops = kEach * kOccupied;
  const auto nonzero = [](uint64_t owners) { return owners + (kTops - kEach); };
  const uint64_t own = kEach * plan_.OwnerOf(room);
  const size_t width = canvas_.width;
  const uint16_t* left = &cells_[canvas_.IndexOf(at) - width - 1];
  uint64_t foreign = 0;
  uint64_t closed = 0;
  for (int row = 0; row < 3; ++row, left += width) {
    uint64_t cells = 0;
    std::memcpy(&cells, left, sizeof cells);
    const uint64_t owners = cells & kEach * kOwnerBits;
    const uint64_t other = nonzero(owners ^ own);
    foreign |= other & nonzero(owners);
    closed |= ((other | cells) & kTops) / kOccupied << 3 * row;
  }
  return {.doorway = (foreign & kTops) != 0, .cuts = !kStaysJoined[closed * kGather >> 32U & 511U]};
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
