#include "core/layout/grid/frame.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <ranges>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/limits.h"
#include "core/base/status.h"
#include "core/layout/fit.h"
#include "core/layout/grid/cells.h"
#include "core/layout/grid/entry_plot.h"
#include "core/layout/grid/figures.h"
#include "core/layout/grid/waters.h"
#include "core/layout/refusals.h"
#include "core/rules/measure.h"

namespace undercroft {
namespace {

// The grid's proportions: varied, but never a strip.
constexpr Bounds kRowsPerHundredColumns = {70, 125};
// Large plots never pack perfectly, so they get this percent of the cells that they add.
constexpr int kLargePlotCellsPercent = 130;

// Tiles round the grid, which keep the outermost rooms from lining up along the map's edge. Caves
// spread beyond their boxes, and so need more.
constexpr int kFringe = 3;
constexpr int kCaveFringe = 7;

// How much of the ground an outline and water take is known only once it is laid, so it is laid
// again, larger or in smaller cells, until this percent of the cells wanted are open.
constexpr int kEnoughPercent = 96;
constexpr int kMostRounds = 10;
constexpr int kMostGrowthParts = 12;  // A figure grows by at most one part in this many a round.
// Cells each way that an outline loses along its edge, at a guess.
constexpr int kLostToOutline = 1;
// A dead end can plug a narrow figure, so it has this many more sites, by which branches get round.
// A large one is broad enough without.
constexpr int kReservePercent = 40;
constexpr int kMostReserve = 30;
constexpr int kSquareRegularity = 50;  // From here on, figures have straight lines.

// Whatever the rooms' roles, and so for a run of rooms together.
bool ForbidsCorridors(const Rule& rule) {
  return Limits(rule, Amount::kExits) && (rule.links & kCorridorTrait) != 0 &&
         rule.bounds.max == 0 && !ReadsRoles(rule.rooms);
}

// A figure that is left to chance gives way at once to a rule that it would mostly defeat: a star
// or a spiral leaves some quadrant bare, and a spiral is too narrow for the path to have a choice.
Chain FigureFor(const Recipe& recipe, const Landscape& landscape) {
  const auto defeats = [&](const Rule& rule) {
    const bool spreads = rule.per == Per::kQuadrant && rule.bounds.min > 0;
    if (landscape.chain == Chain::kStar) return spreads;
    const bool steers = Limits(rule, Amount::kReversals) && !ReadsRoles(rule.rooms);
    return landscape.chain == Chain::kSpiral && (spreads || steers || ForbidsCorridors(rule));
  };
  const bool gives_way = landscape.chain_yields && std::ranges::any_of(recipe.rules, defeats);
  return gives_way || landscape.outline != nullptr ? Chain::kWinding : landscape.chain;
}

class Framer {
 public:
  Framer(const Recipe& recipe, const RoomCounts& counts, const Needs& needs,
         const std::vector<FixedRole>& fixed, Random& random)
      : recipe_(recipe),
        counts_(counts),
        landscape_(counts.landscape),
        needs_(needs),
        fixed_(fixed),
        random_(random),
        figure_(FigureFor(recipe, landscape_)),
        square_(recipe.map.regularity >= kSquareRegularity),
        rows_percent_(random.Within(kRowsPerHundredColumns)),
        frame_{.sites = SitesWanted(counts, fixed), .outline = counts.landscape.outline} {
    if (figure_ == Chain::kWinding) return;
    reserve_ = std::min(frame_.sites * kReservePercent / 100, kMostReserve);
    frame_.sites += reserve_;
  }

  absl::StatusOr<GridFrame> Run(WorkMeter& meter) && {
    const int rooms = *counts_.steps + 1 + counts_.branch_rooms.value_or(0);
    Loss loss = {.tiles = 2 * landscape_.Rim() + TilesOfRivers(landscape_),
                 .open_percent = OpenPercent(landscape_.outline, figure_)};
    int plots = 0;
    for (int round = 0, more = 0; round < kMostRounds; ++round) {
      capacity_ = ChooseCell(recipe_, counts_, needs_, fixed_, loss, frame_);
      plots = capacity_.holds_landmarks() ? capacity_.grid.cells() - capacity_.fixed_cells : 0;
      if (plots < rooms) break;
      UC_ASSIGN_OR_RETURN(const int wanted, LayGround(more));
      if (!meter.Spend(Count(frame_.ground.uses))) return absl::CancelledError("cancelled");
      const int open = frame_.ground.OpenCells();
      plots = open - capacity_.fixed_cells;
      if (100 * open >= kEnoughPercent * wanted || open == capacity_.grid.cells()) break;
      // A figure is seldom far short, unless a river has cut it in two.
      more += frame_.outline != nullptr ? wanted - open
                                        : std::min(wanted - open, 1 + wanted / kMostGrowthParts);
      if (Count(frame_.ground.uses) < capacity_.grid.cells()) continue;
      // The map is full, so only smaller cells can help.
      const int percent = std::max(1, 100 * open / capacity_.grid.cells());
      if (percent >= loss.open_percent) break;
      loss.open_percent = percent;
    }
    if (plots < rooms) {
      return MapTooSmall(absl::StatusCode::kInvalidArgument, recipe_.map,
                         absl::StrCat("the grid has plots for ", std::max(0, plots), " of the ",
                                      rooms, " rooms", Beside()));
    }
    const int plot_percent =
        std::clamp(100 * frame_.ground.OpenCells() / frame_.sites, 100, kCellsPerHundredSites);
    frame_.districts = ChainDistricts(counts_, fixed_, plot_percent, frame_.ground, meter);
    if (meter.cancelled()) return absl::CancelledError("cancelled");
    return std::move(frame_);
  }

 private:
  const char* Beside() const {
    if (landscape_.features.empty()) return frame_.outline != nullptr ? " in map.outline" : "";
    return frame_.outline != nullptr ? " in map.outline, beside the features"
                                     : " beside the features";
  }

  // Returns the open cells that it wanted, which were `more` than that at the start.
  absl::StatusOr<int> LayGround(int more) {
    // Near the limit on tiles, the large plots that are only wished for give way.
    for (const int wished : {capacity_.wished_cells, 0}) {
      const int large = (capacity_.fixed_cells + wished) * kLargePlotCellsPercent / 100;
      const int cells = std::max(frame_.sites * kCellsPerHundredSites / 100, frame_.sites + large);
      ShapeGround(cells + more);
      SizeMap();
      if (int64_t{frame_.width} * frame_.height > kMaxTiles) continue;
      FinishGround(cells);
      return cells;
    }
    return absl::InvalidArgumentError(absl::StrCat(
        "the map would be ", frame_.width, " x ", frame_.height, " tiles, past the limit of ",
        kMaxTiles, "; ask for fewer or smaller rooms, or lower map.cell or map.spacing"));
  }

  // Takes out what is outside the outline, and the lakes that a figure has not taken already.
  void FinishGround(int cells) {
    Ground& ground = frame_.ground;
    const bool figure = !ground.spine.empty();
    if (frame_.outline != nullptr) {
      CutOutline();
      SettleGround(landscape_, cells + AreaOf(ground.lakes), square_, random_, ground);
    }
    if (!figure) DigLakes({-1, -1}, square_, random_, ground);
    if (figure || !landscape_.features.empty()) MendGround(ground);
  }

  // Sets the ground and the rivers, for about this many open cells.
  void ShapeGround(int cells) {
    std::vector<LakeCells> lakes = LakesWanted(landscape_, frame_);
    const auto [columns, rows] = capacity_.landmarks;
    if (figure_ != Chain::kWinding) {
      const Point most = {capacity_.grid.columns, capacity_.grid.rows};
      const int reserve = reserve_ * kCellsPerHundredSites / 100;
      frame_.ground = GroundOfFigure({figure_, square_, cells, {columns, rows}, most, reserve},
                                     std::move(lakes), random_);
    } else {
      frame_.ground = Ground(BlockFor(cells + AreaOf(lakes)));
      frame_.ground.lakes = std::move(lakes);
    }
    if (const std::optional<Point> at = recipe_.path.entry_at) {
      const Point in_grid = *at - Point{1, 1} * (1 + landscape_.Rim());
      FaceEntry({in_grid.x / frame_.pitch.x, in_grid.y / frame_.pitch.y},
                {capacity_.grid.columns, capacity_.grid.rows}, frame_.ground);
    }
    frame_.rivers.clear();
    frame_.shifts.assign(frame_.ground.uses.size(), {});
    frame_.widened = {};
    // No door is as long as a bridge, so such a river is led between the rooms once they stand.
    if (needs_.only_doors() || std::ranges::any_of(recipe_.rules, ForbidsCorridors)) return;
    LeadRivers(landscape_, recipe_.map.regularity, random_, frame_);
  }

  // The columns and rows of a rectangle that has at least this many cells inside the outline.
  Point BlockFor(int cells) const {
    const auto fitted = [](int wanted, int least, int most) {
      return std::min(most, std::max(least, wanted));
    };
    const CellSpan most = capacity_.grid;
    const CellSpan least = capacity_.landmarks;
    int rows_percent = rows_percent_;
    if (const Outline* outline = frame_.outline; outline != nullptr) {
      const int side = SquareRoot(int64_t{cells} * 100 / outline->Percent());
      cells = cells * 100 / outline->Percent() + kLostToOutline * side;
      // A drawing keeps its proportions, and any outline spans the sides that are set.
      if (!outline->rows.empty()) {
        rows_percent = std::max(1, 100 * Count(outline->rows) / Count(outline->rows[0]));
      }
      if (recipe_.map.height) {
        const int columns = recipe_.map.width ? most.columns : DivideUp(cells, most.rows);
        return {fitted(columns, std::max(least.columns, kFewestRows), most.columns), most.rows};
      }
      if (recipe_.map.width) {
        const int rows = DivideUp(cells, most.columns);
        return {most.columns, fitted(rows, std::max(least.rows, kFewestRows), most.rows)};
      }
    }
    const int rows = fitted(SquareRoot(int64_t{cells} * rows_percent / 100),
                            std::max(least.rows, kFewestRows), most.rows);
    const int columns = fitted(DivideUp(cells, rows), least.columns, most.columns);
    return {columns, fitted(DivideUp(cells, columns), least.rows, most.rows)};
  }

  void SizeMap() {
    const BoxSize floor = frame_.FloorOf({frame_.ground.columns, frame_.ground.rows});
    const Point extent = Point{floor.width, floor.height} + frame_.widened;
    const int fringe = recipe_.architecture.super_rooms.share > 0 ? kCaveFringe : kFringe;
    const int edge = 1 + landscape_.Rim();
    frame_.width = recipe_.map.width.value_or(extent.x + 2 * (edge + fringe));
    frame_.height = recipe_.map.height.value_or(extent.y + 2 * (edge + fringe));
    frame_.origin = {(frame_.width - extent.x) / 2, (frame_.height - extent.y) / 2};
    const Point last = Point{frame_.width, frame_.height} - extent;  // The origin, at the most.
    if (recipe_.path.entry_at) MoveToEntry({edge, last.x - edge}, {edge, last.y - edge});
    frame_.fringe = {std::min({fringe, frame_.origin.x - edge, last.x - frame_.origin.x - edge}),
                     std::min({fringe, frame_.origin.y - edge, last.y - frame_.origin.y - edge})};
  }

  // Puts a cell round the entry's tile, as far as the origin's bounds allow: the first of a figure,
  // or else the nearest.
  void MoveToEntry(Bounds across, Bounds down) {
    const Point at = *recipe_.path.entry_at;
    Ground& ground = frame_.ground;
    const auto nearest = [&] {
      return ground.CellAt(
          std::ranges::min(std::views::iota(0, Count(ground.uses)), {}, [&](int index) {
            return SquaredDistance(frame_.RectOf(ground.CellAt(index)).center(), at);
          }));
    };
    const Point start = ground.spine.empty() ? nearest() : ground.spine.front();
    const Point wished = frame_.origin + at - frame_.RectOf(start).center();
    if (across.min <= across.max) frame_.origin.x = std::clamp(wished.x, across.min, across.max);
    if (down.min <= down.max) frame_.origin.y = std::clamp(wished.y, down.min, down.max);
    ground.entry = nearest();
  }

  // A cell is inside if its floor is, however its borders stray and whatever it merges with.
  void CutOutline() {
    const int closing = needs_.door_percent > 0 ? (frame_.gutter - kMaxDoorDepth + 1) / 2 : 0;
    const int play = std::max(frame_.jitter + closing, (frame_.gutter + 1) / 2);
    const Rect map = {0, 0, frame_.width, frame_.height};
    Ground& ground = frame_.ground;
    for (int index = 0; index < Count(ground.uses); ++index) {
      const Rect most = Intersection(frame_.RectOf(ground.CellAt(index)).Grown(play), map);
      if (!frame_.InOutline(most)) ground.uses[index] = CellUse::kOutside;
    }
  }

  const Recipe& recipe_;
  const RoomCounts& counts_;
  const Landscape& landscape_;
  const Needs& needs_;
  const std::vector<FixedRole>& fixed_;
  Random& random_;
  const Chain figure_;  // That the ground is shaped to. Winding where it is a block or an outline.
  const bool square_;
  const int rows_percent_;
  GridFrame frame_;
  Capacity capacity_;
  int reserve_ = 0;  // Of the frame's sites.
};

}  // namespace

absl::StatusOr<GridFrame> FrameGrid(const Recipe& recipe, const RoomCounts& counts,
                                    const Needs& needs, const std::vector<FixedRole>& fixed,
                                    Random& random, WorkMeter& meter) {
  return Framer(recipe, counts, needs, fixed, random).Run(meter);
}

}  // namespace undercroft
