#include "core/formats/export/edges.h"

#include <algorithm>

namespace undercroft::picture {
namespace {

WallStyle WallStyleAt(const Scenery& scenery, Point corner) {
  WallStyle wall_style = WallStyle::kBuilt;
  for (const Point back : {Point{0, 0}, Point{1, 0}, Point{0, 1}, Point{1, 1}}) {
    const WallStyle own = scenery.At(corner - back).wall_style;
    if (tile::IsGate(scenery.LookAt(corner - back)) || own == WallStyle::kExact) {
      return WallStyle::kExact;
    }
    wall_style = std::max(wall_style, own);
  }
  return wall_style;
}

}  // namespace

Paths EdgesOf(const TileSet& tiles, const Scenery& scenery, const MapStyle& style,
              WorkMeter& meter) {
  return Beveled(Trace(tiles, meter), meter, [&](Point corner) {
    return style.square_walls ? WallStyle::kExact : WallStyleAt(scenery, corner);
  });
}

std::vector<Vec> PlacesWhere(const Scenery& scenery, WorkMeter& meter,
                             absl::FunctionRef<bool(Point)> holds) {
  std::vector<Vec> places;
  ForEachTile(scenery.area(), meter, [&](Point at) {
    if (holds(at)) places.push_back(MiddleOf(at));
  });
  return places;
}

}  // namespace undercroft::picture
