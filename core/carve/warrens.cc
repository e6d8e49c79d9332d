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

class Warren {
 public:
  Warren(const Mask& free, Point center, Random& random)
      : free_(free), floor_(free.frame()), stone_(free.frame()) {
    // Boulders of the same stone, on a quarter of the tiles, make the tunnels wind.
    for (int y = free.frame().y; y < free.frame().bottom(); ++y) {
      const uint64_t half = random.Next();
      stone_.SetRow(y, half & random.Next());
    }
    floor_.Add(center);
  }

  const Mask& floor() const { return floor_; }
  const Mask& stone() const { return stone_; }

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

 private:
  Mask free_;
  Mask floor_;
  Mask stone_;
};

// Digs tunnels that grow from a centre into one skeleton.
class Tunneller {
 public:
  // `free` is connected, and off the edge of its frame.
  Tunneller(const Mask& free, const Warren& warren, Point center)
      : skeleton_(free.frame()),
        stride_(free.frame().width),
        tiles_(free.frame().area(), kBarred),
        steps_(std::make_unique_for_overwrite<Step[]>(kKinds * tiles_.size())) {
    const auto mark = [this](const Mask& mask, Kind kind) {
      Tile* const origin = tiles_.data();
      mask.ForEachTile([&, origin, frame = mask.frame()](Point at) {
        origin[(at.y - frame.y) * frame.width + at.x - frame.x] = {.kind = kind};
      });
    };
    mark(free & warren.floor(), kFloor);
    const Mask solid = free - warren.floor();
    mark(solid - warren.stone(), kRock);
    mark(solid & warren.stone(), kStone);
    Dig(IndexOf(center));
  }

  const Mask& skeleton() const { return skeleton_; }

  // Digs the cheapest tunnel from `from`, which is free, to the nearest tile of the skeleton.
  void Join(Point from) {
    // Steps onto one kind of tile arrive in order of cost, so a plain queue for each kind will do.
    struct Queue {
      int LeastCost() const { return head < end ? head->cost : kEndless; }

      Step* head;
      Step* end;
    };
    std::array<Queue, kKinds> queues;
    for (size_t kind = 0; kind < kKinds; ++kind) {
      queues[kind].head = queues[kind].end = &steps_[kind * tiles_.size()];
    }
    Tile* const tiles = tiles_.data();
    const uint16_t search = ++searches_;
    const int start = IndexOf(from);
    const std::array<int, kSides.size()> moves = {-stride_, 1, stride_, -1};
    tiles[start].search = std::max(tiles[start].search, search);
    Step step = {0, start};
    while (!tiles[step.tile].in_skeleton) {
      for (const int move : moves) {
        Tile& next = tiles[step.tile + move];
        if (next.search >= search) continue;
        next.search = search;  // The cost is the tile's own, so the first step in is the best.
        next.move = static_cast<int8_t>(move);
        *queues[next.kind].end++ = {step.cost + kCosts[next.kind], step.tile + move};
      }
      auto& [floor, rock, stone] = queues;
      Queue& solid = rock.LeastCost() <= stone.LeastCost() ? rock : stone;
      Queue& queue = floor.LeastCost() <= solid.LeastCost() ? floor : solid;
      assert(queue.head < queue.end);
      step = *queue.head++;
    }
    for (int tile = step.tile; tile != start;) Dig(tile -= tiles[tile].move);
  }

 private:
  enum Kind : uint8_t { kFloor, kRock, kStone, kKinds };
  static constexpr std::array<int, kKinds> kCosts = {kFloorCost, kRockCost, kHardStoneCost};

  struct Tile {
    uint16_t search;  // The last that came to it.
    Kind kind : 7;
    bool in_skeleton : 1;
    int8_t move;  // By which that search came.
  };
  // As if every search had been there.
  static constexpr Tile kBarred = {UINT16_MAX, kRock, false, 0};
  struct Step {
    int cost;  // From the start.
    int tile;
  };

  int IndexOf(Point at) const {
    return (at.y - skeleton_.frame().y) * stride_ + at.x - skeleton_.frame().x;
  }
  void Dig(int tile) {
    tiles_[tile].kind = kFloor;
    tiles_[tile].in_skeleton = true;
    skeleton_.Add({skeleton_.frame().x + tile % stride_, skeleton_.frame().y + tile / stride_});
  }

  Mask skeleton_;
  int stride_;
  std::vector<Tile> tiles_;  // Those of the frame, row by row.
  std::unique_ptr<Step[]> steps_;
  uint16_t searches_ = 0;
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
  Tunneller tunneller(free, warren, space.center);
  for (const Point stop : stops) tunneller.Join(stop);
  dug.skeleton = tunneller.skeleton() | doorways;
  return warren.floor() | tunneller.skeleton();
}

}  // namespace undercroft
