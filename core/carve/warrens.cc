#include <algorithm>
#include <array>
#include <cassert>
#include <memory>
#include <vector>

#include "core/carve/digging.h"

namespace undercroft {
namespace {

// What a tunnel pays to cross a tile. It goes well out of its way to reuse floor, and round a small
// chamber to a gap rather than through its ring of hard stone.
constexpr int kFloorCost = 1;
constexpr int kRockCost = 4;
constexpr int kHardStoneCost = 20;
constexpr int kGapsInStone = 4;  // In a chamber's ring: about one for each side.

// Tiles. Large enough to tell from a tunnel, and small enough for several to fit round a room.
constexpr Bounds kChamberWidth = {4, 7};
constexpr Bounds kChamberHeight = {4, 6};
constexpr int kCentralChamberSide = 5;
constexpr int kTilesPerTry = 20;  // Of free rock, for each try at a chamber: about the area of one.
constexpr int kMaxChambers = 8;   // Each costs a search.

// Tiles are numbered row by row within the frame.
constexpr int kRowStride = 64;
constexpr int kFrameTiles = kRowStride * Mask::kMaxSide;

struct Step {
  int cost;  // From the start.
  int tile;
};

// Gives the cheapest step first. Steps onto one kind of tile arrive in order of cost, so a plain
// queue for each kind will do. Each tile may be pushed once. It is too large for the stack.
class StepQueue {
 public:
  void Clear() {
    for (Queue* queue : {&floor_, &rock_, &stone_}) queue->head = queue->end = 0;
  }

  void Push(Step from, int tile, bool floor, bool hard_stone) {
    Queue& queue = floor ? floor_ : hard_stone ? stone_ : rock_;
    const int cost = floor ? kFloorCost : hard_stone ? kHardStoneCost : kRockCost;
    queue.steps[queue.end++] = {from.cost + cost, tile};
  }

  Step Pop() {
    Queue& solid = rock_.LeastCost() <= stone_.LeastCost() ? rock_ : stone_;
    Queue& queue = floor_.LeastCost() <= solid.LeastCost() ? floor_ : solid;
    assert(queue.head < queue.end);
    return queue.steps[queue.head++];
  }

 private:
  struct Queue {
    int LeastCost() const { return head < end ? steps[head].cost : kEndless; }

    int head = 0;
    int end = 0;
    std::array<Step, kFrameTiles> steps;
  };

  Queue floor_;
  Queue rock_;
  Queue stone_;
};

class Warren {
 public:
  Warren(const Mask& free, Point center, Random& random)
      : free_(free),
        outside_(free.frame()),
        floor_(free.frame()),
        stone_(free.frame()),
        skeleton_(free.frame()) {
    outside_.Fill(free.frame());
    outside_ -= free;
    // Boulders of the same stone, on a quarter of the tiles, make the tunnels wind.
    for (int y = free.frame().y; y < free.frame().bottom(); ++y) {
      const uint64_t half = random.Next();
      stone_.SetRow(y, half & random.Next());
    }
    floor_.Add(center);
    skeleton_.Add(center);
  }

  const Mask& floor() const { return floor_; }
  const Mask& skeleton() const { return skeleton_; }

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
    const TileSampler sampler(ring);
    for (int gap = 0; gap < kGapsInStone; ++gap) stone_.Erase(Brush(sampler.Draw(random), 1));
  }

  // Digs the cheapest tunnel from `start`, which is free, to the nearest tile of the skeleton.
  void Join(Point start) {
    const Rect& frame = free_.frame();
    const auto index_of = [&frame](Point at) {
      return (at.y - frame.y) * kRowStride + at.x - frame.x;
    };
    const auto has = [&frame](const Mask& mask, Point at) {
      return (mask.Row(at.y) >> (at.x - frame.x) & 1U) != 0;  // No tile is off the frame.
    };
    queue_->Clear();
    Mask seen = outside_;
    seen.Add(start);
    Step step = {0, index_of(start)};
    Point at = start;
    while (!has(skeleton_, at)) {
      for (const Side side : kSides) {
        const Point next = at + Outward(side);
        if (has(seen, next)) continue;
        seen.Add(next);  // The cost is the tile's own, so the first step in is the best.
        entered_by_[index_of(next)] = side;
        queue_->Push(step, index_of(next), has(floor_, next), has(stone_, next));
      }
      step = queue_->Pop();
      at = {frame.x + step.tile % kRowStride, frame.y + step.tile / kRowStride};
    }
    while (at != start) {
      at = at - Outward(entered_by_[index_of(at)]);
      skeleton_.Add(at);
    }
    floor_ |= skeleton_;
  }

 private:
  Mask free_;  // Connected, and off the edge of its frame.
  Mask outside_;
  Mask floor_;
  Mask stone_;
  Mask skeleton_;
  std::unique_ptr<StepQueue> queue_ = std::make_unique_for_overwrite<StepQueue>();
  std::vector<Side> entered_by_ = std::vector<Side>(kFrameTiles);
};

// The chamber on the centre, which has the room's least size and the floor that it needs.
Mask DigCentralChamber(const DugRoom& dug) {
  const RoomSpace& space = dug.space;
  Mask chamber(space.occupied.frame());
  for (int side = std::min(space.width.min, space.height.min);; ++side) {
    const Rect rect = dug.Middle(side);
    chamber.FillOval(rect);
    const bool last = side > std::max(dug.rect.width, dug.rect.height);
    if (last) chamber.Fill(rect);
    if (last || (chamber.Has(space.center) && HasFloorNeeded(space, chamber))) return chamber;
  }
}

}  // namespace

Mask DigWarren(const Surroundings& around, DugRoom& dug) {
  const RoomSpace& space = dug.space;
  Random& random = dug.random;
  Mask free = around.free;
  free.ClipTo(space.reach());
  free = free.ReachedFrom(space.center);
  Warren warren(free, space.center, random);
  dug.core = DigCentralChamber(dug);
  warren.AddFloor(dug.core | around.own);
  warren.AddChamber(Brush(space.center, kCentralChamberSide), random);

  absl::InlinedVector<Point, kMaxChambers> stops;
  Mask rock = free.Shrunk() - (warren.floor() | around.members).Grown().Grown();
  for (int tries = rock.Area() / kTilesPerTry; tries > 0 && Count(stops) < kMaxChambers; --tries) {
    if (rock.Empty()) break;
    const Point at = rock.RandomTile(random);
    const int width = random.Within(kChamberWidth);
    const int height = random.Within(kChamberHeight);
    const Rect rect = {at.x - (width - 1) / 2, at.y - (height - 1) / 2, width, height};
    if (Gap(rect, dug.rect) > 0) continue;
    if (warren.floor().HasAny(rect.Grown(1))) continue;
    warren.AddChamber(rect, random);
    rock.Erase(rect.Grown(2));
    stops.push_back(at);
  }

  // Nearer stops are joined first, so that each search is short.
  const auto distance = [&space](Point stop) { return Manhattan(stop, space.center); };
  std::ranges::stable_sort(stops, {}, distance);
  Mask doorways(free.frame());
  for (const Entrance& entrance : space.entrances) {
    if (entrance.hidden) continue;
    doorways.Fill(entrance.Rows(1, 1));
    stops.push_back(entrance.FirstTile());
  }
  doorways |= dug.Lanes(free.frame());
  warren.AddFloor(doorways);
  for (const Point stop : stops) warren.Join(stop);
  dug.skeleton = warren.skeleton() | doorways;
  return warren.floor();
}

}  // namespace undercroft
