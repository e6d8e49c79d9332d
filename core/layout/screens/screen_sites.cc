#include "core/layout/screens/screen_sites.h"

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "core/base/status.h"
#include "core/layout/entry.h"
#include "core/layout/grid/districts.h"
#include "core/layout/grid/entry_plot.h"
#include "core/layout/grid/figures.h"
#include "core/layout/grid/lures.h"
#include "core/layout/refusals.h"
#include "core/layout/room_edges.h"
#include "core/layout/screens/lattice.h"
#include "core/layout/screens/map_lattice.h"
#include "core/recipe/fixed_roles.h"

namespace undercroft {
namespace {

// A wall draws its weight from below this, so that branches grow like a random maze.
constexpr int kWeights = 1000;
// See Sites::depth_weight. Six links from the path weigh as much as the largest draw.
constexpr int kDepthWeight = kWeights / 6;
// The block's proportions: varied, but never a strip.
constexpr Bounds kRowsPerHundredColumns = {80, 150};
// A screen has only four neighbours, so more cells stay out of reach than on the grid. Those that
// no room takes are cropped.
constexpr int kCellsPerHundredWanted = 125;
constexpr int kGrowthsToDouble = 10;  // About, for a block whose outline holds too few.
constexpr int kUsablePercent = 80;    // Of a set map's cells: no search fills them all.

int64_t TilesOf(const MapSpec& map, Point block) {
  return int64_t{map.width.value_or(block.x * ScreenPitch(map).x + 1)} *
         map.height.value_or(block.y * ScreenPitch(map).y + 1);
}

// Some columns and rows of cells, and the sites that are made of them.
class Block {
 public:
  // `first` is its north-west cell on the lattice.
  Block(const MapSpec& map, const MapLattice& lattice, Point first, Point size)
      : map_(map),
        lattice_(lattice),
        size_(size),
        first_(first),
        site_at_(static_cast<size_t>(size.x) * size.y),
        sites_{.width = map.width.value_or(size.x * ScreenPitch(map).x + 1),
               .height = map.height.value_or(size.y * ScreenPitch(map).y + 1),
               .depth_weight = kDepthWeight} {}

  void AddSite(Point cell, int district = 0) {
    SiteAt(cell) = sites_.sites.Add(lattice_.SiteAt(map_, first_ + cell));
    sites_.sites.back().district = district;
  }

  // The two must be neighbours.
  void AddCandidate(SiteId from, SiteId to, int weight) {
    const Site& site = sites_.sites[from];
    const Side side =
        *std::ranges::find(kSides, Sign(sites_.sites[to].center - site.center), Outward);
    const Point gate = JustOutside(site.box, side, site.center);
    sites_.candidates.Add(
        {.sites = {from, to}, .route = {gate, gate}, .weight = weight, .door = true, .wall = side});
  }

  // Gives a site to each cell that has none yet. A block with a set entry keeps to the outline;
  // any other is moved into it afterwards.
  void AddOtherSites(const Landscape& landscape, WorkMeter& meter) {
    ForEachCell(meter, [&](Point cell) {
      if (!SiteAt(cell).valid() && (!lattice_.entry || InOutline(cell, landscape))) AddSite(cell);
    });
  }

  void Propose(Point cell) { sites_.proposed_path.push_back(SiteAt(cell)); }

  // And clear of what rings the whole place.
  bool InOutline(Point cell, const Landscape& landscape) const {
    const Rect map = {0, 0, sites_.width, sites_.height};
    const Rect box = lattice_.SiteAt(map_, first_ + cell).box;
    // A set entry may be at the very edge, and its lattice has left the rim already.
    if (lattice_.entry) return TakesFloor(map_, landscape.outline, box);
    return map.Contains(box.Grown(landscape.Rim())) &&
           landscape.outline->Holds(box.Grown(1), {map.width, map.height});
  }

  // Gives a candidate to each wall between two sites that has none yet. `lures` go row by row, and
  // may be empty.
  absl::StatusOr<Sites> Fill(absl::Span<const Lure> lures, Random& random, WorkMeter& meter) && {
    const auto lure = [&](Point cell) {
      return lures.empty() ? Lure() : lures[cell.y * size_.x + cell.x];
    };
    IndexCandidates(sites_);
    ForEachCell(meter, [&](Point cell) {
      for (const Point next : {cell + Point{1, 0}, cell + Point{0, 1}}) {
        if (next.x == size_.x || next.y == size_.y) continue;
        const bool both = SiteAt(cell).valid() && SiteAt(next).valid();
        if (!both || Joined(SiteAt(cell), SiteAt(next))) continue;
        const int forgiven = kDepthWeight * DepthForgiven(lure(cell), lure(next));
        AddCandidate(SiteAt(cell), SiteAt(next), random.Below(kWeights) - forgiven);
      }
    });
    if (meter.cancelled()) return absl::CancelledError("cancelled");
    IndexCandidates(sites_);
    return std::move(sites_);
  }

 private:
  SiteId& SiteAt(Point cell) { return site_at_[cell.y * size_.x + cell.x]; }

  bool Joined(SiteId a, SiteId b) const {
    return std::ranges::any_of(sites_.CandidatesAt(a), [&](CandidateId id) {
      return sites_.candidates[id].Across(a) == b;
    });
  }

  template <typename Visit>
  void ForEachCell(WorkMeter& meter, Visit visit) const {
    for (int y = 0; y < size_.y && meter.Spend(size_.x); ++y) {
      for (int x = 0; x < size_.x; ++x) visit(Point{x, y});
    }
  }

  const MapSpec& map_;
  const MapLattice& lattice_;
  Point size_;
  Point first_;
  std::vector<SiteId> site_at_;
  Sites sites_;
};

// The first cell of a block that stands in the middle of a set map, to the nearest cell.
Point Centred(const MapSpec& map, Point most, Point size) {
  return {map.width ? (most.x - size.x) / 2 : 0, map.height ? (most.y - size.y) / 2 : 0};
}

absl::Status CheckBlock(const MapSpec& map, Point block, int screens, int rooms) {
  if (screens < rooms) {
    return MapTooSmall(
        absl::StatusCode::kInvalidArgument, map,
        absl::StrCat("there are screens for ", screens, " of the ", rooms, " rooms"));
  }
  if (TilesOf(map, block) <= kMaxTiles) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("the map would have ", TilesOf(map, block),
                                                 " tiles, past the limit of ", kMaxTiles,
                                                 "; ask for fewer rooms, or lower map.screen"));
}

// Columns and rows for this many cells, as far as the map holds them.
Point BlockFor(Point most, int cells, Random& random) {
  if (most.x == 0 || most.y == 0) return {};
  const int rows_percent = random.Within(kRowsPerHundredColumns);
  const int rows = std::clamp(SquareRoot(int64_t{cells} * rows_percent / 100), 1, most.y);
  const int columns = std::min(DivideUp(cells, rows), most.x);
  return {columns, std::min(DivideUp(cells, columns), most.y)};
}

// The screens that are wholly inside the outline, of a block that grows until there are enough.
Ground GroundInOutline(const MapSpec& map, const MapLattice& lattice, const Landscape& landscape,
                       int cells, Random& random, WorkMeter& meter) {
  const Point most = lattice.most;
  for (int all = cells * 100 / landscape.outline->Percent();; all += 1 + all / kGrowthsToDouble) {
    Point size = BlockFor(most, all, random);
    size = {map.width ? most.x : size.x, map.height ? most.y : size.y};
    const Block block(map, lattice, {}, size);
    Ground ground(size);
    for (int index = 0; index < Count(ground.uses); ++index) {
      if (!block.InOutline(ground.CellAt(index), landscape)) {
        ground.uses[index] = CellUse::kOutside;
      }
    }
    KeepLargestPiece(ground);
    const bool largest = size == most || TilesOf(map, size) > kMaxTiles || ground.uses.empty();
    if (ground.OpenCells() >= cells || largest || !meter.Spend(Count(ground.uses))) return ground;
  }
}

Ground GroundFor(const MapSpec& map, const MapLattice& lattice, const Landscape& landscape,
                 int cells, Random& random, WorkMeter& meter) {
  const Point most = lattice.most;
  if (landscape.outline != nullptr) {
    Ground ground = GroundInOutline(map, lattice, landscape, cells, random, meter);
    ground.entry = lattice.entry;
    SettleGround(landscape, cells, /*square=*/true, random, ground);
    return ground;
  }
  if (landscape.chain == Chain::kWinding || most.x == 0 || most.y == 0) {
    return Ground(BlockFor(most, cells, random));
  }
  const int reserve = cells - cells * 100 / kCellsPerHundredWanted;
  return GroundOfFigure({landscape.chain, /*square=*/true, cells, {1, 1}, most, reserve}, {},
                        random);
}

// Opens a way from the entry's cell to the rest of the ground. False where an outline bars it.
bool JoinEntry(Ground& ground) {
  const Point nearest = ground.NearestOpen(*ground.entry);
  for (Point at = *ground.entry; !ground.Open(at);) {
    if (!ground.Is(at, CellUse::kRock)) return false;
    SetUse({at}, CellUse::kOpen, ground);
    const Point toward = Sign(nearest - at);
    const bool across = toward.x != 0 && !ground.Is({at.x + toward.x, at.y}, CellUse::kOutside);
    const Point next = at + (across ? Point{toward.x, 0} : Point{0, toward.y});
    if (next == at) return false;
    at = next;
  }
  return true;
}

}  // namespace

absl::StatusOr<Sites> MakeScreenSites(const Recipe& recipe, const RoomCounts& counts, Random random,
                                      WorkMeter& meter) {
  assert(counts.steps);
  const std::vector<FixedRole> fixed = FixedRoles(recipe, *counts.steps);
  const int cells = SitesWanted(counts, fixed) * kCellsPerHundredWanted / 100;
  UC_ASSIGN_OR_RETURN(const MapLattice lattice, LatticeOf(recipe, counts.landscape));
  Ground ground = GroundFor(recipe.map, lattice, counts.landscape, cells, random, meter);
  if (meter.cancelled()) return absl::CancelledError("cancelled");
  const Point size = {ground.columns, ground.rows};
  UC_RETURN_IF_ERROR(CheckBlock(recipe.map, size, ground.OpenCells(),
                                *counts.steps + 1 + counts.branch_rooms.value_or(0)));

  Point first = Centred(recipe.map, lattice.most, size);
  if (lattice.entry) {
    if (!ground.entry) first = FaceEntry(*lattice.entry, lattice.most, ground);
    ground.entry = *lattice.entry - first;
    if (!JoinEntry(ground)) return NoEntry(recipe, "map.outline cuts its screen off from the rest");
  }
  Districts districts = ChainDistricts(counts, fixed, /*plot_percent=*/100, ground, meter);
  Block block(recipe.map, lattice, first, size);
  for (int district = 0; district < districts.count(); ++district) {
    for (int i = districts.starts[district]; i < districts.starts[district + 1]; ++i) {
      block.AddSite(districts.chain[i], districts.chain[i] == ground.entry ? 0 : district);
    }
  }
  for (const Point cell : districts.guide) block.Propose(cell);
  const std::vector<Lure> lures = FindLures(ground, districts.guide);
  UC_ASSIGN_OR_RETURN(Sites sites, std::move(block).Fill(lures, random, meter));
  sites.district_of_step = std::move(districts.of_step);
  return sites;
}

absl::StatusOr<Sites> MakeDrawnScreenSites(const Recipe& recipe, const DrawnGraph& graph,
                                           absl::Span<const Point> cells, int side_rooms,
                                           Random& random, WorkMeter& meter,
                                           const Landscape& landscape) {
  UC_ASSIGN_OR_RETURN(const MapLattice lattice, LatticeOf(recipe, landscape));
  Rect used = Brush(cells.front(), 1);
  for (const Point cell : cells) used = Hull(used, Brush(cell, 1));
  // As if all the side rooms made one square.
  const int margin = side_rooms > 0 ? 1 + SquareRoot(side_rooms) : 0;
  const Point most = lattice.most;
  const Point size = {std::min(used.width + 2 * margin, most.x),
                      std::min(used.height + 2 * margin, most.y)};
  assert(size.x >= used.width && size.y >= used.height);
  UC_RETURN_IF_ERROR(CheckBlock(recipe.map, size, size.x * size.y, Count(cells)));

  Point shift = {(size.x - used.width) / 2 - used.x, (size.y - used.height) / 2 - used.y};
  Point first = Centred(recipe.map, most, size);
  if (lattice.entry) {
    const Point to_lattice = *lattice.entry - cells.front();
    first = {std::clamp(to_lattice.x - shift.x, 0, most.x - size.x),
             std::clamp(to_lattice.y - shift.y, 0, most.y - size.y)};
    shift = to_lattice - first;
  }
  Block block(recipe.map, lattice, first, size);
  for (const Point cell : cells) block.AddSite(cell + shift);
  for (const DrawnLink& link : graph.links) {
    block.AddCandidate(SiteId(link.rooms[0]), SiteId(link.rooms[1]), 0);
  }
  block.AddOtherSites(landscape, meter);
  return std::move(block).Fill({}, random, meter);
}

int MostScreenRooms(const Recipe& recipe) {
  const Point most = MostScreens(recipe.map);
  return std::min(most.x * most.y, kMaxTiles) * kUsablePercent / 100;
}

}  // namespace undercroft
