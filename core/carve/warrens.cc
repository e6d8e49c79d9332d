#include <functional>
#include <queue>

#include "core/carve/digging.h"

namespace undercroft {
namespace {

constexpr int kFloorCost = 1;
constexpr int kRockCost = 4;
constexpr int kStoneCost = 20;
constexpr int kTilesPerTry = 20;  // Of free rock, for each try at placing a chamber.
constexpr int kMostChambers = 8;
constexpr int kGapsInStone = 4;

class Warren {
 public:
  Warren(const Mask& free, Point center, Random& random)
      : free_(free), floor_(free.frame()), stone_(free.frame()), joined_(free.frame()) {
    // Boulders of the same stone make the tunnels wind.
    for (int y = free.frame().y; y < free.frame().bottom(); ++y) {
      const uint64_t half = random.Next();
      stone_.SetRow(y, half & random.Next());
    }
    floor_.Add(center);
    joined_.Add(center);
  }

  const Mask& floor() const { return floor_; }
  const Mask& trails() const { return joined_; }

  void AddFloor(const Mask& tiles) { floor_ |= tiles; }

  void AddChamber(const Rect& rect, Random& random) {
    Mask chamber(floor_.frame());
    chamber.FillOval(rect);
    chamber |= chamber.Roughened(random).Smoothed();
    chamber = (chamber & free_).ReachedFrom(rect.center());
    floor_ |= chamber;
    Mask ring = chamber.Grown() - chamber;
    for (int gap = 0; gap < kGapsInStone && !ring.Empty(); ++gap) {
      ring.Erase(Brush(ring.RandomTile(random), 1));
    }
    stone_ |= ring;
  }

  // Digs the cheapest way from `start`, which is free, to the nearest tile of a trail.
  void Join(Point start) {
    // A step is its cost so far, then its tile. No two are
    // equal, so every standard library takes them in the same order.
    std::priority_queue<uint32_t, std::vector<uint32_t>, std::greater<>> steps;
    std::array<Side, kTiles> entered_by;
    Mask unseen = free_;
    unseen.Erase(Brush(start, 1));
    Point at = start;
    for (uint32_t cost = 0; !joined_.Has(at);) {
      for (const Side side : kSides) {
        const Point next = at + Outward(side);
        if (!unseen.Has(next)) continue;
        unseen.Erase(Brush(next, 1));  // The cost is the tile's, so the first way in is the best.
        entered_by[IndexOf(next)] = side;
        steps.push((cost + CostOf(next)) * kTiles + IndexOf(next));
      }
      cost = steps.top() / kTiles;
      at = TileOf(steps.top() % kTiles);
      steps.pop();
    }
    while (at != start) {
      at = at - Outward(entered_by[IndexOf(at)]);
      joined_.Add(at);
    }
    floor_ |= joined_;
  }

 private:
  static constexpr uint32_t kTiles = 64 * 64;

  uint32_t IndexOf(Point at) const {
    return (at.y - free_.frame().y) * 64 + at.x - free_.frame().x;
  }
  Point TileOf(uint32_t index) const {
    return {free_.frame().x + static_cast<int>(index % 64),
            free_.frame().y + static_cast<int>(index / 64)};
  }
  int CostOf(Point at) const {
    return floor_.Has(at) ? kFloorCost : stone_.Has(at) ? kStoneCost : kRockCost;
  }

  Mask free_;  // Connected.
  Mask floor_;
  Mask stone_;
  Mask joined_;
};

// The chamber on the centre, which has the room's least size and the floor that it needs.
Mask DigHeart(const Dig& dig) {
  const Lot& lot = dig.lot;
  Mask heart(lot.blocked.frame());
  for (int side = std::max(3, lot.size.min);; ++side) {
    const int width = std::min(side, dig.rect.width);
    const int height = std::min(side, dig.rect.height);
    const Rect rect = {
        std::clamp(lot.center.x - width / 2, dig.rect.x, dig.rect.right() - width),
        std::clamp(lot.center.y - height / 2, dig.rect.y, dig.rect.bottom() - height), width,
        height};
    heart.FillOval(rect);
    const bool last = side > std::max(dig.rect.width, dig.rect.height);
    if (last) heart.Fill(rect);
    if (last || (heart.Has(lot.center) && HasFloorNeeded(lot, heart))) return heart;
  }
}

}  // namespace

Mask DigWarren(const Surroundings& around, Dig& dig) {
  const Lot& lot = dig.lot;
  Random& random = dig.random;
  const Mask free = around.free.ReachedFrom(lot.center);
  Warren warren(free, lot.center, random);
  dig.core = DigHeart(dig);
  const Mask& heart = dig.core;
  warren.AddFloor(heart | around.own);
  warren.AddChamber(Brush(lot.center, 5), random);

  absl::InlinedVector<Point, kMostChambers> stops;
  Mask rock = free.Shrunk() - (warren.floor() | around.friends).Grown().Grown();
  for (int tries = rock.Area() / kTilesPerTry; tries > 0 && Count(stops) < kMostChambers; --tries) {
    if (rock.Empty()) break;
    const Point at = rock.RandomTile(random);
    const int width = random.Between(4, 7);
    const int height = random.Between(4, 6);
    const Rect rect = {at.x - (width - 1) / 2, at.y - (height - 1) / 2, width, height};
    if (Gap(rect, dig.rect) > 0) continue;
    if (warren.floor().HasAny(rect.Grown(1))) continue;
    warren.AddChamber(rect, random);
    rock.Erase(rect.Grown(2));
    stops.push_back(at);
  }

  Mask doorways(free.frame());
  for (const RoomLane& lane : lot.lanes) {
    doorways.Fill(lane.Rows(1, 1));
    stops.push_back(lane.end - Outward(lane.side));
  }
  warren.AddFloor(doorways);
  for (const Point stop : stops) warren.Join(stop);
  dig.trails = warren.trails() | doorways;
  return warren.floor();
}

}  // namespace undercroft
