#include <algorithm>
#include <array>

#include "core/carve/digging.h"

namespace undercroft {
namespace {

constexpr std::array<int, 3> kCosts = {1, 4, 20};  // To cross floor, rock and hard stone.
constexpr int kFrameTiles = 64 * Mask::kMaxSide;
constexpr int kTilesPerTry = 20;  // Of free rock, for each try at placing a chamber.
constexpr int kMostChambers = 8;
constexpr int kGapsInStone = 4;

struct Step {
  int cost;  // Of the way so far.
  int tile;
};

// The cheapest step first. Steps onto one kind of ground arrive in order of cost, so a plain queue
// for each kind will do.
class Frontier {
 public:
  void Push(int ground, Step from, int tile) {
    steps_[ground][ends_[ground]++] = {from.cost + kCosts[ground], tile};
  }

  // It must not be empty.
  Step Pop() {
    const auto head = [this](int ground) {
      return heads_[ground] < ends_[ground] ? steps_[ground][heads_[ground]].cost : kEndless;
    };
    const int dug = head(1) <= head(2) ? 1 : 2;
    const int ground = head(0) <= head(dug) ? 0 : dug;
    return steps_[ground][heads_[ground]++];
  }

 private:
  std::array<std::array<Step, kFrameTiles>, kCosts.size()> steps_;
  std::array<int, kCosts.size()> heads_ = {};
  std::array<int, kCosts.size()> ends_ = {};
};

class Warren {
 public:
  Warren(const Mask& free, Point center, Random& random)
      : free_(free),
        outside_(free.frame()),
        floor_(free.frame()),
        stone_(free.frame()),
        joined_(free.frame()) {
    outside_.Fill(free.frame());
    outside_ -= free;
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
    const Rect frame = Intersection(rect.Grown(2), free_.frame());
    Mask chamber(frame);
    chamber.FillOval(rect);
    chamber |= chamber.Roughened(random).Smoothed();
    chamber = (chamber &= free_.In(frame)).ReachedFrom(rect.center());
    const Mask ring = chamber.Grown() - chamber;
    floor_ |= chamber.In(free_.frame());
    stone_ |= ring.In(free_.frame());
    const TileBag bag(ring);
    for (int gap = 0; gap < kGapsInStone; ++gap) stone_.Erase(Brush(bag.Draw(random), 1));
  }

  // Digs the cheapest way from `start`, which is free, to the nearest tile of a trail.
  void Join(Point start) {
    const Rect& frame = free_.frame();
    const auto index_of = [&frame](Point at) { return (at.y - frame.y) * 64 + at.x - frame.x; };
    const auto bit = [&frame](const Mask& mask, Point at) {
      return static_cast<int>(mask.Row(at.y) >> (at.x - frame.x) & 1U);
    };
    Frontier frontier;
    std::array<Side, kFrameTiles> entered_by;
    Mask seen = outside_;
    seen.Add(start);
    Step step = {0, index_of(start)};
    Point at = start;
    while (bit(joined_, at) == 0) {
      for (const Side side : kSides) {
        const Point next = at + Outward(side);
        if (bit(seen, next) != 0) continue;
        seen.Add(next);  // The cost is the tile's own, so the first way in is the best.
        entered_by[index_of(next)] = side;
        frontier.Push(bit(floor_, next) != 0 ? 0 : 1 + bit(stone_, next), step, index_of(next));
      }
      step = frontier.Pop();
      at = {frame.x + step.tile % 64, frame.y + step.tile / 64};
    }
    while (at != start) {
      at = at - Outward(entered_by[index_of(at)]);
      joined_.Add(at);
    }
    floor_ |= joined_;
  }

 private:
  Mask free_;  // Connected, and off the edge of its frame.
  Mask outside_;
  Mask floor_;
  Mask stone_;
  Mask joined_;
};

// The chamber on the centre, which has the room's least size and the floor that it needs.
Mask DigHeart(const Dig& dig) {
  const Lot& lot = dig.lot;
  Mask heart(lot.taken.frame());
  for (int side = std::max(3, lot.size.min);; ++side) {
    const Rect rect = dig.Middle(side);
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
  Mask free = around.free;
  free.ClipTo(lot.reach());
  free = free.ReachedFrom(lot.center);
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

  // Nearer stops are joined first, so that each search is short.
  const auto distance = [&lot](Point stop) { return Manhattan(stop, lot.center); };
  std::ranges::stable_sort(stops, {}, distance);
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
