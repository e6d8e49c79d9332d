#include "core/layout/grid/waters.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "core/layout/axes.h"

namespace undercroft {
namespace {

// Tiles between a river and a box: a gate's posts, and a tile before them.
constexpr int kBank = 2;
constexpr int kLeastGutter = 3;
// Percent of rows in which a river bends, where nothing is regular, and of bends that go the same
// way as the last.
constexpr int kBendChance = 40;
constexpr int kSameWayChance = 65;
constexpr int kRiverTries = 8;
constexpr int kLakePercent = 80;  // Of the square that a lake's size gives.

int Widening(int width, int gutter) { return std::max(1, width + 2 * kBank - gutter); }

// Seen so that it runs from north to south.
std::vector<int> DrawBorders(Point size, int bend_chance, Random& random) {
  std::vector<int> borders = {random.Between(1, size.x - 1)};
  int way = random.Chance(50) ? 1 : -1;
  // Two bends in a row would leave no place for a bridge, and part the rooms on each bank.
  for (bool bent = true; Count(borders) <= size.y;) {
    bent = !bent && random.Chance(2 * bend_chance);
    if (bent && !random.Chance(kSameWayChance)) way = -way;
    borders.push_back(std::clamp(borders.back() + (bent ? way : 0), 1, size.x - 1));
  }
  return borders;
}

// The share of its length, in percent, that has rooms on both banks. Running by the edge counts
// against it, and so does each row that it shares with another river.
int MeritOf(const River& river, const GridFrame& frame) {
  const Ground& ground = frame.ground;
  const auto open = [&](int column, int row) {
    return ground.Open(TransposedIf(river.across, Point{column, row})) ? 1 : 0;
  };
  int merit = 0;
  for (int row = 0; row < river.rows(); ++row) {
    const int east = river.FirstBeyond(row);
    const int west = river.LastBefore(row);
    merit += 2 * open(west, row) * open(east, row) + open(west - 1, row) * open(east + 1, row);
    for (const River& other : frame.rivers) {
      if (other.across == river.across && std::abs(other.FirstBeyond(row) - east) < 2) merit -= 4;
    }
  }
  return 100 * merit / (river.rows() + 2);
}

void AddRiver(River river, GridFrame& frame) {
  Ground& ground = frame.ground;
  const int widening = Widening(river.width, frame.gutter);
  const Point by = TransposedIf(river.across, Point{widening, 0});
  for (int index = 0; index < Count(ground.uses); ++index) {
    const Point seen = TransposedIf(river.across, ground.CellAt(index));
    if (seen.x >= river.FirstBeyond(seen.y)) {
      frame.shifts[index] = frame.shifts[index] + by;
    } else if (seen.x > river.LastBefore(seen.y)) {
      ground.uses[index] = CellUse::kWater;
    }
  }
  frame.widened = frame.widened + by;
  frame.rivers.push_back(std::move(river));
}

// Keeps to the middle between the floors on its two banks.
Bed BedOfRiver(const River& river, const GridFrame& frame, const GridPlots& grid, Random& random) {
  const auto seen = [&](int column, int row) {
    return TransposedIf(river.across, frame.RectOf(TransposedIf(river.across, Point{column, row})));
  };
  const auto floor = [&](int column, int row) {
    const SiteId id =
        grid.plot_of_cell[frame.ground.IndexOf(TransposedIf(river.across, Point{column, row}))];
    return id.valid() ? TransposedIf(river.across, grid.plots[id].floor) : seen(column, row);
  };
  const int gap = frame.gutter + Widening(river.width, frame.gutter);
  std::vector<Point> through;
  for (int row = 0; row < river.rows(); ++row) {
    const Rect cell = seen(river.LastBefore(row), row);
    const int west = floor(river.LastBefore(row), row).right() + (gap - 1) / 2;
    const int east = floor(river.FirstBeyond(row), row).x - 1 - gap / 2;
    const int bend = river.borders[row + 1] - river.borders[row];
    if (bend == 0) {
      through.push_back({(west + east) / 2, cell.center().y});
    } else {
      through.push_back({bend > 0 ? west : east, cell.y});
      through.push_back({bend > 0 ? east : west, cell.bottom() - 1});
    }
  }
  const Point map = TransposedIf(river.across, Point{frame.width, frame.height});
  through.insert(through.begin(), {through.front().x, 0});
  through.push_back({through.back().x, map.y - 1});
  for (Point& at : through) at = TransposedIf(river.across, at);
  return RiverBed(river.feature, through, river.width, random);
}

// Its cells, and the gutters between them.
Bed BedOfLake(const LakeCells& lake, const GridFrame& frame) {
  Bed bed = {lake.feature};
  for (const Point cell : lake.cells) {
    Rect rect = frame.RectOf(cell);
    for (const Point next : {cell + Point{1, 0}, cell + Point{0, 1}, cell + Point{1, 1}}) {
      if (frame.ground.Is(next, CellUse::kWater) &&
          frame.ground.Is({next.x, cell.y}, CellUse::kWater) &&
          frame.ground.Is({cell.x, next.y}, CellUse::kWater)) {
        bed.rects.push_back(Hull(rect, frame.RectOf(next)));
      }
    }
    bed.rects.push_back(rect);
  }
  return bed;
}

}  // namespace

std::vector<LakeCells> LakesWanted(const Landscape& landscape, const GridFrame& frame) {
  const int cell = frame.pitch.x * frame.pitch.y;
  std::vector<LakeCells> lakes;
  for (const WantedFeature& wanted : landscape.features) {
    if (wanted.form != FeatureForm::kLake) continue;
    const int side = wanted.across + frame.gutter;
    lakes.push_back(
        {wanted.feature, std::max(1, (side * side * kLakePercent / 100 + cell / 2) / cell)});
  }
  return lakes;
}

int TilesOfRivers(const Landscape& landscape) {
  int tiles = 0;
  for (const WantedFeature& wanted : landscape.features) {
    if (wanted.form == FeatureForm::kRiver) tiles += Widening(wanted.across, kLeastGutter);
  }
  return tiles;
}

void LeadRivers(const Landscape& landscape, int regularity, Random& random, GridFrame& frame) {
  const Point size = {frame.ground.columns, frame.ground.rows};
  const BoxSize cell = frame.FloorOf({});
  for (const WantedFeature& wanted : landscape.features) {
    if (wanted.form != FeatureForm::kRiver || std::min(size.x, size.y) < 2) continue;
    const bool fits_a_cell = wanted.across <= std::min(cell.width, cell.height);
    const int bend_chance = fits_a_cell ? kBendChance * (100 - regularity) / 100 : 0;
    River best;
    for (int tries = 0, most = -kEndless; tries < kRiverTries; ++tries) {
      River river = {wanted.feature, wanted.across, random.Chance(50)};
      river.borders = DrawBorders(TransposedIf(river.across, size), bend_chance, random);
      const int merit = MeritOf(river, frame);
      if (merit <= most) continue;
      most = merit;
      best = std::move(river);
    }
    AddRiver(std::move(best), frame);
  }
}

std::vector<Bed> MakeBeds(const GridFrame& frame, const GridPlots& grid, Random& random) {
  std::vector<Bed> beds;
  beds.reserve(frame.rivers.size() + frame.ground.lakes.size());
  for (const River& river : frame.rivers) beds.push_back(BedOfRiver(river, frame, grid, random));
  for (const LakeCells& lake : frame.ground.lakes) {
    if (!lake.cells.empty()) beds.push_back(BedOfLake(lake, frame));
  }
  return beds;
}

}  // namespace undercroft
