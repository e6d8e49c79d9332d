#include "core/layout/drawn/pin.h"

#include <algorithm>

namespace undercroft {
namespace {

constexpr int kAstrayTiles = 6;  // About a room's breadth.

Point MapSize(const Brief& brief) { return {*brief.recipe->map.width, *brief.recipe->map.height}; }

Rect Moved(const Rect& rect, Point by) {
  return {rect.x + by.x, rect.y + by.y, rect.width, rect.height};
}

}  // namespace

Rect PinnedBox(const Brief& brief, const Stand& entry) {
  const Point at = *brief.recipe->path.entry_at;
  Rect box = Moved(entry.box, at - SiteOf(entry).center);
  if (entry.exact != nullptr) return box;
  // By the map's edge the tile is off the box's middle.
  box.x = std::max(1, std::min(box.x, MapSize(brief).x - 1 - box.width));
  box.y = std::max(1, std::min(box.y, MapSize(brief).y - 1 - box.height));
  return box;
}

Point ToMap(const Brief& brief, const Drawing& drawing) {
  const Stand& entry = drawing.rooms[0];
  const Rect box = PinnedBox(brief, entry);
  return {box.x - entry.box.x, box.y - entry.box.y};
}

Rect PinnedSpace(const Brief& brief, const Stand& entry) {
  const Rect map = {0, 0, MapSize(brief).x, MapSize(brief).y};
  return Intersection(map.Grown(-1),
                      Hull(map.Grown(-brief.pinned_in->Rim()), PinnedBox(brief, entry)));
}

int TilesAstray(const Brief& brief, const Rect& rect) {
  const Outline* outline = brief.pinned_in->outline;
  return outline == nullptr || outline->Holds(rect, MapSize(brief)) ? 0 : kAstrayTiles;
}

int PinnedOverflow(const Brief& brief, const Drawing& drawing) {
  const Point by = ToMap(brief, drawing);
  const Rect space = PinnedSpace(brief, drawing.rooms[0]);
  const Rect both = Hull(space, Moved(HullOf(brief, drawing), by));
  int tiles = both.width - space.width + both.height - space.height;
  for (const Stand& stand : drawing.rooms) tiles += TilesAstray(brief, Moved(stand.box, by));
  for (int link = 0; link < Count(drawing.routes); ++link) {
    ForEachCorridorRect(drawing.routes[link], brief.links[link].width,
                        [&](const Rect& rect) { tiles += TilesAstray(brief, Moved(rect, by)); });
  }
  return tiles;
}

}  // namespace undercroft
