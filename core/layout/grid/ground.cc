#include "core/layout/grid/ground.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <queue>
#include <tuple>
#include <utility>

#include "core/base/bounds.h"
#include "core/layout/axes.h"
#include "core/layout/beds.h"

namespace undercroft {
namespace {

constexpr int kPlacesPerLake = 6;
constexpr int kFine = 16;  // Parts of a cell, in which distances are compared.

template <typename Visit>
void ForEachRound(Point cell, Visit visit) {
  for (int y = -1; y <= 1; ++y) {
    for (int x = -1; x <= 1; ++x) visit(cell + Point{x, y});
  }
}

// The open cells of the largest piece.
std::vector<int> LargestPiece(const Ground& ground, Walk<int>& walk) {
  walk.Restart();
  absl::Span<const int> largest;
  for (int index = 0; index < Count(ground.uses); ++index) {
    const size_t before = walk.reached().size();
    if (ground.uses[index] != CellUse::kOpen || !walk.Reach(index)) continue;
    ground.Flood(walk);
    if (walk.reached().size() - before > largest.size()) largest = walk.reached().subspan(before);
  }
  return {largest.begin(), largest.end()};
}

void KeepOnly(absl::Span<const int> kept, Ground& ground) {
  std::ranges::replace(ground.uses, CellUse::kOpen, CellUse::kRock);
  for (const int index : kept) ground.uses[index] = CellUse::kOpen;
}

Rect RectOfArea(Point middle, int area, Random& random) {
  const int breadth = SquareRoot(area);
  const Point size =
      TransposedIf(random.Chance(50), Point{(area + breadth / 2) / breadth, breadth});
  return {middle.x - (size.x - 1) / 2, middle.y - (size.y - 1) / 2, size.x, size.y};
}

// Its shore, less what it falls short of its area and the cells that it cuts off.
int MeritOfLake(absl::Span<const Point> cells, int area, Walk<int>& walk, Ground& ground) {
  constexpr int kCostOfShortfall = 4;
  SetUse(cells, CellUse::kWater, ground);
  int shore = 0;
  walk.Restart();
  for (const Point cell : cells) {
    ground.ForEachBeside(ground.IndexOf(cell), [&](int index) { shore += walk.Reach(index); });
  }
  const int cut_off = ground.OpenCells() - Count(LargestPiece(ground, walk));
  SetUse(cells, CellUse::kOpen, ground);
  return shore - cut_off - kCostOfShortfall * (area - Count(cells));
}

}  // namespace

int AreaOf(absl::Span<const LakeCells> lakes) {
  int area = 0;
  for (const LakeCells& lake : lakes) area += lake.area;
  return area;
}

int Ground::OpenCells() const { return static_cast<int>(std::ranges::count(uses, CellUse::kOpen)); }

Point Ground::NearestOpen(Point cell) const {
  std::optional<Point> best;
  for (int index = 0; index < Count(uses); ++index) {
    if (uses[index] != CellUse::kOpen) continue;
    if (!best || Manhattan(CellAt(index), cell) < Manhattan(*best, cell)) best = CellAt(index);
  }
  return best.value_or(cell);
}

void Ground::Flood(Walk<int>& walk) const {
  walk.Run([&](int index) { ForEachBeside(index, [&](int next) { walk.Reach(next); }); });
}

int Ground::StepBack(const Walk<int>& walk, int index) const {
  int back = index;
  ForEachBeside(index, [&](int next) {
    if (walk.DistanceTo(next) < walk.DistanceTo(back)) back = next;
  });
  return back;
}

void SetUse(absl::Span<const Point> cells, CellUse use, Ground& ground) {
  for (const Point cell : cells) ground.uses[ground.IndexOf(cell)] = use;
}

void KeepLargestPiece(Ground& ground) {
  Walk<int> walk(ground.uses.size());
  KeepOnly(LargestPiece(ground, walk), ground);
}

void KeepNearest(absl::Span<const Point> skeleton, int cells, bool square, Random& random,
                 Ground& ground) {
  using Entry = std::tuple<int, int, int>;  // A distance, a cell, and the cell that it is from.
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> rim;
  std::vector<uint8_t> met(ground.uses.size());
  for (const Point cell : skeleton) {
    if (ground.Open(cell)) met[ground.IndexOf(cell)] = 1;
  }
  std::vector<int> kept;
  kept.reserve(cells);
  for (int index = 0; index < Count(met); ++index) {
    if (met[index] != 0) kept.push_back(index);
  }
  const auto meet_beside = [&](int index, int from) {
    ground.ForEachBeside(index, [&](int next) {
      if (std::exchange(met[next], 1) != 0) return;
      const Point off = (ground.CellAt(next) - ground.CellAt(from)) * kFine;
      const int distance = square ? Chebyshev(off, {}) : SquareRoot(Dot(off, off));
      rim.emplace(distance + random.Below(kFine), next, from);
    });
  };
  for (const int index : kept) meet_beside(index, index);
  while (!rim.empty() && Count(kept) < cells) {
    const auto [distance, index, from] = rim.top();
    rim.pop();
    kept.push_back(index);
    meet_beside(index, from);
  }
  KeepOnly(kept, ground);
}

void CropGround(Point least, Ground& ground) {
  Rect kept;
  for (int index = 0; index < Count(ground.uses); ++index) {
    if (ground.uses[index] == CellUse::kRock) continue;
    const Rect cell = Rect::Spanning(ground.CellAt(index), ground.CellAt(index));
    kept = kept.empty() ? cell : Hull(kept, cell);
  }
  Ground cropped({std::max(kept.width, least.x), std::max(kept.height, least.y)});
  const Point first = {kept.x - (cropped.columns - kept.width) / 2,
                       kept.y - (cropped.rows - kept.height) / 2};
  for (int index = 0; index < Count(cropped.uses); ++index) {
    const Point cell = first + cropped.CellAt(index);
    cropped.uses[index] = kept.Contains(cell) ? ground.uses[ground.IndexOf(cell)] : CellUse::kRock;
  }
  for (const Point cell : ground.spine) cropped.spine.push_back(cell - first);
  cropped.lakes = std::move(ground.lakes);
  for (LakeCells& lake : cropped.lakes) {
    for (Point& cell : lake.cells) cell = cell - first;
  }
  ground = std::move(cropped);
}

void DigLakes(Point heart, bool square, Random& random, Ground& ground) {
  if (ground.lakes.empty()) return;
  Walk<int> walk(ground.uses.size());
  // Rooms stand all round a lake, and between it and the next.
  std::vector<uint8_t> by_lake(ground.uses.size());
  const auto allowed = [&](Point cell) {
    return ground.bounds().Grown(-1).Contains(cell) && ground.Open(cell) &&
           by_lake[ground.IndexOf(cell)] == 0;
  };
  for (LakeCells& lake : ground.lakes) {
    std::vector<Point> seeds = ground.spine;
    std::erase_if(seeds, std::not_fn(allowed));
    if (allowed(heart)) seeds = {heart};
    for (int index = 0, none = seeds.empty() ? Count(ground.uses) : 0; index < none; ++index) {
      if (allowed(ground.CellAt(index))) seeds.push_back(ground.CellAt(index));
    }
    int best = -kEndless;
    for (int place = 0; place < std::min(kPlacesPerLake, Count(seeds)); ++place) {
      const Point seed = seeds[random.Below(Count(seeds))];
      const Rect within = square ? RectOfArea(seed, lake.area, random) : ground.bounds();
      const auto in_lake = [&](Point cell) { return within.Contains(cell) && allowed(cell); };
      std::vector<Point> cells =
          DrawBlob(seed, square ? within.area() : lake.area, in_lake, random);
      const int merit = seeds.size() == 1 ? 0 : MeritOfLake(cells, lake.area, walk, ground);
      if (merit <= best) continue;
      best = merit;
      lake.cells = std::move(cells);
    }
    SetUse(lake.cells, CellUse::kWater, ground);
    for (const Point water : lake.cells) {
      ForEachRound(water, [&](Point cell) { by_lake[ground.IndexOf(cell)] = 1; });
    }
  }
}

std::vector<Point> ShoreCells(const Ground& ground) {
  std::vector<Point> shore;
  for (const LakeCells& lake : ground.lakes) {
    for (const Point water : lake.cells) {
      ForEachRound(water, [&](Point cell) {
        if (ground.Open(cell)) shore.push_back(cell);
      });
    }
  }
  return shore;
}

}  // namespace undercroft
