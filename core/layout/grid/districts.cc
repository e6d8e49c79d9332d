#include "core/layout/grid/districts.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <numeric>

#include "core/layout/grid/figures.h"
#include "core/layout/grid/spine.h"

namespace undercroft {
namespace {

// A path needs this much space to wind in, at the default of RoomCounts::spare_percent.
constexpr int kSitesPerHundredSteps = 170;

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
// The same for a path that has only a guide, which it may leave.
constexpr int kGuidedPercent = 90;
// How far a district may stray from its even share of the spine that is left.
constexpr Bounds kEvenLengthPercent = {50, 110};
// Of the cells wanted. The rooms would be lost in more.
constexpr int kRoomiestPercent = 150;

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

// A cell of the chain, and how far along the path's way it lies, in hundredths of a cell.
struct ChainCell {
  Point cell;
  int along = 0;
};

// Lists the cells band by band, to and fro.
std::vector<ChainCell> WindChain(int side, int districts, const Ground& ground) {
  const int band_rows = std::max(side, ground.rows / districts);
  const int bands = std::max(1, ground.rows / band_rows);
  const int breadth = std::min({ground.columns, ground.rows, side});
  std::vector<ChainCell> chain;
  chain.reserve(ground.uses.size());
  for (int band = 0, passed = 0; band < bands; ++band) {
    for (int along = 0; along < ground.columns; ++along) {
      const int column = band % 2 == 0 ? along : ground.columns - 1 - along;
      for (int row = band * ground.rows / bands; row < (band + 1) * ground.rows / bands; ++row) {
        if (ground.Open({column, row})) chain.push_back({{column, row}, 100 * passed / breadth});
        ++passed;
      }
    }
  }
  return chain;
}

std::vector<ChainCell> ChainAlongSpine(const Ground& ground) {
  const std::vector<int> places = PlacesOnSpine(ground);
  std::vector<ChainCell> chain;
  for (int index = 0; index < Count(places); ++index) {
    if (ground.uses[index] != CellUse::kOpen) continue;
    chain.push_back({ground.CellAt(index), 100 * places[index]});
  }
  std::ranges::stable_sort(chain, {}, &ChainCell::along);
  return chain;
}

// Where a district starts that ends at `end`. It has its share of the cells if its `length` then
// allows, and never only some of those that are level with each other, which may not be joined.
int StartOfDistrict(const std::vector<ChainCell>& chain, int end, int share, Bounds length) {
  const auto length_from = [&](int start) { return chain[end - 1].along - chain[start].along; };
  int start = end - std::max(1, share);
  while (start > 0 && length_from(start) < length.min) --start;
  while (length_from(start) > length.max) ++start;
  while (start > 0 && chain[start - 1].along == chain[start].along) --start;
  return start;
}

// The path takes the end of a spine that is too long for it, and leaves the rest to its branches.
// From a set entry it takes the start.
std::vector<Point> GuideAlong(const Ground& ground, int steps, int plot_percent) {
  const std::vector<Point>& spine = ground.spine;
  const int length = std::min(Count(spine) - 1, steps * plot_percent / 100 * kGuidedPercent / 100);
  const int last = ground.entry ? length : Count(spine) - 1;
  std::vector<Point> guide;
  for (int step = 0; step <= steps; ++step) {
    guide.push_back(spine[last - length * (steps - step) / steps]);
  }
  return guide;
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

void SettleGround(const Landscape& landscape, int cells, bool square, Random& random,
                  Ground& ground) {
  KeepLargestPiece(ground);
  if (ground.OpenCells() == 0) return;
  const bool ring = landscape.outline->form == Outline::Form::kRing;
  const Chain chain = ring ? Chain::kRing : landscape.chain;
  if (chain != Chain::kWinding) StretchFigure(chain, square, random, ground);
  JoinSpine(ground);
  if (100 * ground.OpenCells() <= kRoomiestPercent * cells) return;
  const int length = std::min(Count(ground.spine), std::max(2, cells / kFewestRows));
  if (!ground.entry) ground.spine.erase(ground.spine.begin(), ground.spine.end() - length);
  ground.spine.resize(length);
  KeepNearest(ground.spine, cells, square, random, ground);
  MendGround(ground);
}

void MendGround(Ground& ground) {
  KeepLargestPiece(ground);
  if (!ground.spine.empty() && ground.OpenCells() > 0) JoinSpine(ground);
}

// Gives each district cells in proportion to its sites, but no more than its steps can cross. What
// is left over goes to the first, which the path need not cross.
Districts ChainDistricts(const RoomCounts& counts, const std::vector<FixedRole>& fixed,
                         int plot_percent, Ground& ground, WorkMeter& meter) {
  const std::vector<int> first_steps = SplitPath(counts, fixed);
  const int count = Count(first_steps) - 1;
  const int cells = ground.OpenCells();
  Districts districts = {.starts = std::vector(count + 1, 0)};
  std::vector<int> sites(count);
  for (int i = 0; i < count; ++i) {
    sites[i] = SitesFor(counts, first_steps[i], first_steps[i + 1]);
    districts.of_step.resize(first_steps[i + 1], i);
  }
  const int side = std::max(kFewestRows, SquareRoot(cells / count));
  if (ground.entry) JoinSpine(ground);
  const bool has_spine = !ground.spine.empty();
  if (has_spine && count == 1) districts.guide = GuideAlong(ground, *counts.steps, plot_percent);
  if (has_spine && count > 1) WindSpine(side, ground, meter);
  const std::vector<ChainCell> chain =
      has_spine ? ChainAlongSpine(ground) : WindChain(side, count, ground);
  districts.chain.reserve(cells);
  for (const ChainCell& link : chain) districts.chain.push_back(link.cell);

  const int total = std::accumulate(sites.begin(), sites.end(), 0);
  districts.starts[count] = cells;
  for (int i = count - 1, left = total; i > 0; left -= sites[i--]) {
    const int end = districts.starts[i + 1];
    const int64_t share =
        std::min(int64_t{cells} * sites[i] / total, int64_t{end} * sites[i] / left);
    const int steps = first_steps[i + 1] - first_steps[i];
    Bounds length = {0, has_spine || i + 1 < count ? steps * kForwardPercent : kEndless};
    if (has_spine) {
      // Many cells may be level with one place, as a star's side arms are with its hub. Sharing by
      // cells alone would then leave too little of the spine to the districts beyond it.
      const int even = static_cast<int>(int64_t{chain[end - 1].along} * steps / first_steps[i + 1]);
      length = {even * kEvenLengthPercent.min / 100,
                std::min(length.max, even * kEvenLengthPercent.max / 100)};
    }
    districts.starts[i] = std::max(i, StartOfDistrict(chain, end, static_cast<int>(share), length));
  }
  return districts;
}

}  // namespace undercroft
