#include "core/layout/grid/frame.h"

#include <algorithm>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "core/base/limits.h"
#include "core/layout/grid/cells.h"
#include "core/layout/refusals.h"

namespace undercroft {
namespace {

// A path needs this much space to wind in, at the default of RoomCounts::spare_percent.
constexpr int kSitesPerHundredSteps = 170;
// The grid's proportions: varied, but never a strip.
constexpr Bounds kRowsPerHundredColumns = {70, 125};
// Large plots never pack perfectly, so they get this percent of the cells that they add.
constexpr int kLargePlotCellsPercent = 130;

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

// Tiles round the grid, which keep the outermost rooms from lining up along the map's edge. Caves
// spread beyond their boxes, and so need more.
constexpr int kFringe = 3;
constexpr int kCaveFringe = 7;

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

// Sets the columns, the rows and the map's size, for at least this many cells.
void SizeGrid(const Recipe& recipe, const Capacity& capacity, int cells, int rows_percent,
              GridFrame& frame) {
  const auto fitted = [](int wanted, int least, int most) {
    return std::min(most, std::max(least, wanted));
  };
  const auto [columns, rows] = capacity.landmarks;
  frame.rows = fitted(SquareRoot(int64_t{cells} * rows_percent / 100), std::max(rows, kFewestRows),
                      capacity.grid.rows);
  frame.columns = fitted(DivideUp(cells, frame.rows), columns, capacity.grid.columns);
  frame.rows = fitted(DivideUp(cells, frame.columns), rows, capacity.grid.rows);

  const BoxSize extent = frame.FloorOf({frame.columns, frame.rows});
  const int fringe = recipe.architecture.super_rooms.share > 0 ? kCaveFringe : kFringe;
  frame.width = recipe.map.width.value_or(extent.width + 2 + 2 * fringe);
  frame.height = recipe.map.height.value_or(extent.height + 2 + 2 * fringe);
  frame.origin = {(frame.width - extent.width) / 2, (frame.height - extent.height) / 2};
  frame.fringe = {std::min(fringe, frame.origin.x - 1), std::min(fringe, frame.origin.y - 1)};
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

}  // namespace

int SitesWanted(const RoomCounts& counts, const std::vector<FixedRole>& fixed) {
  const std::vector<int> first_steps = SplitPath(counts, fixed);
  int sites = 0;
  for (int i = 0; i + 1 < Count(first_steps); ++i) {
    sites += SitesFor(counts, first_steps[i], first_steps[i + 1]);
  }
  return sites;
}

// Gives each district cells in proportion to its sites, but no more than its steps can cross. What
// is left over goes to the first, which the path need not cross.
void ChainDistricts(const RoomCounts& counts, const std::vector<FixedRole>& fixed,
                    GridFrame& frame) {
  const std::vector<int> first_steps = SplitPath(counts, fixed);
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

absl::StatusOr<GridFrame> FrameGrid(const Recipe& recipe, const RoomCounts& counts,
                                    const Needs& needs, const std::vector<FixedRole>& fixed,
                                    Random& random) {
  GridFrame frame = {.sites = SitesWanted(counts, fixed)};
  const Capacity capacity = ChooseCell(recipe, counts, needs, fixed, frame);
  const int rooms = *counts.steps + 1 + counts.branch_rooms.value_or(0);
  if (capacity.plots() < rooms) {
    return MapTooSmall(
        absl::StatusCode::kInvalidArgument, recipe.map,
        absl::StrCat("the grid has plots for ", capacity.plots(), " of the ", rooms, " rooms"));
  }

  const int rows_percent = random.Within(kRowsPerHundredColumns);
  const auto too_large = [&] { return int64_t{frame.width} * frame.height > kMaxTiles; };
  // Near the limit on tiles, the large plots that are only wished for give way.
  for (const int wished : {capacity.wished_cells, 0}) {
    const int large = (capacity.fixed_cells + wished) * kLargePlotCellsPercent / 100;
    const int cells = std::max(frame.sites * kCellsPerHundredSites / 100, frame.sites + large);
    SizeGrid(recipe, capacity, cells, rows_percent, frame);
    if (!too_large()) break;
  }
  if (too_large()) {
    return absl::InvalidArgumentError(absl::StrCat(
        "the map would be ", frame.width, " x ", frame.height, " tiles, past the limit of ",
        kMaxTiles, "; ask for fewer or smaller rooms, or lower map.cell or map.spacing"));
  }
  ChainDistricts(counts, fixed, frame);
  return frame;
}

}  // namespace undercroft
