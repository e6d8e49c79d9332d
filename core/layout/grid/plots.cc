#include "core/layout/grid/plots.h"

#include <algorithm>
#include <cstdint>
#include <optional>

#include "core/recipe/fixed_roles.h"

namespace undercroft {
namespace {

constexpr int kTriesPerPlot = 24;
constexpr int kSitesPerGreatPlot = 25;

class Packer {
 public:
  Packer(const GridFrame& frame, GridPlots& result)
      : frame_(frame), result_(result), spare_cells_(Count(frame.chain) - frame.sites) {
    result.plot_of_cell.resize(frame.chain.size());
    result.plots.reserve(frame.chain.size());
  }

  int spare_cells() const { return spare_cells_; }

  // Takes the cells if they are all on the grid and free.
  bool Claim(const Plot& plot) {
    const Cell end = {plot.first.column + plot.columns, plot.first.row + plot.rows};
    if (end.column > frame_.columns || end.row > frame_.rows) return false;
    for (int row = plot.first.row; row < end.row; ++row) {
      for (int column = plot.first.column; column < end.column; ++column) {
        if (result_.plot_of_cell[frame_.IndexOf({column, row})].valid()) return false;
      }
    }
    const SiteId id = result_.plots.Add(plot);
    for (int row = plot.first.row; row < end.row; ++row) {
      std::fill_n(&result_.plot_of_cell[frame_.IndexOf({plot.first.column, row})], plot.columns,
                  id);
    }
    spare_cells_ -= plot.columns * plot.rows - 1;
    return true;
  }

  // A plot, not yet placed, with at least `size` tiles of floor each way.
  Plot Sized(int size) const {
    Plot plot = {.columns = frame_.CellsFor(size, frame_.pitch.x),
                 .rows = frame_.CellsFor(size, frame_.pitch.y)};
    const int floor = std::min(plot.columns * frame_.pitch.x, plot.rows * frame_.pitch.y);
    plot.pinned = floor - frame_.gutter - 2 * frame_.jitter < size;
    return plot;
  }

 private:
  const GridFrame& frame_;
  GridPlots& result_;
  int spare_cells_;
};

int CellDistance(Cell a, Cell b) { return std::abs(a.column - b.column) + std::abs(a.row - b.row); }

// Works back from the exit, putting each landmark's plot a comfortable walk from the one after it.
void ClaimLandmarks(const Recipe& recipe, const std::vector<FixedRole>& fixed,
                    const GridFrame& frame, Random& random, Packer& packer) {
  std::optional<Cell> after;
  int after_step = 0;
  for (int i = Count(fixed) - 1; i >= 0; --i) {
    const FixedRole& role = fixed[i];
    Plot plot = packer.Sized(recipe.roles[role.role].architecture.size.min);
    if (plot.columns * plot.rows == 1) continue;  // Many plots will do.
    const int district = frame.district_of_step[role.step];
    const bool tethered = after && district == frame.district_of_step[after_step];
    const int first = frame.district_starts[district];
    const int cells = frame.district_starts[district + 1] - first;
    const int walk = after_step - role.step;
    // The chain runs from the entry's side to the exit's, so a place along it suits a step.
    const auto [low, high] = std::ranges::equal_range(frame.district_of_step, district);
    const int step_in_district = role.step - static_cast<int>(low - frame.district_of_step.begin());
    const int along = cells * step_in_district / static_cast<int>(high - low);
    const bool alone = frame.district_starts.size() == 2;
    for (int tries = 0; tries < kTriesPerPlot + cells; ++tries) {
      const bool choosy = tries < kTriesPerPlot;
      if (choosy && tethered && alone) {
        const int reach = std::max(plot.columns + 1, walk * 2 / 3);
        const int across = random.Between(-reach, reach);
        const int down = (reach - std::abs(across)) * (random.Chance(50) ? 1 : -1);
        plot.first = {after->column + across, after->row + down};
      } else if (choosy && !alone) {
        plot.first = frame.chain[first + std::clamp(along + random.Between(-6, 6), 0, cells - 1)];
      } else {
        plot.first = frame.chain[first + (choosy ? random.Below(cells) : tries - kTriesPerPlot)];
      }
      plot.first = {std::clamp(plot.first.column, 0, frame.columns - plot.columns),
                    std::clamp(plot.first.row, 0, frame.rows - plot.rows)};
      if (choosy && tethered && CellDistance(plot.first, *after) > walk + plot.columns) continue;
      if (packer.Claim(plot)) break;
    }
    after = plot.first;
    after_step = role.step;
  }
}

// Claims up to `count` plots of one shape, anywhere, while cells can be spared.
void Scatter(Plot plot, int count, const GridFrame& frame, Random& random, Packer& packer) {
  const int cost = plot.columns * plot.rows - 1;
  for (int tries = 4 * count; tries > 0 && count > 0 && packer.spare_cells() >= cost; --tries) {
    plot.first = frame.chain[random.Below(Count(frame.chain))];
    if (packer.Claim(plot)) --count;
  }
}

// The largest size that a production may ask for.
int LargestProposedSize(const Recipe& recipe) {
  int largest = 0;
  for (const RoleId role : recipe.roles.ids()) {
    const auto is_role = [role](const Landmark& landmark) { return landmark.role == role; };
    if (std::ranges::any_of(recipe.path.landmarks, is_role)) continue;
    largest = std::max(largest, recipe.roles[role].architecture.size.min);
  }
  return largest;
}

// Where four cells meet, one line runs through and the other is broken, so that its two halves can
// be shifted apart. Both run through where a plot's side needs it.
constexpr uint8_t kLevelRuns = 1;
constexpr uint8_t kUprightRuns = 2;

std::vector<uint8_t> ChooseJunctions(const GridFrame& frame, const GridPlots& result,
                                     Random& random) {
  std::vector<uint8_t> junctions(frame.chain.size());  // By the cell to their south-east.
  const auto plot = [&](int column, int row) {
    return result.plot_of_cell[frame.IndexOf({column, row})];
  };
  for (int row = 1; row < frame.rows; ++row) {
    for (int column = 1; column < frame.columns; ++column) {
      uint8_t runs = 0;
      for (const int back : {0, 1}) {
        if (plot(column - 1, row - back) == plot(column, row - back)) runs |= kLevelRuns;
        if (plot(column - back, row - 1) == plot(column - back, row)) runs |= kUprightRuns;
      }
      if (runs == 0)
        runs = (row + column) % 2 == 0 || random.Chance(15) ? kLevelRuns : kUprightRuns;
      junctions[frame.IndexOf({column, row})] = runs;
    }
  }
  return junctions;
}

// How far each cell's west border (`upright`) or north border lies from its line.
std::vector<int> ShiftBorders(const GridFrame& frame, const GridPlots& result,
                              const std::vector<uint8_t>& junctions, bool upright, Random& random) {
  std::vector<int> shifts(frame.chain.size());
  const auto index = [&](int line, int along) {
    return frame.IndexOf(upright ? Cell{line, along} : Cell{along, line});
  };
  const int length = upright ? frame.rows : frame.columns;
  const uint8_t runs = upright ? kUprightRuns : kLevelRuns;
  for (int line = 1; line < (upright ? frame.columns : frame.rows); ++line) {
    for (int start = 0, end = 0; start < length; start = end) {
      bool pinned = false;
      do {
        pinned = pinned || result.plots[result.plot_of_cell[index(line, end)]].pinned ||
                 result.plots[result.plot_of_cell[index(line - 1, end)]].pinned;
        ++end;
      } while (end < length && (junctions[index(line, end)] & runs) != 0);
      const int shift = random.Between(-frame.jitter, frame.jitter);
      for (int along = start; along < end; ++along) shifts[index(line, along)] = pinned ? 0 : shift;
    }
  }
  return shifts;
}

// Moves a plot's sides that are on the edge of the grid out into the fringe, or a little way in.
void StickOut(const GridFrame& frame, Random& random, Plot& plot) {
  const auto stray = [&](bool on_edge, int fringe, int length) {
    if (!on_edge) return 0;
    const bool may_shrink =
        !plot.pinned && length >= frame.pitch.y - frame.gutter && plot.columns * plot.rows == 1;
    return random.Between(may_shrink ? -frame.jitter : 0, fringe * 2 / 3);
  };
  Rect& floor = plot.floor;
  const int west = stray(plot.first.column == 0, frame.fringe.x, floor.width);
  const int east =
      stray(plot.first.column + plot.columns == frame.columns, frame.fringe.x, floor.width + west);
  const int north = stray(plot.first.row == 0, frame.fringe.y, floor.height);
  const int south =
      stray(plot.first.row + plot.rows == frame.rows, frame.fringe.y, floor.height + north);
  floor = {floor.x - west, floor.y - north, floor.width + west + east,
           floor.height + north + south};
}

void PlaceFloors(const GridFrame& frame, Random& random, GridPlots& result) {
  const std::vector<uint8_t> junctions = ChooseJunctions(frame, result, random);
  const std::vector<int> west = ShiftBorders(frame, result, junctions, true, random);
  const std::vector<int> north = ShiftBorders(frame, result, junctions, false, random);
  const auto x_of = [&](int column, int row) {
    const int shift = column < frame.columns ? west[frame.IndexOf({column, row})] : 0;
    return frame.origin.x + column * frame.pitch.x + shift;
  };
  const auto y_of = [&](int column, int row) {
    const int shift = row < frame.rows ? north[frame.IndexOf({column, row})] : 0;
    return frame.origin.y + row * frame.pitch.y + shift;
  };
  for (Plot& plot : result.plots) {
    const auto [column, row] = plot.first;
    const Point corner = {x_of(column, row), y_of(column, row)};
    plot.floor = {corner.x, corner.y, x_of(column + plot.columns, row) - corner.x - frame.gutter,
                  y_of(column, row + plot.rows) - corner.y - frame.gutter};
    StickOut(frame, random, plot);
  }
}

}  // namespace

GridPlots MakePlots(const Recipe& recipe, const std::vector<FixedRole>& fixed,
                    const GridFrame& frame, Random& random) {
  GridPlots result;
  Packer packer(frame, result);
  ClaimLandmarks(recipe, fixed, frame, random, packer);
  const int great_plots = 1 + frame.sites / kSitesPerGreatPlot;
  const Plot greatest = packer.Sized(LargestProposedSize(recipe));
  if (greatest.columns * greatest.rows > 4) Scatter(greatest, great_plots, frame, random, packer);
  Scatter({.columns = 2, .rows = 2}, great_plots - 1, frame, random, packer);
  Scatter({.columns = 1, .rows = 2}, packer.spare_cells() * 2 / 5, frame, random, packer);
  Scatter({.columns = 2, .rows = 1}, packer.spare_cells(), frame, random, packer);
  for (const Cell cell : frame.chain) packer.Claim({.first = cell});
  PlaceFloors(frame, random, result);
  return result;
}

}  // namespace undercroft
