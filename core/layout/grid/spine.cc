#include "core/layout/grid/spine.h"

#include <algorithm>
#include <functional>
#include <tuple>
#include <utility>

#include "core/base/bounds.h"

namespace undercroft {
namespace {

constexpr int kBroadestPercent = 150;   // Of a district's side: the ground along a spine.
constexpr int kLeastBlockPercent = 33;  // Of a block's cells that are open, for the spine to visit.

// Walks from one cell until it comes to another, or has gone `most` steps.
bool FindWay(const Ground& ground, int from, int to, int most, Walk<int>& walk) {
  walk.Restart();
  walk.Reach(from);
  walk.Run([&](int index) {
    if (walk.Reached(to) || walk.DistanceTo(index) == most) return false;
    ground.ForEachBeside(index, [&](int next) { walk.Reach(next); });
    return true;
  });
  return walk.Reached(to);
}

int FarthestFrom(int index, const Ground& ground, Walk<int>& walk) {
  walk.Restart();
  walk.Reach(index);
  ground.Flood(walk);
  return walk.reached().back();
}

void StartAtEntry(const Ground& ground, Walk<int>& walk, std::vector<Point>& stops) {
  const Point start = ground.NearestOpen(*ground.entry);
  const auto nearest = [&] {
    return std::ranges::min_element(stops, {}, [&](Point cell) { return Manhattan(cell, start); });
  };
  if (stops.size() < 2) {
    stops = {start, ground.CellAt(FarthestFrom(ground.IndexOf(start), ground, walk))};
    return;
  }
  if (2 * (nearest() - stops.begin()) >= Count(stops)) std::ranges::reverse(stops);
  stops.erase(stops.begin(), nearest());
  stops.insert(stops.begin(), start);
}

// A square of cells, which makes about one district.
struct Block {
  int middle = -1;  // Its open cell that is nearest to that. Negative where too few are open.
  std::vector<int> beside;
  bool visited = false;
};

int MiddleOf(const Rect& square, const Ground& ground) {
  Point sum;
  std::vector<Point> open;
  for (int y = square.y; y < square.bottom(); ++y) {
    for (int x = square.x; x < square.right(); ++x) {
      if (!ground.Open({x, y})) continue;
      open.push_back({x, y});
      sum = sum + open.back();
    }
  }
  if (open.empty() || 100 * Count(open) < kLeastBlockPercent * square.area()) return -1;
  const Point mean = {sum.x / Count(open), sum.y / Count(open)};
  return ground.IndexOf(
      *std::ranges::min_element(open, {}, [&](Point cell) { return SquaredDistance(cell, mean); }));
}

std::vector<Block> CutBlocks(int side, const Ground& ground) {
  const Point count = {std::max(1, (ground.columns + side / 2) / side),
                       std::max(1, (ground.rows + side / 2) / side)};
  const auto corner = [&](Point block) {
    return Point{block.x * ground.columns / count.x, block.y * ground.rows / count.y};
  };
  Walk<int> walk(ground.uses.size());
  std::vector<Block> blocks(static_cast<size_t>(count.x) * count.y);
  for (int id = 0; id < Count(blocks); ++id) {
    const Point at = {id % count.x, id / count.x};
    Block& block = blocks[id];
    block.middle =
        MiddleOf(Rect::Spanning(corner(at), corner(at + Point{1, 1}) - Point{1, 1}), ground);
    for (const int other : {at.x > 0 ? id - 1 : -1, id - count.x}) {
      if (other < 0 || block.middle < 0 || blocks[other].middle < 0) continue;
      if (!FindWay(ground, block.middle, blocks[other].middle, 2 * side, walk)) continue;
      block.beside.push_back(other);
      blocks[other].beside.push_back(id);
    }
  }
  return blocks;
}

// The blocks that a tour could still come to from this one.
int BlocksAhead(int first, const std::vector<Block>& blocks, Walk<int>& walk) {
  walk.Restart();
  walk.Reach(first);
  walk.Run([&](int id) {
    for (const int next : blocks[id].beside) {
      if (!blocks[next].visited) walk.Reach(next);
    }
  });
  return Count(walk.reached());
}

}  // namespace

void JoinSpine(Ground& ground) {
  Walk<int> walk(ground.uses.size());
  std::vector<Point> stops = std::exchange(ground.spine, {});
  std::erase_if(stops, [&](Point cell) { return !ground.Open(cell); });
  if (ground.entry) StartAtEntry(ground, walk, stops);
  if (stops.size() < 2) {
    const auto open = std::ranges::find(ground.uses, CellUse::kOpen);
    const int end = FarthestFrom(static_cast<int>(open - ground.uses.begin()), ground, walk);
    stops = {ground.CellAt(end), ground.CellAt(FarthestFrom(end, ground, walk))};
  }
  ground.spine = {stops.front()};
  for (const Point stop : stops) {
    int at = ground.IndexOf(ground.spine.back());
    FindWay(ground, ground.IndexOf(stop), at, kEndless, walk);
    while (ground.spine.back() != stop) {
      at = ground.StepBack(walk, at);
      // A stop that lies in a pocket is not worth going in and out again.
      if (ground.spine.size() > 1 && ground.spine.end()[-2] == ground.CellAt(at)) {
        ground.spine.pop_back();
      } else {
        ground.spine.push_back(ground.CellAt(at));
      }
    }
  }
}

// Tours the blocks from the exit's end. It takes the one that leaves most within reach, then the
// one that is last along the old spine, and then the one that is most hemmed in. From a
// set entry it tours the other way.
void WindSpine(int side, Ground& ground, WorkMeter& meter) {
  if (100 * ground.OpenCells() <= kBroadestPercent * side * Count(ground.spine)) return;
  const std::vector<int> places = PlacesOnSpine(ground);
  std::vector<Block> blocks = CutBlocks(side, ground);
  Walk<int> walk(blocks.size());
  std::vector<int> options;
  for (int id = 0; id < Count(blocks); ++id) {
    if (blocks[id].middle >= 0) options.push_back(id);
  }
  if (ground.entry && !options.empty()) {
    options = {*std::ranges::min_element(options, {}, [&](int id) {
      return Manhattan(ground.CellAt(blocks[id].middle), ground.spine.front());
    })};
  }
  const int onward = ground.entry ? -1 : 1;
  const auto merit = [&](int id) {
    const auto visited = [&](int other) { return blocks[other].visited; };
    const auto open = std::ranges::count_if(blocks[id].beside, std::not_fn(visited));
    return std::tuple(BlocksAhead(id, blocks, walk), onward * places[blocks[id].middle], -open);
  };
  std::vector<Point> tour;
  while (!options.empty() && meter.Spend(Count(options) * Count(blocks))) {
    Block& block = blocks[*std::ranges::max_element(options, {}, merit)];
    block.visited = true;
    tour.push_back(ground.CellAt(block.middle));
    options = block.beside;
    std::erase_if(options, [&](int id) { return blocks[id].visited; });
  }
  if (Count(tour) * side <= Count(ground.spine)) return;
  if (ground.entry) {
    tour.front() = ground.spine.front();
  } else {
    std::ranges::reverse(tour);
  }
  ground.spine = std::move(tour);
  JoinSpine(ground);
}

std::vector<int> PlacesOnSpine(const Ground& ground) {
  std::vector<int> places(ground.uses.size());
  Walk<int> walk(ground.uses.size());
  for (int place = 0; place < Count(ground.spine); ++place) {
    const int index = ground.IndexOf(ground.spine[place]);
    if (walk.Reach(index)) places[index] = place;
  }
  walk.Run([&](int index) {
    ground.ForEachBeside(index, [&](int next) {
      if (walk.Reach(next)) places[next] = places[index];
    });
  });
  return places;
}

}  // namespace undercroft
