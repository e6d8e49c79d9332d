#include "core/layout/grid/grid_sites.h"

#include <algorithm>

#include "core/base/status.h"
#include "core/layout/grid/plots.h"
#include "core/recipe/fixed_roles.h"

namespace undercroft {
namespace {

constexpr int kWeights = 1000;
constexpr int kDogLegHandicap = 125;
constexpr int kStray = 3;        // Tiles.
constexpr int kLongestDoor = 5;  // Tiles between two boxes.

Site SiteOn(const Plot& plot, const GridFrame& frame) {
  const int width = std::min(plot.floor.width, kMaxRoomSide);
  const int height = std::min(plot.floor.height, kMaxRoomSide);
  const Rect box = {plot.floor.x + (plot.floor.width - width) / 2,
                    plot.floor.y + (plot.floor.height - height) / 2, width, height};
  const Rect inside = {1, 1, frame.width - 2, frame.height - 2};
  return {box, Intersection(box.Grown(frame.gutter + 2), inside), box.center()};
}

// Two neighbouring sites, seen so that the first is to the left of the second.
struct Pair {
  std::array<SiteId, 2> ids;
  bool level;  // Whether that is how they really lie, rather than one above the other.

  Point At(int x, int y) const { return level ? Point{x, y} : Point{y, x}; }
  Rect Seen(const Rect& box) const {
    return level ? box : Rect{box.y, box.x, box.height, box.width};
  }
};

// The rows along which a corridor of this width can leave the box.
Bounds Lanes(const Rect& box, int width) {
  return {box.y + 1 + (width - 1) / 2, box.bottom() - 2 - width / 2};
}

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

  // Straight corridors keep to the rooms' axes. Flex ones stray from them, so that none line up.
  const bool flex = style.mode == CorridorMode::kFlex;
  const auto near_axis = [&](const Rect& box, Bounds lanes) {
    const int stray = flex ? random.Between(-kStray, kStray) : 0;
    return std::clamp(box.center().y + stray, lanes.min, lanes.max);
  };
  const auto shared = [&] {
    return Bounds{std::max(Lanes(left, width).min, Lanes(right, width).min),
                  std::min(Lanes(left, width).max, Lanes(right, width).max)};
  };
  while (width > style.width.min && shared().min > shared().max) --width;
  const Bounds lanes = shared();
  const bool straight = lanes.min <= lanes.max;
  if (straight) {
    // On the axis of the smaller room, where the larger one has wall to spare.
    const Rect& smaller = left.height < right.height ? left : right;
    const int lane = near_axis(smaller, lanes);
    Candidate& way = AddCandidate(pair, width, weight, sites);
    for (const int x : {from, to}) way.route.push_back(pair.At(x, lane));
    way.door = to - from < kLongestDoor;
  }

  width = std::min(width, gutter - 2);
  const int out = near_axis(left, Lanes(left, width));
  const int in = near_axis(right, Lanes(right, width));
  if (out == in || (straight && std::abs(out - in) < 2)) return;
  // A flex corridor slants across the gutter; a straight one runs along its middle.
  Bounds bend = {gutter_start + 1 + (width - 1) / 2, gutter_start + gutter - 2 - width / 2};
  if (!flex) bend.min = bend.max = (bend.min + bend.max) / 2;
  const int handicap =
      (flex ? -kDogLegHandicap : kDogLegHandicap) + random.Between(-kWeights / 4, kWeights / 4);
  Polyline& route = AddCandidate(pair, width, weight + handicap, sites).route;
  for (const int x : {from, bend.min}) route.push_back(pair.At(x, out));
  for (const int x : {bend.max, to}) route.push_back(pair.At(x, in));
}

// Offers links from a plot to those east of it (`level`) or south of it.
void LinkOnward(SiteId id, bool level, const Recipe& recipe, const GridFrame& frame,
                const GridPlots& grid, Random& random, Sites& sites) {
  const Plot& plot = grid.plots[id];
  const Cell beyond = {plot.first.column + plot.columns, plot.first.row + plot.rows};
  if (level ? beyond.column == frame.columns : beyond.row == frame.rows) return;
  const int gutter_start = level ? plot.floor.right() : plot.floor.bottom();
  SiteId last;
  for (int along = 0; along < (level ? plot.rows : plot.columns); ++along) {
    const Cell cell = level ? Cell{beyond.column, plot.first.row + along}
                            : Cell{plot.first.column + along, beyond.row};
    const SiteId other = grid.plot_of_cell[frame.IndexOf(cell)];
    if (other == last) continue;
    last = other;
    AddCandidates({{id, other}, level}, recipe.corridors, gutter_start, frame.gutter, random,
                  sites);
  }
}

}  // namespace

absl::StatusOr<Sites> MakeGridSites(const Recipe& recipe, const RoomCounts& counts, Random random) {
  const std::vector<FixedRole> fixed = FixedRoles(recipe, *counts.steps);
  UC_ASSIGN_OR_RETURN(GridFrame frame, FrameGrid(recipe, counts, fixed, random));
  const GridPlots grid = MakePlots(recipe, fixed, frame, random);

  Sites sites = {.width = frame.width, .height = frame.height, .depth_weight = kWeights / 6};
  sites.sites.reserve(grid.plots.size());
  for (const Plot& plot : grid.plots) sites.sites.Add(SiteOn(plot, frame));
  // A plot that spans two districts belongs to the later.
  for (int district = 0; district + 1 < Count(frame.district_starts); ++district) {
    for (int i = frame.district_starts[district]; i < frame.district_starts[district + 1]; ++i) {
      sites.sites[grid.plot_of_cell[frame.IndexOf(frame.chain[i])]].district = district;
    }
  }
  sites.district_of_step = std::move(frame.district_of_step);

  sites.candidates.reserve(4 * grid.plots.size());
  for (const SiteId id : grid.plots.ids()) {
    for (const bool level : {true, false})
      LinkOnward(id, level, recipe, frame, grid, random, sites);
  }
  IndexCandidates(sites);
  return sites;
}

}  // namespace undercroft
