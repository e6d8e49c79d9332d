#include "core/layout/grid/grid_sites.h"

#include <algorithm>
#include <cassert>

#include "core/base/limits.h"
#include "core/base/status.h"
#include "core/layout/axes.h"
#include "core/layout/fit.h"
#include "core/layout/grid/cells.h"
#include "core/layout/grid/floors.h"
#include "core/layout/grid/plots.h"
#include "core/layout/refusals.h"
#include "core/recipe/fixed_roles.h"

namespace undercroft {
namespace {

// A pair of sites draws its weight from below this, so that branches grow like a random maze.
constexpr int kWeights = 1000;
// Added to a dog-leg's weight, or taken off for flex corridors, which are meant to slant. The noise
// is larger, so that both shapes are seen in either mode.
constexpr int kDogLegHandicap = kWeights / 8;
constexpr int kDogLegNoise = kWeights / 4;
// See Sites::depth_weight. Six links from the path weigh as much as the largest draw, which keeps
// branches short.
constexpr int kDepthWeight = kWeights / 6;

constexpr int kFlexStray = 3;  // Tiles off a room's axis, so that flex corridors do not line up.
// A dog-leg that shifts by fewer tiles looks like a mistake where a straight corridor would do.
constexpr int kLeastDogLeg = 2;
// Tiles beyond the gutter that a room may spread, into a plot that no room has taken.
constexpr int kReachIntoNeighbour = 2;

constexpr int kCandidatesPerPlot = 4;  // Usually: a straight one and a dog-leg, east and south.

Site SiteOn(const Plot& plot, int longest, const GridFrame& frame) {
  const int width = std::min(plot.floor.width, longest);
  const int height = std::min(plot.floor.height, longest);
  const Rect box = {plot.floor.x + (plot.floor.width - width) / 2,
                    plot.floor.y + (plot.floor.height - height) / 2, width, height};
  const Rect inside = {1, 1, frame.width - 2, frame.height - 2};
  return {box, Intersection(box.Grown(frame.gutter + kReachIntoNeighbour), inside), box.center(), 0,
          plot.made_for};
}

// Two neighbouring sites, seen so that the first is to the left of the second.
struct Pair {
  std::array<SiteId, 2> ids;
  bool horizontal;  // Whether that is how they really lie, rather than one above the other.
  int gutter_start;
  int gutter;

  Point At(int x, int y) const { return TransposedIf(!horizontal, Point{x, y}); }
  Rect Seen(const Rect& box) const { return TransposedIf(!horizontal, box); }
};

// The rows along which a corridor of this width can leave the box.
Bounds SocketRows(const Rect& box, int width) { return CorridorMiddles(box.y, box.height, width); }

// From the row `out` of the first box to the row `in` of the second. Where they differ it is a
// dog-leg, which is left out if the gutter is too narrow for it.
void AddCandidate(const Pair& pair, int out, int in, bool slants, int width, int weight,
                  Sites& sites) {
  if (out != in && pair.gutter < width + 2) return;
  const int from = pair.Seen(sites.sites[pair.ids[0]].box).right();
  const int to = pair.Seen(sites.sites[pair.ids[1]].box).x - 1;
  Candidate& candidate = sites.candidates.emplace_back();
  candidate.sites = pair.ids;
  candidate.width = width;
  candidate.weight = weight;
  candidate.door = out == in && to - from < kMaxDoorDepth;
  candidate.route.push_back(pair.At(from, out));
  if (out != in) {
    // A flex corridor slants across the gutter; a straight one runs along its middle.
    Bounds bend = CorridorMiddles(pair.gutter_start, pair.gutter, width);
    if (!slants) bend.min = bend.max = (bend.min + bend.max) / 2;
    candidate.route.push_back(pair.At(bend.min, out));
    candidate.route.push_back(pair.At(bend.max, in));
  }
  candidate.route.push_back(pair.At(to, in));
}

void AddCandidates(const Pair& pair, const CorridorStyle& style, const Needs& needs, Random& random,
                   Sites& sites) {
  const Rect left = pair.Seen(sites.sites[pair.ids[0]].box);
  const Rect right = pair.Seen(sites.sites[pair.ids[1]].box);
  int width = std::min({random.Within(style.width), left.height - 2, right.height - 2});
  const int weight = random.Below(kWeights);

  // Straight corridors keep to the rooms' axes. Flex ones stray from them.
  const bool flex = style.mode == CorridorMode::kFlex;
  if (needs.small_doorways) {
    AddCandidate(pair, left.center().y, right.center().y, flex, style.width.min,
                 weight + kWeights / 2, sites);
  }
  const auto near_axis = [&](const Rect& box, Bounds rows) {
    const int stray = flex ? random.Between(-kFlexStray, kFlexStray) : 0;
    return std::clamp(box.center().y + stray, rows.min, rows.max);
  };
  const auto shared = [&] {
    return Bounds{std::max(SocketRows(left, width).min, SocketRows(right, width).min),
                  std::min(SocketRows(left, width).max, SocketRows(right, width).max)};
  };
  while (width > style.width.min && shared().min > shared().max) --width;
  const Bounds rows = shared();
  const bool straight = rows.min <= rows.max;
  if (straight) {
    // On the axis of the smaller room, where the larger one has wall to spare.
    const Rect& smaller = left.height < right.height ? left : right;
    const int row = near_axis(smaller, rows);
    AddCandidate(pair, row, row, flex, width, weight, sites);
  }

  width = std::max(style.width.min, std::min(width, pair.gutter - 2));
  const int out = near_axis(left, SocketRows(left, width));
  const int in = near_axis(right, SocketRows(right, width));
  if (out == in || (straight && std::abs(out - in) < kLeastDogLeg)) return;
  const int handicap =
      (flex ? -kDogLegHandicap : kDogLegHandicap) + random.Between(-kDogLegNoise, kDogLegNoise);
  AddCandidate(pair, out, in, flex, width, weight + handicap, sites);
}

// Offers links from a plot to those east of it (`horizontal`) or south of it.
void LinkOnward(SiteId id, bool horizontal, const Recipe& recipe, const Needs& needs,
                const GridFrame& frame, const GridPlots& grid, Random& random, Sites& sites) {
  const Plot& plot = grid.plots[id];
  const Cell beyond = {plot.first.column + plot.columns, plot.first.row + plot.rows};
  if (horizontal ? beyond.column == frame.columns : beyond.row == frame.rows) return;
  const int gutter_start = horizontal ? plot.floor.right() : plot.floor.bottom();
  SiteId last;
  for (int along = 0; along < (horizontal ? plot.rows : plot.columns); ++along) {
    const Cell cell = horizontal ? Cell{beyond.column, plot.first.row + along}
                                 : Cell{plot.first.column + along, beyond.row};
    const SiteId other = grid.plot_of_cell[frame.IndexOf(cell)];
    if (other == last) continue;
    last = other;
    const Rect& floor = grid.plots[other].floor;
    const int gutter = (horizontal ? floor.x : floor.y) - gutter_start;
    AddCandidates({{id, other}, horizontal, gutter_start, gutter}, recipe.corridors, needs, random,
                  sites);
  }
}

}  // namespace

absl::StatusOr<Sites> MakeGridSites(const Recipe& recipe, const RoomCounts& counts, Random random,
                                    WorkMeter& meter) {
  assert(counts.steps);
  UC_RETURN_IF_ERROR(CheckCorridorsFit(recipe));
  const Needs needs = NeedsOf(recipe, counts, nullptr);
  const std::vector<FixedRole> fixed = FixedRoles(recipe, *counts.steps);
  UC_ASSIGN_OR_RETURN(GridFrame frame, FrameGrid(recipe, counts, needs, fixed, random));
  GridPlots grid = MakePlots(recipe, needs, fixed, frame, random, meter);
  if (!meter.Spend(Count(frame.chain))) return absl::CancelledError("cancelled");
  PlaceFloors(frame, needs, random, grid);

  Sites sites = {.width = frame.width, .height = frame.height, .depth_weight = kDepthWeight};
  sites.sites.reserve(grid.plots.size());
  for (const Plot& plot : grid.plots)
    sites.sites.Add(SiteOn(plot, recipe.architecture.longest_box, frame));
  // A plot that spans two districts belongs to the later.
  for (int district = 0; district < frame.district_count(); ++district) {
    for (int i = frame.district_starts[district]; i < frame.district_starts[district + 1]; ++i) {
      sites.sites[grid.plot_of_cell[frame.IndexOf(frame.chain[i])]].district = district;
    }
  }
  sites.district_of_step = std::move(frame.district_of_step);

  sites.candidates.reserve(kCandidatesPerPlot * grid.plots.size());
  for (const SiteId id : grid.plots.ids()) {
    if (!meter.Spend(kCandidatesPerPlot)) return absl::CancelledError("cancelled");
    for (const bool horizontal : {true, false}) {
      LinkOnward(id, horizontal, recipe, needs, frame, grid, random, sites);
    }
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
  return ChooseCell(recipe, counts, needs, FixedRoles(recipe, steps), frame).usable_plots();
}

}  // namespace undercroft
