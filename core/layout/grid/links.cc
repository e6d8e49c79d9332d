#include "core/layout/grid/links.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <utility>
#include <vector>

#include "core/base/bit_grid.h"
#include "core/base/polyline.h"
#include "core/layout/axes.h"
#include "core/layout/fit.h"
#include "core/layout/grid/lures.h"
#include "core/rules/measure.h"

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
// Branches would rather keep to their own bank, so that bridges are few.
constexpr int kBridgeHandicap = kWeights / 4;

constexpr int kFlexStray = 3;  // Tiles off a room's axis, so that flex corridors do not line up.
// A dog-leg that shifts by fewer tiles looks like a mistake where a straight corridor would do.
constexpr int kLeastDogLeg = 2;
constexpr int kLongestBridge = 3;      // Cells of water.
constexpr int kLakeBridgeChance = 25;  // Percent, at each place where one could cross.

constexpr int kCandidatesPerPlot = 4;  // At most, as a rule: two east and two south.

// Two neighbouring sites, seen so that the first is to the left of the second.
struct Pair {
  std::array<SiteId, 2> ids;
  bool horizontal = true;  // Whether that is how they really lie, rather than one above the other.
  int gutter_start = 0;
  int gutter = 0;
  bool over_river = false;
  bool over_cells = false;  // Of water, which lie between them.

  Point At(int x, int y) const { return TransposedIf(!horizontal, Point{x, y}); }
  Rect Seen(const Rect& box) const { return TransposedIf(!horizontal, box); }
};

// The rows along which a corridor of this width can leave the box.
Bounds SocketRows(const Rect& box, int width) { return CorridorMiddles(box.y, box.height, width); }

// Whether a dog-leg may be of use between two sites that a straight corridor can join.
bool WantsDogLegs(const Recipe& recipe, const RoomCounts& counts) {
  const auto demands_bends = [](const Rule& rule) {
    return Limits(rule, Amount::kBends) && rule.bounds.min > 0;
  };
  // A room that is drawn may have no socket in line with the other room.
  const auto is_drawn = [](const Role& role) { return role.architecture.only_prefabs(); };
  return recipe.corridors.mode == CorridorMode::kFlex ||
         std::ranges::any_of(recipe.rules, demands_bends) ||
         (counts.retries > 0 && std::ranges::any_of(recipe.roles, is_drawn));
}

class Linker {
 public:
  Linker(const Recipe& recipe, const RoomCounts& counts, const Needs& needs, const GridFrame& frame,
         const GridPlots& grid, Random& random, Sites& sites)
      : style_(recipe.corridors),
        flex_(style_.mode == CorridorMode::kFlex),
        dog_legs_(WantsDogLegs(recipe, counts)),
        needs_(needs),
        frame_(frame),
        grid_(grid),
        random_(random),
        sites_(sites),
        lures_(grid.plots.size()),
        bridged_(frame.ground.lakes.size()) {
    const std::vector<Lure> cells = FindLures(frame.ground, frame.districts.guide);
    for (const Point cell : frame.districts.chain) {
      const int index = frame.ground.IndexOf(cell);
      Lure& lure = lures_[grid.plot_of_cell[index]];
      lure = {std::min(lure.aside, cells[index].aside), std::max(lure.steps, cells[index].steps)};
    }
    if (sites.beds.empty()) return;
    boxes_ = BitGrid(frame.width, frame.height);
    for (const Site& site : sites.sites) boxes_.Set(site.box);
  }

  // Offers links from a plot to those east of it (`horizontal`) or south of it.
  void LinkOnward(SiteId id, bool horizontal) {
    const Plot& plot = grid_.plots[id];
    const Ground& ground = frame_.ground;
    const Point span = TransposedIf(!horizontal, Point{plot.columns, plot.rows});
    const Point onward = TransposedIf(!horizontal, Point{1, 0});
    SiteId last;
    for (int along = 0; along < span.y; ++along) {
      Point cell = plot.first + TransposedIf(!horizontal, Point{span.x, along});
      int water = 0;
      for (; water < kLongestBridge && ground.Is(cell, CellUse::kWater); ++water) {
        cell = cell + onward;
      }
      if (!ground.bounds().Contains(cell)) return;
      const SiteId other = grid_.plot_of_cell[ground.IndexOf(cell)];
      if (!other.valid() || other == last) continue;
      last = other;
      if (water > 0 && !TakeBridge(cell - onward)) continue;
      Pair pair = {{id, other}, horizontal};
      pair.gutter_start = pair.Seen(plot.floor).right();
      pair.gutter = pair.Seen(grid_.plots[other].floor).x - pair.gutter_start;
      pair.over_river =
          frame_.shifts[ground.IndexOf(cell)] != frame_.shifts[ground.IndexOf(plot.first)];
      pair.over_cells = water > 0;
      AddCandidates(pair);
    }
  }

 private:
  // A lake has one bridge at most, since more would cut it into ponds. A river's bend has none.
  bool TakeBridge(Point water) {
    for (int lake = 0; lake < Count(bridged_); ++lake) {
      if (bridged_[lake] != 0 || std::ranges::count(frame_.ground.lakes[lake].cells, water) == 0)
        continue;
      bridged_[lake] = random_.Chance(kLakeBridgeChance) ? 1 : 0;
      return bridged_[lake] != 0;
    }
    return false;
  }

  void AddCandidates(const Pair& pair) {
    const Rect left = pair.Seen(sites_.sites[pair.ids[0]].box);
    const Rect right = pair.Seen(sites_.sites[pair.ids[1]].box);
    int width = std::min({random_.Within(style_.width), left.height - 2, right.height - 2});
    const bool bridge = pair.over_river || pair.over_cells;
    int weight = random_.Below(kWeights) + (bridge ? kBridgeHandicap : 0);
    weight -= kDepthWeight * DepthForgiven(lures_[pair.ids[0]], lures_[pair.ids[1]]);

    if (needs_.small_doorways) {
      AddCandidate(pair, left.center().y, right.center().y, style_.width.min,
                   weight + kWeights / 2);
    }
    // Straight corridors keep to the rooms' axes. Flex ones stray from them.
    const auto near_axis = [&](const Rect& box, Bounds rows) {
      const int stray = flex_ ? random_.Between(-kFlexStray, kFlexStray) : 0;
      return std::clamp(box.center().y + stray, rows.min, rows.max);
    };
    const auto shared = [&] {
      return Bounds{std::max(SocketRows(left, width).min, SocketRows(right, width).min),
                    std::min(SocketRows(left, width).max, SocketRows(right, width).max)};
    };
    while (width > style_.width.min && shared().min > shared().max) --width;
    const Bounds rows = shared();
    const bool straight = rows.min <= rows.max;
    if (straight) {
      // On the axis of the smaller room, where the larger one has wall to spare.
      const Rect& smaller = left.height < right.height ? left : right;
      const int row = near_axis(smaller, rows);
      AddCandidate(pair, row, row, width, weight);
      if (!dog_legs_ || (bridge && flex_)) return;
    }

    width = std::max(style_.width.min, std::min(width, pair.gutter - 2));
    const int out = near_axis(left, SocketRows(left, width));
    const int in = near_axis(right, SocketRows(right, width));
    if (out == in || (straight && std::abs(out - in) < kLeastDogLeg)) return;
    weight += flex_ ? -kDogLegHandicap : dog_legs_ ? kDogLegHandicap : kWeights;
    AddCandidate(pair, out, in, width, weight + random_.Between(-kDogLegNoise, kDogLegNoise));
  }

  // From the row `out` of the first box to the row `in` of the second. Where they differ it is a
  // dog-leg, which is left out if the gutter is too narrow for it.
  void AddCandidate(const Pair& pair, int out, int in, int width, int weight) {
    if (out != in && (pair.gutter < width + 2 || pair.over_cells)) return;
    const int from = pair.Seen(sites_.sites[pair.ids[0]].box).right();
    const int to = pair.Seen(sites_.sites[pair.ids[1]].box).x - 1;
    // A flex corridor slants across the gutter; a straight one runs along its middle.
    Bounds bend = CorridorMiddles(pair.gutter_start, pair.gutter, width);
    if (!flex_) bend.min = bend.max = (bend.min + bend.max) / 2;
    Candidate candidate = {.sites = pair.ids,
                           .route = out == in ? Polyline{pair.At(from, out), pair.At(to, in)}
                                              : Polyline{pair.At(from, out), pair.At(bend.min, out),
                                                         pair.At(bend.max, in), pair.At(to, in)},
                           .width = width,
                           .weight = weight,
                           .door = out == in && to - from < kMaxDoorDepth && !pair.over_river};
    if (IsClear(pair, candidate)) sites_.candidates.Add(std::move(candidate));
  }

  // Only water can bring a corridor out of the outline, or beside a third box.
  bool IsClear(const Pair& pair, const Candidate& candidate) const {
    bool clear = true;
    if (!pair.over_river && !pair.over_cells) return clear;
    ForEachCorridorRect(candidate.route, candidate.width, [&](const Rect& rect) {
      const Rect seen = pair.Seen(rect);
      const Rect walls = pair.Seen({seen.x, seen.y - 1, seen.width, seen.height + 2});
      clear = clear && frame_.InOutline(rect) && !boxes_.Any(walls);
    });
    return clear;
  }

  const CorridorStyle& style_;
  const bool flex_;
  const bool dog_legs_;
  const Needs& needs_;
  const GridFrame& frame_;
  const GridPlots& grid_;
  Random& random_;
  Sites& sites_;
  IdVector<SiteId, Lure> lures_;
  std::vector<uint8_t> bridged_;  // By lake.
  BitGrid boxes_;                 // Only where there is water.
};

}  // namespace

void OfferLinks(const Recipe& recipe, const RoomCounts& counts, const Needs& needs,
                const GridFrame& frame, const GridPlots& grid, Random& random, Sites& sites,
                WorkMeter& meter) {
  sites.depth_weight = kDepthWeight;
  sites.candidates.reserve(kCandidatesPerPlot * grid.plots.size());
  Linker linker(recipe, counts, needs, frame, grid, random, sites);
  for (const SiteId id : grid.plots.ids()) {
    if (!meter.Spend(kCandidatesPerPlot)) return;
    for (const bool horizontal : {true, false}) linker.LinkOnward(id, horizontal);
  }
}

}  // namespace undercroft
