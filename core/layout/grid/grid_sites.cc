#include "core/layout/grid/grid_sites.h"

#include <algorithm>
#include <cassert>

#include "core/base/limits.h"
#include "core/base/status.h"
#include "core/layout/fit.h"
#include "core/layout/grid/cells.h"
#include "core/layout/grid/entry_plot.h"
#include "core/layout/grid/floors.h"
#include "core/layout/grid/links.h"
#include "core/layout/grid/plots.h"
#include "core/layout/grid/waters.h"
#include "core/layout/refusals.h"
#include "core/recipe/fixed_roles.h"

namespace undercroft {
namespace {

// Tiles beyond the gutter that a room may spread, into a plot that no room has taken.
constexpr int kReachIntoNeighbour = 2;

Site SiteOn(const Plot& plot, int longest, const GridFrame& frame) {
  const int width = std::min(plot.floor.width, longest);
  const int height = std::min(plot.floor.height, longest);
  const Rect box = {plot.floor.x + (plot.floor.width - width) / 2,
                    plot.floor.y + (plot.floor.height - height) / 2, width, height};
  const Rect inside = {1, 1, frame.width - 2, frame.height - 2};
  return {box, Intersection(box.Grown(frame.gutter + kReachIntoNeighbour), inside), box.center(), 0,
          plot.made_for};
}

// The plots along the guide. A landmark's is kept for its own step.
std::vector<SiteId> ProposePath(const GridFrame& frame, const GridPlots& grid) {
  std::vector<SiteId> path = grid.landmarks;
  for (int step = 0; step < Count(path); ++step) {
    const SiteId plot = grid.plot_of_cell[frame.ground.IndexOf(frame.districts.guide[step])];
    if (!path[step].valid() && std::ranges::count(grid.landmarks, plot) == 0) path[step] = plot;
  }
  return path;
}

}  // namespace

absl::StatusOr<Sites> MakeGridSites(const Recipe& recipe, const RoomCounts& counts, Random random,
                                    WorkMeter& meter) {
  assert(counts.steps);
  UC_RETURN_IF_ERROR(CheckCorridorsFit(recipe));
  const Needs needs = NeedsOf(recipe, counts, nullptr);
  const std::vector<FixedRole> fixed = FixedRoles(recipe, *counts.steps);
  UC_ASSIGN_OR_RETURN(GridFrame frame, FrameGrid(recipe, counts, needs, fixed, random, meter));
  GridPlots grid = MakePlots(recipe, needs, fixed, frame, random, meter);
  if (meter.cancelled() || !meter.Spend(Count(frame.districts.chain))) {
    return absl::CancelledError("cancelled");
  }
  PlaceFloors(frame, needs, recipe.map.regularity, random, grid);

  Sites sites = {.width = frame.width, .height = frame.height};
  sites.sites.reserve(grid.plots.size());
  for (const Plot& plot : grid.plots)
    sites.sites.Add(SiteOn(plot, recipe.architecture.longest_box, frame));
  // A plot that spans two districts belongs to the later.
  for (int district = 0; district < frame.districts.count(); ++district) {
    for (int i = frame.districts.starts[district]; i < frame.districts.starts[district + 1]; ++i) {
      sites.sites[grid.plot_of_cell[frame.ground.IndexOf(frame.districts.chain[i])]].district =
          district;
    }
  }
  sites.district_of_step = std::move(frame.districts.of_step);
  sites.proposed_path = ProposePath(frame, grid);
  sites.beds = MakeBeds(frame, grid, random);

  OfferLinks(recipe, counts, needs, frame, grid, random, sites, meter);
  if (meter.cancelled()) return absl::CancelledError("cancelled");
  if (recipe.path.entry_at) {
    UC_RETURN_IF_ERROR(PlantEntry(recipe, counts.landscape, needs, random, sites));
  }
  IndexCandidates(sites);
  if (frame.gutter > kMaxDoorDepth) {
    for (const SiteId id : sites.sites.ids()) SaveForDoorRoom(id, needs, random, sites);
  }
  return sites;
}

int MostGridRooms(const Recipe& recipe) {
  // Asked for more than any map holds, the cells shrink as far as they can.
  const int steps = recipe.path.steps->max;
  RoomCounts counts = {steps, recipe.branches.rooms.value_or(Bounds{steps, steps}).min};
  const Needs needs = NeedsOf(recipe, counts, nullptr);
  GridFrame frame = {.sites = 2 * kMaxRooms};
  Loss loss;
  for (const Outline& outline : recipe.map.outlines) {
    // The cells on its edge are lost too.
    constexpr int kKeptPercent = 75;
    if (outline.whole()) continue;
    loss.open_percent = std::min(loss.open_percent, outline.Percent() * kKeptPercent / 100);
  }
  return ChooseCell(recipe, counts, needs, FixedRoles(recipe, steps), loss, frame).usable_plots();
}

}  // namespace undercroft
