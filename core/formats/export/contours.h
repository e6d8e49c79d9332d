// The lines round a set of tiles.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "core/base/geometry.h"
#include "core/base/work_meter.h"
#include "core/formats/export/drawing.h"

namespace undercroft::picture {

constexpr Rect RectOf(Point at) { return {at.x, at.y, 1, 1}; }

// Calls `visit(Point)` in row order.
template <typename Visit>
void ForEachTile(const Rect& area, const Visit& visit) {
  for (int y = area.y; y < area.bottom(); ++y) {
    for (int x = area.x; x < area.right(); ++x) visit(Point{x, y});
  }
}

// The same for a large area. It stops at the end of a row once the work is cancelled.
template <typename Visit>
void ForEachTile(const Rect& area, WorkMeter& meter, const Visit& visit) {
  constexpr int kTilesPerStep = 8;
  for (int y = area.y; y < area.bottom() && meter.Spend(1 + area.width / kTilesPerStep); ++y) {
    for (int x = area.x; x < area.right(); ++x) visit(Point{x, y});
  }
}

class TileSet {
 public:
  // The tiles of a `width` by `height` map for which `holds` is true.
  TileSet(int width, int height, WorkMeter& meter, absl::FunctionRef<bool(Point)> holds);

  bool Has(Point at) const { return area_.Contains(at) && tiles_[IndexOf(at)] != 0; }
  const Rect& area() const { return area_; }

  // Adds each tile that touches the set, even diagonally, and for which `may` is true.
  void Spread(WorkMeter& meter, absl::FunctionRef<bool(Point)> may);

 private:
  size_t IndexOf(Point at) const { return static_cast<size_t>(at.y) * area_.width + at.x; }

  Rect area_;
  std::vector<uint8_t> tiles_;
};

// The corners of a closed line along tile edges, with the set on its right hand. The first corner
// is not repeated.
using Contour = std::vector<Point>;

// Every edge between a tile of the set and one outside it is on exactly one contour.
std::vector<Contour> Trace(const TileSet& tiles, WorkMeter& meter);

// How the wall at a corner may depart from the tiles' edges.
enum class WallStyle : uint8_t {
  kExact,
  kBuilt,  // Flights of steps become slopes, so that a round room looks round.
  kRough,  // So do bumps and notches, as in a cave.
};

// Closed paths. None passes a tile's middle.
Paths Beveled(const std::vector<Contour>& contours, WorkMeter& meter,
              absl::FunctionRef<WallStyle(Point)> wall_style);

// Closed paths with each corner turned into a curve that starts at most `reach` from it.
Paths Rounded(const Paths& paths, float reach, WorkMeter& meter);

}  // namespace undercroft::picture
