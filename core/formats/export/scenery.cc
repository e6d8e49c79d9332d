#include "core/formats/export/scenery.h"

#include <algorithm>

#include "core/model/terrain_map.h"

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
  Scenery scenery = {
      dungeon.width, dungeon.height, {}, FindGates(dungeon, owners), dungeon.terrains};
  const TerrainMap terrain(dungeon);
  const BitGrid open_chasms = FindOpenChasms(dungeon);
  scenery.tiles.reserve(dungeon.tiles.size());
  ForEachTile(scenery.area(), meter, [&](Point at) {
    Scenery::Tile& here = scenery.tiles.emplace_back(looks[owners.At(at)]);
    here.glyph = dungeon.TileAt(at);
    here.terrain = static_cast<uint8_t>(terrain.At(at));
    if (open_chasms.Has(at)) here.wall_style = WallStyle::kRough;
  });
  if (meter.cancelled()) return {};
  return scenery;
}

std::vector<Gate> InnerDoors(const Scenery& scenery, WorkMeter& meter) {
  std::vector<Gate> doors;
  if (std::ranges::none_of(scenery.terrains, &Terrain::is_door)) return doors;
  const auto is_door = [&](Point at) {
    return scenery.GlyphAt(at) == tile::kFloor && scenery.LookAt(at) == tile::kDoor;
  };
  const auto posts = [&](Point at, Point along) {
    const auto is_post = [&](Point next) {
      return is_door(next) || !tile::IsGround(scenery.LookAt(next));
    };
    return static_cast<int>(is_post(at - along)) + static_cast<int>(is_post(at + along));
  };
  // A door stands in the line of the walls, or of the other leaves, beside it.
  const auto lies = [&](Point at, Point along) {
    return is_door(at) && (posts(at, {1, 0}) >= posts(at, {0, 1})) == (along.x == 1);
  };
  ForEachTile(scenery.area(), meter, [&](Point first) {
    for (const Point along : {Point{1, 0}, Point{0, 1}}) {
      if (!lies(first, along) || lies(first - along, along)) continue;
      Point last = first;
      while (lies(last + along, along)) last = last + along;
      doors.push_back({nullptr, tile::kDoor, Rect::Spanning(first, last), {along.y, along.x}});
    }
  });
  return doors;
}

Rect UsedArea(const Scenery& scenery, WorkMeter& meter) {
  Rect used;
  ForEachTile(scenery.area(), meter, [&](Point at) {
    if (scenery.GlyphAt(at) == tile::kRock && scenery.At(at).terrain == 0) return;
    used = used.empty() ? RectOf(at) : Hull(used, RectOf(at));
  });
  return used.Grown(kBorderTiles);
}

Scenery Cropped(const Scenery& scenery, const Rect& window, WorkMeter& meter) {
  Scenery part = {.width = window.width, .height = window.height, .terrains = scenery.terrains};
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
