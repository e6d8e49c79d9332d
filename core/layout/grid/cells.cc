#include "core/layout/grid/cells.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/base/limits.h"
#include "core/layout/fit.h"

namespace undercroft {
namespace {

// On a roomy map cells grow up to this percent of the usual, so that the dungeon fills the map.
constexpr int kLargestCellPercent = 150;
// Tiles by which a cell passes the least plot, so that its borders can stray by one.
constexpr int kPlay = 2;
// Rooms with no play have little floor for keys and content, so even a recipe that asks for such
// cells gets larger ones from this retry on.
constexpr int kFirstRetryWithPlay = 2;
constexpr int kStretchStep = 10;  // Percent, by which a tight map gives the stretch up.

// The cells that fit along a side of the map, or no limit where that side is not set.
int CellsAlong(std::optional<int> side, int lost, int pitch, int gutter) {
  return side ? std::max(0, *side - lost - 2 + gutter) / pitch : (kMaxMapSide - lost) / pitch - 1;
}

struct Scale {
  BoxSize cell;
  int stretch_percent = 100;
};

class CellChooser {
 public:
  CellChooser(const Recipe& recipe, const RoomCounts& counts, const Needs& needs,
              const std::vector<FixedRole>& fixed, Loss loss, GridFrame& frame)
      : recipe_(recipe),
        counts_(counts),
        needs_(needs),
        fixed_(fixed),
        loss_(loss),
        frame_(frame),
        doorway_(recipe.corridors.width.min + 2),
        least_(Larger(needs.least, {doorway_, doorway_})) {
    const bool tiny = std::max(least_.width, least_.height) == kMinRoomSide;
    const int play = tiny && counts.retries < kFirstRetryWithPlay ? 0 : kPlay;
    height_ = std::max(recipe.map.cell, std::min(least_.width, least_.height) + play);
    usual_ = Larger(needs.usual, {least_.width + play, least_.height + play});
  }

  Capacity Choose() {
    const int stretch = needs_.only_doors() ? 100 : counts_.stretch_percent;
    if (recipe_.map.width && recipe_.map.height) {
      // Cells grow only where that leaves plenty of them.
      for (int more = height_ * kLargestCellPercent / 100 - height_; more > 0; --more) {
        const Capacity capacity = Set({CellOf(more, doorway_), stretch});
        const int wanted = frame_.sites * kCellsPerHundredSites / 100 + capacity.wished_cells;
        if (capacity.plots() >= wanted && Breadth(capacity) > kFewestRows) return capacity;
      }
    }
    // While it can, a wall has a tile to spare beside its doorway.
    const int roomy_doorway = std::min(height_, doorway_ + 1);
    for (int less = 0; less < kMaxRoomSide; ++less) {
      const Capacity capacity = Consider({CellOf(-less, roomy_doorway), stretch});
      if (capacity.plots() >= Wanted(capacity) && Breadth(capacity) >= kFewestRows) return capacity;
    }
    // The rooms come before the stretch, which only helps the rules, before the tile to spare,
    // and before the larger roles.
    const int rooms = *counts_.steps + 1 + counts_.branch_rooms.value_or(0);
    for (int less = stretch; less > 100 && best_usable_ < rooms;) {
      less = std::max(100, less - kStretchStep);
      Consider({CellOf(-kMaxRoomSide, roomy_doorway), less});
    }
    for (const BoxSize cell : {needs_.modest, needs_.barest}) {
      if (best_usable_ < rooms) Consider({Larger(cell, {doorway_, doorway_}), 100});
    }
    return Set(best_);
  }

 private:
  static int Breadth(const Capacity& capacity) {
    return std::min(capacity.grid.columns, capacity.grid.rows);
  }
  int Wanted(const Capacity& capacity) const { return frame_.sites + capacity.wished_cells; }

  // The usual cell with `more` tiles each way, within what the roles allow.
  BoxSize CellOf(int more, int least_side) const {
    const BoxSize cell =
        Larger(CellOfHeight(height_ + more), {usual_.width + more, usual_.height + more});
    const BoxSize least = Larger(needs_.modest, {least_side, least_side});
    return Larger(Smaller(Larger(cell, least), needs_.largest), {doorway_, doorway_});
  }

  // Remembers the first scale that comes nearest to the plots wanted, and then to the breadth.
  Capacity Consider(const Scale& scale) {
    const Capacity capacity = Set(scale);
    const std::pair merit(std::min(capacity.plots(), frame_.sites),
                          std::min(Breadth(capacity), kFewestRows));
    if (merit > best_merit_) {
      best_merit_ = merit;
      best_usable_ = capacity.usable_plots();
      best_ = scale;
    }
    return capacity;
  }

  Capacity Set(const Scale& scale) {
    const BoxSize cell = scale.cell;
    const CorridorStyle& style = recipe_.corridors;
    // Slants and noise need space beside the corridor.
    const int play = (style.mode == CorridorMode::kFlex ? 1 : 0) + (style.noise + 1) / 2;
    const int gutter =
        needs_.only_doors() ? kMaxDoorDepth : std::max(recipe_.map.spacing, doorway_ + play);
    frame_.gutter = (cell.height + gutter) * scale.stretch_percent / 100 - cell.height;
    frame_.pitch = {cell.width + frame_.gutter, cell.height + frame_.gutter};
    // Borders stray by up to a third of a cell, so that rooms differ in size, but leave every plot
    // a size that some room can use.
    const int slack =
        std::min({cell.width - least_.width, cell.height - least_.height,
                  needs_.largest.width - cell.width, needs_.largest.height - cell.height});
    frame_.jitter = std::clamp(slack / 2, 0, std::min(cell.width, cell.height) / 3);

    Capacity capacity = {
        {CellsAlong(recipe_.map.width, loss_.tiles, frame_.pitch.x, frame_.gutter),
         CellsAlong(recipe_.map.height, loss_.tiles, frame_.pitch.y, frame_.gutter)}};
    capacity.open_percent = loss_.open_percent;
    for (const FixedRole& role : fixed_) {
      const CellSpan span = frame_.CellsFor(LandmarkBox(recipe_, role.role, needs_));
      capacity.fixed_cells += span.cells() - 1;
      capacity.landmarks = {std::max(capacity.landmarks.columns, span.columns),
                            std::max(capacity.landmarks.rows, span.rows)};
    }
    for (const LargePlots& plots : needs_.large) {
      capacity.wished_cells += frame_.CountOf(plots) * (frame_.CellsFor(plots.box).cells() - 1);
    }
    return capacity;
  }

  const Recipe& recipe_;
  const RoomCounts& counts_;
  const Needs& needs_;
  const std::vector<FixedRole>& fixed_;
  const Loss loss_;
  GridFrame& frame_;
  const int doorway_;    // The narrowest corridor, and a tile of wall on each side.
  const BoxSize least_;  // Of a plot.
  int height_ = 0;       // Of the usual cell, unless the roles need `usual_`.
  BoxSize usual_;

  Scale best_;
  std::pair<int, int> best_merit_ = {-1, 0};
  int best_usable_ = 0;
};

}  // namespace

Capacity ChooseCell(const Recipe& recipe, const RoomCounts& counts, const Needs& needs,
                    const std::vector<FixedRole>& fixed, Loss loss, GridFrame& frame) {
  return CellChooser(recipe, counts, needs, fixed, loss, frame).Choose();
}

}  // namespace undercroft
