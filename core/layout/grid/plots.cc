#include "core/layout/grid/plots.h"

#include <algorithm>
#include <cstdlib>
#include <optional>

namespace undercroft {
namespace {

// Random places tried for a landmark's plot, before any free place in its district will do.
constexpr int kTriesPerLandmark = 24;
// Cells along the chain by which those places may miss the one that suits the landmark's step.
constexpr int kLandmarkPlay = 6;
// Random places tried for a plot that only adds variety, and for one that a role needs.
constexpr int kTriesPerPlot = 4;
constexpr int kTriesPerNeededPlot = 16;
// Plots of 2 x 2 cells or more are rare, so that large rooms stand out.
constexpr int kSitesPerLargePlot = 25;
// Of the cells still to spare, the percent that make tall plots. The rest make wide ones.
constexpr int kTallPercent = 40;

// The cells between two landmarks that are `steps` apart: fewer, so that the path can wind.
int CellsApart(int steps) { return steps * 2 / 3; }

class Packer {
 public:
  Packer(const GridFrame& frame, GridPlots& result)
      : frame_(frame), result_(result), spare_cells_(Count(frame.districts.chain) - frame.sites) {
    result.plot_of_cell.resize(frame.ground.uses.size());
    result.plots.reserve(frame.ground.uses.size());
  }

  int spare_cells() const { return spare_cells_; }

  // Takes the cells if they are all free and on one bank of each river. A plot that is `needed`
  // may reach into the rock.
  bool Place(const Plot& plot, bool needed) {
    const Ground& ground = frame_.ground;
    const Rect cells = {plot.first.x, plot.first.y, plot.columns, plot.rows};
    if (!ground.bounds().Contains(cells)) return false;
    int open = 0;
    for (int row = cells.y; row < cells.bottom(); ++row) {
      for (int column = cells.x; column < cells.right(); ++column) {
        const int index = ground.IndexOf({column, row});
        const CellUse use = ground.uses[index];
        if (result_.plot_of_cell[index].valid()) return false;
        if (use != CellUse::kOpen && !(needed && use == CellUse::kRock)) return false;
        if (frame_.shifts[index] != frame_.shifts[ground.IndexOf(plot.first)]) return false;
        open += use == CellUse::kOpen ? 1 : 0;
      }
    }
    if (open == 0) return false;
    const SiteId id = result_.plots.Add(plot);
    for (int row = cells.y; row < cells.bottom(); ++row) {
      std::fill_n(&result_.plot_of_cell[ground.IndexOf({cells.x, row})], plot.columns, id);
    }
    spare_cells_ -= open - 1;
    return true;
  }
  SiteId last() const { return SiteId(result_.plots.count() - 1); }

  // A plot, not yet placed, with at least this much floor.
  Plot Sized(BoxSize box) const {
    const CellSpan span = frame_.CellsFor(box);
    Plot plot = {.columns = span.columns, .rows = span.rows};
    const int stray = 2 * frame_.jitter;
    plot.pinned = !Holds(frame_.FloorOf(span), {box.width + stray, box.height + stray});
    return plot;
  }

 private:
  const GridFrame& frame_;
  GridPlots& result_;
  int spare_cells_;
};

// Puts the plot over the cell, or as near to it as there is space.
bool PlaceNear(Plot plot, Point cell, const Ground& ground, Packer& packer, WorkMeter& meter) {
  const Point ideal = cell - Point{(plot.columns - 1) / 2, (plot.rows - 1) / 2};
  for (int off = 0; off < ground.columns + ground.rows && meter.Spend(off); ++off) {
    for (int across = -off; across <= off; ++across) {
      for (const int sign : {-1, 1}) {
        plot.first = ideal + Point{across, sign * (off - std::abs(across))};
        if (packer.Place(plot, true)) return true;
      }
    }
  }
  return false;
}

// Returns each step's plot, where it has one.
std::vector<SiteId> PlaceLandmarksOnGuide(const Recipe& recipe, const Needs& needs,
                                          const std::vector<FixedRole>& fixed,
                                          const GridFrame& frame, Packer& packer,
                                          WorkMeter& meter) {
  std::vector<SiteId> plots(frame.districts.guide.size());
  for (int i = Count(fixed) - 1; i >= 0; --i) {
    const FixedRole& role = fixed[i];
    const Plot plot = packer.Sized(LandmarkBox(recipe, role.role, needs));
    if (plot.cells() == 1) continue;
    if (PlaceNear(plot, frame.districts.guide[role.step], frame.ground, packer, meter)) {
      plots[role.step] = packer.last();
    }
  }
  return plots;
}

// Works back from the exit, putting each landmark's plot an easy walk from the one after it.
void PlaceLandmarkPlots(const Recipe& recipe, const Needs& needs,
                        const std::vector<FixedRole>& fixed, const GridFrame& frame, Random& random,
                        Packer& packer, WorkMeter& meter) {
  std::optional<Point> after;
  int after_step = 0;
  for (int i = Count(fixed) - 1; i >= 0; --i) {
    const FixedRole& role = fixed[i];
    Plot plot = packer.Sized(LandmarkBox(recipe, role.role, needs));
    if (plot.cells() == 1) continue;  // Many plots will do.
    const int district = frame.districts.of_step[role.step];
    const bool in_same_district = after && district == frame.districts.of_step[after_step];
    const int first = frame.districts.starts[district];
    const int cells = frame.districts.starts[district + 1] - first;
    const int steps = after_step - role.step;
    // The chain runs from the entry's side to the exit's, so a place along it suits a step.
    const auto [low, high] = std::ranges::equal_range(frame.districts.of_step, district);
    const int step_in_district =
        role.step - static_cast<int>(low - frame.districts.of_step.begin());
    const int along = cells * step_in_district / static_cast<int>(high - low);
    const bool one_district = frame.districts.count() == 1;
    for (int tries = 0; tries < kTriesPerLandmark + cells; ++tries) {
      if (!meter.Spend()) return;
      const bool at_random = tries < kTriesPerLandmark;
      if (at_random && in_same_district && one_district) {
        const int reach = std::max(plot.columns + 1, CellsApart(steps));
        const int across = random.Between(-reach, reach);
        const int down = (reach - std::abs(across)) * (random.Chance(50) ? 1 : -1);
        plot.first = {after->x + across, after->y + down};
      } else if (at_random && !one_district) {
        const int miss = random.Between(-kLandmarkPlay, kLandmarkPlay);
        plot.first = frame.districts.chain[first + std::clamp(along + miss, 0, cells - 1)];
      } else {
        plot.first =
            frame.districts
                .chain[first + (at_random ? random.Below(cells) : tries - kTriesPerLandmark)];
      }
      plot.first = {std::clamp(plot.first.x, 0, frame.ground.columns - plot.columns),
                    std::clamp(plot.first.y, 0, frame.ground.rows - plot.rows)};
      const bool too_far =
          at_random && in_same_district && Manhattan(plot.first, *after) > steps + plot.columns;
      if (!too_far && packer.Place(plot, true)) break;
    }
    after = plot.first;
    after_step = role.step;
  }
}

// Places up to `count` plots of one shape, anywhere, while cells can be spared.
void ScatterPlots(Plot plot, int count, const GridFrame& frame, Random& random, Packer& packer) {
  const int cost = plot.cells() - 1;
  for (int tries = (plot.made_for.valid() ? kTriesPerNeededPlot : kTriesPerPlot) * count;
       tries > 0 && count > 0 && packer.spare_cells() >= cost; --tries) {
    plot.first = frame.districts.chain[random.Below(Count(frame.districts.chain))];
    if (packer.Place(plot, plot.made_for.valid())) --count;
  }
  if (!frame.IsGiant({plot.columns, plot.rows})) return;
  // Few places hold one, so each is tried.
  for (const Point cell : frame.districts.chain) {
    if (count == 0 || packer.spare_cells() < cost) return;
    plot.first = cell;
    if (packer.Place(plot, true)) --count;
  }
}

}  // namespace

GridPlots MakePlots(const Recipe& recipe, const Needs& needs, const std::vector<FixedRole>& fixed,
                    const GridFrame& frame, Random& random, WorkMeter& meter) {
  GridPlots result;
  Packer packer(frame, result);
  if (frame.districts.guide.empty()) {
    PlaceLandmarkPlots(recipe, needs, fixed, frame, random, packer, meter);
  } else {
    result.landmarks = PlaceLandmarksOnGuide(recipe, needs, fixed, frame, packer, meter);
  }
  if (meter.cancelled() || !meter.Spend(Count(frame.districts.chain))) return result;
  for (const LargePlots& wanted : needs.large) {
    Plot plot = packer.Sized(wanted.box);
    plot.made_for = wanted.role;
    if (!meter.Spend(kTriesPerNeededPlot * frame.CountOf(wanted))) return result;
    ScatterPlots(plot, frame.CountOf(wanted), frame, random, packer);
  }
  const auto vary = [&](CellSpan span, int count) {
    if (!Holds(needs.largest, frame.FloorOf(span))) return;
    ScatterPlots({.columns = span.columns, .rows = span.rows}, count, frame, random, packer);
  };
  vary({2, 2}, frame.sites / kSitesPerLargePlot);
  vary({1, 2}, packer.spare_cells() * kTallPercent / 100);
  vary({2, 1}, packer.spare_cells());
  for (const Point cell : frame.districts.chain) packer.Place({.first = cell}, false);
  return result;
}

}  // namespace undercroft
