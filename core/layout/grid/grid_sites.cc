#include "core/layout/grid/grid_sites.h"

#include <algorithm>
#include <cassert>

#include "core/base/status.h"
#include "core/layout/axes.h"
#include "core/layout/grid/floors.h"
#include "core/layout/grid/plots.h"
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
constexpr int kLongestDoor = 5;  // Tiles between two boxes that their rooms can close for a door.
// Tiles beyond the gutter that a room may spread, into a plot that no room has taken.
constexpr int kReachIntoNeighbour = 2;

constexpr int kCandidatesPerPlot = 4;  // Usually: a straight one and a dog-leg, east and south.

Site SiteOn(const Plot& plot, const GridFrame& frame) {
  const int width = std::min(plot.floor.width, kMaxRoomSide);
  const int height = std::min(plot.floor.height, kMaxRoomSide);
  const Rect box = {plot.floor.x + (plot.floor.width - width) / 2,
                    plot.floor.y + (plot.floor.height - height) / 2, width, height};
  const Rect inside = {1, 1, frame.width - 2, frame.height - 2};
  return {box, Intersection(box.Grown(frame.gutter + kReachIntoNeighbour), inside), box.center()};
}

// Two neighbouring sites, seen so that the first is to the left of the second.
struct Pair {
  std::array<SiteId, 2> ids;
  bool horizontal;  // Whether that is how they really lie, rather than one above the other.

  Point At(int x, int y) const { return TransposedIf(!horizontal, Point{x, y}); }
  Rect Seen(const Rect& box) const { return TransposedIf(!horizontal, box); }
};

// The rows along which a corridor of this width can leave the box.
Bounds SocketRows(const Rect& box, int width) { return CorridorMiddles(box.y, box.height, width); }

Candidate& AddCandidate(const Pair& pair, int width, int weight, Sites& sites) {
  Candidate& candidate = sites.candidates.emplace_back();
  candidate.sites = pair.ids;
  candidate.width = width;
  candidate.weight = weight;
  return candidate;
}

void AddCandidates(const Pair& pair, const CorridorStyle& style, int gutter_start, int gutter,
                   Random& random, Sites& sites) {
  const Rect left = pair.Seen(sites.sites[pair.ids[0]].box);
  const Rect right = pair.Seen(sites.sites[pair.ids[1]].box);
  const int from = left.right();
  const int to = right.x - 1;
  int width = std::min({random.Within(style.width), left.height - 2, right.height - 2});
  const int weight = random.Below(kWeights);

  // Straight corridors keep to the rooms' axes. Flex ones stray from them.
  const bool flex = style.mode == CorridorMode::kFlex;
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
    Candidate& candidate = AddCandidate(pair, width, weight, sites);
    for (const int x : {from, to}) candidate.route.push_back(pair.At(x, row));
    candidate.door = to - from < kLongestDoor;
  }

  width = std::min(width, gutter - 2);
  const int out = near_axis(left, SocketRows(left, width));
  const int in = near_axis(right, SocketRows(right, width));
  if (out == in || (straight && std::abs(out - in) < kLeastDogLeg)) return;
  // A flex corridor slants across the gutter; a straight one runs along its middle.
  Bounds bend = CorridorMiddles(gutter_start, gutter, width);
  if (!flex) bend.min = bend.max = (bend.min + bend.max) / 2;
  const int handicap =
      (flex ? -kDogLegHandicap : kDogLegHandicap) + random.Between(-kDogLegNoise, kDogLegNoise);
  Polyline& route = AddCandidate(pair, width, weight + handicap, sites).route;
  for (const int x : {from, bend.min}) route.push_back(pair.At(x, out));
  for (const int x : {bend.max, to}) route.push_back(pair.At(x, in));
}

// Offers links from a plot to those east of it (`horizontal`) or south of it.
void LinkOnward(SiteId id, bool horizontal, const Recipe& recipe, const GridFrame& frame,
                const GridPlots& grid, Random& random, Sites& sites) {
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
    AddCandidates({{id, other}, horizontal}, recipe.corridors, gutter_start, frame.gutter, random,
                  sites);
  }
}

}  // namespace

absl::StatusOr<Sites> MakeGridSites(const Recipe& recipe, const RoomCounts& counts, Random random,
                                    WorkMeter& meter) {
  assert(counts.steps);
  const std::vector<FixedRole> fixed = FixedRoles(recipe, *counts.steps);
  UC_ASSIGN_OR_RETURN(GridFrame frame, FrameGrid(recipe, counts, fixed, random));
  GridPlots grid = MakePlots(recipe, fixed, frame, random, meter);
  if (!meter.Spend(Count(frame.chain))) return absl::CancelledError("cancelled");
  PlaceFloors(frame, random, grid);

  Sites sites = {.width = frame.width, .height = frame.height, .depth_weight = kDepthWeight};
  sites.sites.reserve(grid.plots.size());
  for (const Plot& plot : grid.plots) sites.sites.Add(SiteOn(plot, frame));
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
      LinkOnward(id, horizontal, recipe, frame, grid, random, sites);
    }
  }
  IndexCandidates(sites);
  return sites;
}

}  // namespace undercroft
