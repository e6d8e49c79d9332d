#include "core/formats/export/scenery.h"

#include <algorithm>

namespace undercroft::picture {
namespace {

constexpr int kBorderTiles = 2;  // The hatching reaches one tile into the rock; then one of paper.

// By owner. Caves and tunnels that run aslant are rough; a straight passage keeps its mouths
// square.
std::vector<Scenery::Tile> LooksOfOwners(const Dungeon& dungeon) {
  std::vector<Scenery::Tile> looks(1);
  for (const Room& room : dungeon.rooms) {
    looks.push_back({.wall_style = room.super_room != 0 ? WallStyle::kRough : WallStyle::kBuilt,
                     .tint = StyleOf(room.role).tint});
  }
  for (const Link& link : dungeon.links) {
    const auto aslant = [](Point a, Point b) { return a.x != b.x && a.y != b.y; };
    const bool rough = std::ranges::adjacent_find(link.path, aslant) != link.path.end();
    looks.push_back({.wall_style = rough ? WallStyle::kRough : WallStyle::kExact});
  }
  return looks;
}

}  // namespace

Scenery SceneryOf(const Dungeon& dungeon, const Owners& owners, WorkMeter& meter) {
  const std::vector<Scenery::Tile> looks = LooksOfOwners(dungeon);
  Scenery scenery = {dungeon.width, dungeon.height, {}, FindGates(dungeon, owners)};
  scenery.tiles.reserve(dungeon.tiles.size());
  ForEachTile(scenery.area(), meter, [&](Point at) {
    scenery.tiles.emplace_back(looks[owners.At(at)]).glyph = dungeon.TileAt(at);
  });
  if (meter.cancelled()) return {};
  return scenery;
}

Rect UsedArea(const Scenery& scenery, WorkMeter& meter) {
  Rect used;
  ForEachTile(scenery.area(), meter, [&](Point at) {
    if (scenery.GlyphAt(at) == tile::kRock) return;
    used = used.empty() ? RectOf(at) : Hull(used, RectOf(at));
  });
  return used.Grown(kBorderTiles);
}

Scenery Cropped(const Scenery& scenery, const Rect& window, WorkMeter& meter) {
  Scenery part = {window.width, window.height};
  part.tiles.reserve(window.area());
  ForEachTile(window, meter, [&](Point at) { part.tiles.push_back(scenery.At(at)); });
  if (!meter.Spend(Count(scenery.gates))) return {};
  for (Gate gate : scenery.gates) {
    if (Intersection(gate.tiles, window).empty()) continue;
    gate.tiles.x -= window.x;
    gate.tiles.y -= window.y;
    part.gates.push_back(gate);
  }
  return part;
}

}  // namespace undercroft::picture
