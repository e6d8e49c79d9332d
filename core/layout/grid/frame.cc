#include "core/layout/grid/frame.h"

#include <algorithm>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "core/base/limits.h"

namespace undercroft {
namespace {

constexpr int kCellsPerHundredSites = 140;  // Once some cells have merged into larger plots.
// A path needs this much space to wind in, at the default of RoomCounts::spare_percent.
constexpr int kSitesPerHundredSteps = 170;
// The grid's proportions: varied, but never a strip.
constexpr Bounds kRowsPerHundredColumns = {70, 125};
constexpr int kFewestRows = 4;  // Or columns. On fewer, a path can hardly turn round.

// What a district has, at least. The steps are few enough that backtracking never traps itself, and
// the sites enough for a path with few branches to turn round in.
constexpr int kDistrictSteps = 14;
constexpr int kDistrictSites = 56;
// A square district of n sites takes about 1.7 * sqrt(n) steps to cross at leisure, so one with
// more rooms at each step needs this many more steps for each.
constexpr int kDistrictStepsPerRoom = 4;
constexpr int kLandmarkClearance = 4;  // Steps between a landmark and a district's border.
// The share of its steps that a path is counted on to spend going forward, and not winding.
constexpr int kForwardPercent = 75;

// On a roomy map cells grow up to this percent of `map.cell`, so that the dungeon fills the map.
constexpr int kLargestCellPercent = 150;
constexpr int kUsablePlotsPerThousand = 875;  // No search can use quite every plot.
// Tiles round the grid, which keep the outermost rooms from lining up along the map's edge. Caves
// spread beyond their boxes, and so need more.
constexpr int kFringe = 3;
constexpr int kCaveFringe = 7;

// Cells are a sixth wider than tall, so that rooms are seldom square.
int CellWidth(int height) { return height + height / 6; }

// Borders stray by up to a third of a cell, so that rooms differ in size, but always leave a wall
// that the narrowest corridor can meet.
int JitterOf(int cell, int corridor) { return std::min(cell / 3, (cell - corridor - 2) / 2); }

int DivideUp(int a, int b) { return (a + b - 1) / b; }

int SitesFor(const RoomCounts& counts, int first_step, int last_step) {
  const int path = last_step - first_step;
  const int rooms = std::accumulate(counts.branch_share.begin() + first_step,
                                    counts.branch_share.begin() + last_step, path);
  const int more_spare = counts.spare_percent - RoomCounts().spare_percent;
  return DivideUp(
      std::max(path * (kSitesPerHundredSteps + more_spare), rooms * (100 + counts.spare_percent)),
      100);
}

// The first step of each district, and the number of path rooms last.
std::vector<int> SplitPath(const RoomCounts& counts, const std::vector<FixedRole>& fixed) {
  const int path = *counts.steps + 1;
  const int densest = 1 + *std::ranges::max_element(counts.branch_share);
  const int thinnest = kDistrictSites * path / SitesFor(counts, 0, path);
  const int districts =
      std::max(1, path / std::max({kDistrictSteps, kDistrictStepsPerRoom * densest, thinnest}));
  std::vector<int> starts = {0};
  for (int district = 1; district < districts; ++district) {
    const int step = district * path / districts;
    const auto too_near = [step](const FixedRole& role) {
      return std::abs(role.step - step) < kLandmarkClearance;
    };
    if (std::ranges::none_of(fixed, too_near)) starts.push_back(step);
  }
  starts.push_back(path);
  return starts;
}

// Sets the pitch, gutter and jitter for cells with `cell` tiles of floor.
void SetCell(const Recipe& recipe, const RoomCounts& counts, int cell, GridFrame& frame) {
  const CorridorStyle& style = recipe.corridors;
  // Slants and noise need space beside the corridor.
  const int play = (style.mode == CorridorMode::kFlex ? 1 : 0) + (style.noise + 1) / 2;
  const int gutter = std::max(recipe.map.spacing, style.width.min + 2 + play);
  frame.gutter = (cell + gutter) * counts.stretch_percent / 100 - cell;
  frame.pitch = {CellWidth(cell) + frame.gutter, cell + frame.gutter};
  frame.jitter = JitterOf(cell, style.width.min);
}

// The cells that fit along a side of the map, or no limit where that side is not set.
int CellsAlong(std::optional<int> side, int pitch, int gutter) {
  return side ? (*side - 2 + gutter) / pitch : kMaxMapSide / pitch - 1;
}

// What the map can hold, at one size of cell.
struct Capacity {
  int columns = 0;
  int rows = 0;
  int extra_cells = 0;  // What the fixed roles' plots take beyond one cell each.
  bool holds_landmarks = true;

  int plots() const { return holds_landmarks ? columns * rows - extra_cells : 0; }
};

Capacity CapacityOf(const Recipe& recipe, const std::vector<FixedRole>& fixed,
                    const GridFrame& frame) {
  Capacity capacity = {CellsAlong(recipe.map.width, frame.pitch.x, frame.gutter),
                       CellsAlong(recipe.map.height, frame.pitch.y, frame.gutter)};
  for (const FixedRole& role : fixed) {
    const int size = recipe.roles[role.role].architecture.least_square();
    const int columns = frame.CellsFor(size, frame.pitch.x);
    const int rows = frame.CellsFor(size, frame.pitch.y);
    capacity.extra_cells += columns * rows - 1;
    capacity.holds_landmarks =
        capacity.holds_landmarks && columns <= capacity.columns && rows <= capacity.rows;
  }
  return capacity;
}

// Picks the cell size: the recipe's, larger to fill a roomy map, smaller to fit a tight one.
Capacity ChooseCell(const Recipe& recipe, const RoomCounts& counts,
                    const std::vector<FixedRole>& fixed, GridFrame& frame) {
  // A corridor, a tile of wall on each side, and one to spare.
  const int smallest = recipe.corridors.width.min + 3;
  const int usual = std::max(recipe.map.cell, smallest + 1);
  const bool sized = recipe.map.width && recipe.map.height;
  for (int cell = sized ? usual * kLargestCellPercent / 100 : usual;; --cell) {
    SetCell(recipe, counts, cell, frame);
    const Capacity capacity = CapacityOf(recipe, fixed, frame);
    // Cells grow only where that leaves plenty of them.
    const bool grown = cell > usual;
    const int wanted = grown ? frame.sites * kCellsPerHundredSites / 100 : frame.sites;
    const bool narrow = std::min(capacity.columns, capacity.rows) < kFewestRows + (grown ? 1 : 0);
    if ((capacity.plots() >= wanted && !narrow) || cell == smallest) return capacity;
  }
}

// Lists the cells band by band, to and fro.
void WindChain(int band_rows, GridFrame& frame) {
  const int bands = std::max(1, frame.rows / band_rows);
  frame.chain.reserve(static_cast<size_t>(frame.columns) * frame.rows);
  for (int band = 0; band < bands; ++band) {
    for (int along = 0; along < frame.columns; ++along) {
      const int column = band % 2 == 0 ? along : frame.columns - 1 - along;
      for (int row = band * frame.rows / bands; row < (band + 1) * frame.rows / bands; ++row) {
        frame.chain.push_back({column, row});
      }
    }
  }
}

// Gives each district cells in proportion to its sites, but no more than its steps can cross. What
// is left over goes to the first, which the path need not cross.
void ShareOutCells(const RoomCounts& counts, const std::vector<int>& first_steps,
                   GridFrame& frame) {
  const int districts = Count(first_steps) - 1;
  const int cells = frame.columns * frame.rows;
  std::vector<int> sites(districts);
  for (int i = 0; i < districts; ++i) {
    sites[i] = SitesFor(counts, first_steps[i], first_steps[i + 1]);
    frame.district_of_step.resize(first_steps[i + 1], i);
  }
  const int total = std::accumulate(sites.begin(), sites.end(), 0);
  const int band_rows = std::max(kFewestRows, SquareRoot(cells / districts));
  WindChain(std::max(band_rows, cells / districts / frame.columns), frame);

  const int breadth = std::min({frame.columns, frame.rows, band_rows});
  frame.district_starts.assign(districts + 1, 0);
  frame.district_starts[districts] = cells;
  for (int i = districts - 1; i > 0; --i) {
    const int crossable = (first_steps[i + 1] - first_steps[i]) * breadth * kForwardPercent / 100;
    const int share = static_cast<int>(int64_t{cells} * sites[i] / total);
    frame.district_starts[i] =
        frame.district_starts[i + 1] - (i + 1 < districts ? std::min(share, crossable) : share);
  }
}

}  // namespace

absl::StatusOr<GridFrame> FrameGrid(const Recipe& recipe, const RoomCounts& counts,
                                    const std::vector<FixedRole>& fixed, Random& random) {
  const std::vector<int> first_steps = SplitPath(counts, fixed);
  GridFrame frame;
  for (int i = 0; i + 1 < Count(first_steps); ++i) {
    frame.sites += SitesFor(counts, first_steps[i], first_steps[i + 1]);
  }

  const Capacity capacity = ChooseCell(recipe, counts, fixed, frame);
  const int rooms = *counts.steps + 1 + counts.branch_rooms.value_or(0);
  const int most_rooms =
      std::max(0, static_cast<int>(int64_t{capacity.plots()} * kUsablePlotsPerThousand / 1000));
  if (most_rooms < rooms) {
    const auto side = [](std::optional<int> tiles) { return tiles ? absl::StrCat(*tiles) : "any"; };
    return absl::InvalidArgumentError(absl::StrCat(
        "the map is too small: ", side(recipe.map.width), " x ", side(recipe.map.height),
        " tiles hold at most ", most_rooms, " of the ", rooms,
        " rooms; raise map.width and map.height, or lower path.steps and branches.rooms"));
  }

  const int cells =
      std::max(frame.sites * kCellsPerHundredSites / 100, frame.sites + capacity.extra_cells);
  frame.rows =
      std::min(capacity.rows,
               std::max(kFewestRows,
                        SquareRoot(int64_t{cells} * random.Within(kRowsPerHundredColumns) / 100)));
  frame.columns = std::min(capacity.columns, DivideUp(cells, frame.rows));
  frame.rows = std::min(capacity.rows, DivideUp(cells, frame.columns));

  const Point extent = {frame.columns * frame.pitch.x - frame.gutter,
                        frame.rows * frame.pitch.y - frame.gutter};
  const int fringe = recipe.architecture.super_rooms.share > 0 ? kCaveFringe : kFringe;
  frame.width = recipe.map.width.value_or(extent.x + 2 + 2 * fringe);
  frame.height = recipe.map.height.value_or(extent.y + 2 + 2 * fringe);
  frame.origin = {(frame.width - extent.x) / 2, (frame.height - extent.y) / 2};
  frame.fringe = {std::min(fringe, frame.origin.x - 1), std::min(fringe, frame.origin.y - 1)};
  if (int64_t{frame.width} * frame.height > kMaxTiles) {
    return absl::InvalidArgumentError(absl::StrCat(
        "the map would be ", frame.width, " x ", frame.height, " tiles, past the limit of ",
        kMaxTiles, "; ask for fewer rooms, or lower map.cell or map.spacing"));
  }
  ShareOutCells(counts, first_steps, frame);
  return frame;
}

}  // namespace undercroft
