#include "core/layout/clusters/figures.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "absl/types/span.h"
#include "core/base/id.h"
#include "core/layout/axes.h"
#include "core/layout/clusters/land.h"

namespace undercroft {
namespace {

// A cell's length, as a percent of a square's side.
constexpr Bounds kCoiledLengthPercent = {105, 130};
constexpr Bounds kArmLengthPercent = {100, 125};
constexpr Bounds kGalleryLengthPercent = {72, 100};
constexpr int kGalleryDriftPercent = 40;  // Of a cell's breadth: the most that the next is offset.
constexpr int kOverhangPercent = 20;      // Of the breadth of a star's side arm.
constexpr int kSlideStep = 2;             // Tiles between two places that are tried for a cell.
constexpr int kHoleStep = 4;              // Tiles by which a ring that did not close is drawn in.
constexpr int kLeastHole = 12;            // Tiles. A smaller one looks like any other gutter.

using Cells = std::vector<Rect>;

// At the origin, with its length along x.
Rect CellFor(const CellNeed& need, int length_percent) {
  const int side = SquareRoot(need.area);
  const int wished = std::min(side * length_percent / 100, std::max(side, need.crossable));
  const int length = std::max(wished, need.least);
  return {0, 0, length, std::max(static_cast<int>((need.area + length - 1) / length), need.least)};
}

Cells CellsFor(const std::vector<CellNeed>& needs, Bounds length_percent, Random& random) {
  Cells cells;
  cells.reserve(needs.size());
  for (const CellNeed& need : needs) cells.push_back(CellFor(need, random.Within(length_percent)));
  return cells;
}

bool Overlaps(const Rect& cell, absl::Span<const Rect> others) {
  return std::ranges::any_of(others, [&](const Rect& other) { return Gap(cell, other) < 0; });
}

Point TwiceCenter(const Rect& cell) { return {cell.x + cell.right(), cell.y + cell.bottom()}; }

// The free place against `last` that is nearest to the origin, and on round it. Empty if none is.
Rect NextInCoil(const Rect& size, const Rect& last, absl::Span<const Rect> taken) {
  Cells near;
  const int reach = std::max(size.width, size.height);
  for (const Rect& other : taken) {
    if (Gap(other, last) < reach) near.push_back(other);
  }
  Rect best;
  std::pair<bool, int64_t> least_cost = {true, INT64_MAX};
  const auto consider = [&](const Rect& cell) {
    const Point center = TwiceCenter(cell);
    const std::pair cost(Cross(TwiceCenter(last), center) <= 0, Dot(center, center));
    if (cost >= least_cost || Overlaps(cell, near)) return;
    least_cost = cost;
    best = cell;
  };
  for (const bool turned : {false, true}) {
    const Rect from = TransposedIf(turned, last);
    for (Rect cell : {size, TransposedIf(true, size)}) {
      // They share half of the shorter side, so that several links can join them.
      const int shared = std::min(cell.height, from.height) / 2;
      for (cell.y = from.y + shared - cell.height; cell.y <= from.bottom() - shared;
           cell.y += kSlideStep) {
        for (const int x : {from.x - cell.width, from.right()}) {
          cell.x = x;
          consider(TransposedIf(turned, cell));
        }
      }
    }
  }
  return best;
}

// Winds the cells outwards round a square hole, or round the first of them if `hole` is 0.
std::optional<Cells> Coil(Cells cells, int hole, WorkMeter& meter) {
  Rect& first = cells[0];
  const Rect middle = {-hole / 2, -hole / 2, hole, hole};
  first.x = hole > 0 ? middle.right() - first.width : -first.width / 2;
  first.y = hole > 0 ? middle.y - first.height : -first.height / 2;
  Cells taken = {hole > 0 ? middle : first, first};
  for (int i = 1; i < Count(cells); ++i) {
    if (!meter.Spend(i + cells[i].width)) return std::nullopt;
    cells[i] = NextInCoil(cells[i], cells[i - 1], taken);
    if (cells[i].empty()) return std::nullopt;
    taken.push_back(cells[i]);
  }
  return cells;
}

std::optional<Cells> Spiral(Cells cells, WorkMeter& meter) {
  std::ranges::reverse(cells);
  std::optional<Cells> coil = Coil(std::move(cells), 0, meter);
  if (coil) std::ranges::reverse(*coil);
  return coil;
}

// Round the largest hole that the cells close. Many go round it more than once.
std::optional<Cells> Ring(const Cells& cells, int least_hole, WorkMeter& meter) {
  constexpr int kFewestToClose = 4;
  int lengths = 0;
  int breadths = 0;
  int64_t area = 0;
  for (const Rect& cell : cells) {
    lengths += cell.width;
    breadths += cell.height;
    area += cell.area();
  }
  least_hole = std::max(least_hole, kLeastHole);
  // Cells cut the corners, so that they go round more than a square frame of them would.
  const int one_lap = lengths / 4 - breadths / Count(cells) / 2;
  for (int hole = std::min(one_lap, SquareRoot(area) / 2); hole > least_hole; hole -= kHoleStep) {
    std::optional<Cells> coil = Coil(cells, hole, meter);
    for (int i = kFewestToClose - 1; coil && i < Count(cells); ++i) {
      if (Gap((*coil)[i], coil->front()) <= kHoleStep) return coil;
    }
  }
  return Coil(cells, least_hole, meter);
}

// The path comes in along an arm or two, crosses the hub, and goes out along the others.
Cells Star(const std::vector<CellNeed>& needs, Random& random) {
  Cells cells = CellsFor(needs, kArmLengthPercent, random);
  const int count = Count(cells);
  const int hub = (count - random.Below(2)) / 2;
  Rect& middle = cells[hub] = CellFor(needs[hub], 100);
  middle = {-middle.width / 2, -middle.height / 2, middle.width, middle.height};
  Cells taken = {middle};
  // A side arm overhangs the arm that the path joins it to, so that the road between them is short.
  const auto push_out = [&](Rect& cell, Side side) {
    const Point out = Outward(side);
    cell = TransposedIf(out.x == 0, cell);
    cell = {-cell.width / 2, -cell.height / 2, cell.width, cell.height};
    const int overhang = cell.width * kOverhangPercent / 100;
    if (side == Side::kNorth) cell.x = middle.x - overhang;
    if (side == Side::kSouth) cell.x = middle.right() + overhang - cell.width;
    while (Overlaps(cell, taken)) cell = Moved(cell, out);
    taken.push_back(cell);
  };
  const bool north = hub >= 2;
  const bool south = hub + 2 < count;
  for (int i = hub - (north ? 2 : 1); i >= 0; --i) push_out(cells[i], Side::kWest);
  for (int i = hub + (south ? 2 : 1); i < count; ++i) push_out(cells[i], Side::kEast);
  if (north) push_out(cells[hub - 1], Side::kNorth);
  if (south) push_out(cells[hub + 1], Side::kSouth);
  return cells;
}

// In a row that slants, and may bend once.
Cells Gallery(Cells cells, Random& random) {
  int drift = random.Between(-kGalleryDriftPercent, kGalleryDriftPercent);
  const int bend = random.Below(Count(cells));
  for (int i = 1; i < Count(cells); ++i) {
    const Rect& last = cells[i - 1];
    cells[i].x = last.right();
    cells[i].y = last.y + (last.height - cells[i].height) / 2 +
                 std::min(last.height, cells[i].height) * drift / 100;
    if (i == bend) drift = -drift;
  }
  return cells;
}

}  // namespace

std::optional<BandedCells> CutFigure(Chain chain, const std::vector<CellNeed>& needs, int hole,
                                     Random& random, WorkMeter& meter) {
  std::optional<Cells> cells;
  if (chain == Chain::kStar) {
    cells = Star(needs, random);
  } else if (chain == Chain::kGallery) {
    cells = Gallery(CellsFor(needs, kGalleryLengthPercent, random), random);
  } else {
    Cells sizes = CellsFor(needs, kCoiledLengthPercent, random);
    cells = chain == Chain::kRing ? Ring(sizes, hole, meter) : Spiral(std::move(sizes), meter);
  }
  if (!cells) return std::nullopt;
  Rect whole = cells->front();
  for (const Rect& cell : *cells) whole = Hull(whole, cell);
  const bool tall = whole.height > whole.width;
  for (Rect& cell : *cells) {
    cell = TransposedIf(tall, {cell.x - whole.x, cell.y - whole.y, cell.width, cell.height});
  }
  whole = TransposedIf(tall, whole);
  return BandedCells{whole.width, whole.height, *std::move(cells)};
}

}  // namespace undercroft
