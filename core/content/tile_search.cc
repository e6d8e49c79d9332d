// How a TileFinder searches a whole room, once its quick tries have missed.
#include <algorithm>
#include <bit>
#include <tuple>

#include "absl/container/inlined_vector.h"
#include "core/carve/bits.h"
#include "core/content/tile_finder.h"

namespace undercroft {

// The free tiles of a strip, without those that a glance rules out.
uint64_t TileFinder::Likely(RoomId room, size_t first, Spot spot, const Habitat& habitat) const {
  const auto free_from = [&](size_t index) {
    return BitsEqual(&cells_[index], static_cast<uint16_t>(plan_.OwnerOf(room)));
  };
  const auto laid_from = [&](size_t index) {
    return ~BitsEqual(&canvas_.terrains[index], uint8_t{0});
  };
  const size_t width = canvas_.width;
  uint64_t bits = free_from(first);
  if (spot == Spot::kWall || spot == Spot::kCorner) {
    const uint64_t in_row = bits << 1U & bits >> 1U;
    const uint64_t in_column = free_from(first - width) & free_from(first + width);
    bits &= ~(spot == Spot::kWall ? in_row & in_column : in_row | in_column);
  }
  if (habitat.terrain != 0) bits &= laid_from(first);
  if (habitat.beside != 0) {
    bits &= laid_from(first - width) | laid_from(first - 1) | laid_from(first + 1) |
            laid_from(first + width);
  }
  return bits;
}

// The tile of the spot's kind that is nearest the anchor, of those that fit.
std::optional<Point> TileFinder::Search(RoomId room, Spot spot, Point anchor,
                                        const Habitat& habitat) {
  const Rect& bounds = canvas_.rooms[room].bounds;
  if (full_[room] != 0 || !meter_.Spend(bounds.area())) return std::nullopt;
  const auto rank = [anchor](Point at) {
    return std::tuple(SquaredDistance(at, anchor), at.y, at.x);
  };
  std::optional<Point> best;
  absl::InlinedVector<Point, 32> cutting;  // By the look of their neighbours.
  // Rows are taken from the anchor's outward, so that the far ones need no look.
  const int reach = std::max(anchor.y - bounds.y, bounds.bottom() - 1 - anchor.y);
  for (int turn = 0; turn <= 2 * reach; ++turn) {
    const int y = anchor.y + (turn % 2 == 0 ? turn / 2 : -(turn + 1) / 2);
    if (y < bounds.y || y >= bounds.bottom()) continue;
    if (best && SquaredDistance({anchor.x, y}, anchor) > SquaredDistance(*best, anchor)) break;
    for (int x = bounds.x; x < bounds.right(); x += kStrip) {
      const size_t first = canvas_.IndexOf({x, y});
      for (uint64_t bits = Likely(room, first, spot, habitat); bits != 0; bits &= bits - 1) {
        const Point at = {x + std::countr_zero(bits), y};
        if (at.x >= bounds.right() || (best && rank(at) > rank(*best))) continue;
        const size_t index = first + (at.x - x);
        if (!IsAt(spot, index) || !SuitsTile(habitat, canvas_, index)) continue;
        const Surroundings round = LookRound(room, at);
        if (round.doorway) continue;
        if (!round.cuts) {
          best = at;
        } else if (!best) {
          cutting.push_back(at);
        }
      }
    }
  }
  if (best) return best;
  // Walking is dear, so it comes only after a look at every tile's neighbours.
  std::ranges::sort(cutting, {}, rank);
  for (const Point at : cutting) {
    if (CanBeWalkedRound(room, at)) return at;
  }
  if (spot == Spot::kAnywhere && !habitat.names_terrain()) full_[room] = 1;
  return std::nullopt;
}

// Whether the open tiles beside it stay joined, however long the way round.
bool TileFinder::CanBeWalkedRound(RoomId room, Point at) {
  const Rect& bounds = canvas_.rooms[room].bounds;
  if (meter_.cancelled()) return false;
  // The walk numbers the tiles of the bounds and of a ring round them, which is never open.
  const Rect area = bounds.Grown(1);
  if (walk_size_ < area.area()) walk_ = Walk<int>(walk_size_ = area.area());
  const uint16_t* const corner = &cells_[canvas_.IndexOf({area.x, area.y})];
  const int width = canvas_.width;
  const auto for_each_open_side = [&, owner = plan_.OwnerOf(room)](int node, auto visit) {
    const uint16_t* cell = corner + node + node / area.width * (width - area.width);
    const auto look = [&](int to_cell, int to_node) {
      if ((cell[to_cell] & (kOwnerBits | kOccupied)) == owner) visit(node + to_node);
    };
    look(-width, -area.width);
    look(1, 1);
    look(width, area.width);
    look(-1, -1);
  };
  const int middle = (at.y - area.y) * area.width + at.x - area.x;
  absl::InlinedVector<int, kSides.size()> sides;
  for_each_open_side(middle, [&](int node) { sides.push_back(node); });
  if (sides.empty()) return false;
  walk_.Restart();
  walk_.Reach(sides.front());
  walk_.Run([&](int from) {
    for_each_open_side(from, [&](int node) {
      if (node != middle) walk_.Reach(node);
    });
    while (!sides.empty() && walk_.Reached(sides.back())) sides.pop_back();
    return !sides.empty();
  });
  meter_.Spend(Count(walk_.reached()));
  return sides.empty();
}

std::optional<Point> TileFinder::Insist(RoomId room, Point anchor) {
  if (const std::optional<Point> at = Search(room, Spot::kAnywhere, anchor)) return at;
  const Rect& bounds = canvas_.rooms[room].bounds;
  if (!meter_.Spend(bounds.area())) return std::nullopt;
  std::optional<Point> best;
  std::tuple<bool, bool, bool, int64_t> least;
  for (int y = bounds.y; y < bounds.bottom(); ++y) {
    for (int x = bounds.x; x < bounds.right(); ++x) {
      const Point at = {x, y};
      if (!IsFree(room, at)) continue;
      const Surroundings round = LookRound(room, at);
      const std::tuple harm((CellAt(at) & kMarked) == kMarked, round.doorway,
                            round.cuts || (CellAt(at) & kKeptOpen) != 0,
                            SquaredDistance(at, anchor));
      if (best && harm >= least) continue;
      best = at;
      least = harm;
    }
  }
  return best;
}

}  // namespace undercroft
