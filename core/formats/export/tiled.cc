#include "core/formats/export/tiled.h"

#include <set>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "core/base/status.h"
#include "core/formats/escape.h"
#include "core/formats/export/scenery.h"
#include "core/formats/export/theme.h"
#include "core/formats/export/tileset.h"

namespace undercroft::picture {
namespace {

// Enough to break up a hall, and not to look like clutter.
constexpr float kShareOfWornFloor = 0.2F;
// Each rectangle of a terrain repeats its name and properties, so a small dungeon could fill
// memory.
constexpr size_t kMostTerrainBytes = 64 << 20;
constexpr size_t kBytesPerProperty = 48;  // Of markup.

// A gate is drawn for passing downward, and turned by these bits of a gid.
uint32_t FlipsFor(Point through) {
  constexpr uint32_t kHorizontal = 1U << 31U;
  constexpr uint32_t kVertical = 1U << 30U;
  constexpr uint32_t kDiagonal = 1U << 29U;
  if (through.x == 0) return through.y > 0 ? 0 : kVertical;
  return through.x > 0 ? kDiagonal : kDiagonal | kHorizontal;
}

// Floor that is out of reach is drawn as floor, unless its tile is all that keeps a body off it.
char GlyphOfArt(const Scenery& scenery, Point at) {
  const char glyph = scenery.GlyphAt(at);
  if (glyph != tile::kChasm || scenery.LookAt(at) != tile::kFloor) return glyph;
  const auto walkable = [&](Side side) {
    return tile::IsWalkable(scenery.GlyphAt(at + Outward(side)));
  };
  return std::ranges::any_of(kSides, walkable) ? glyph : tile::kFloor;
}

// A wall runs on into a secret door, so that its ends do not give the door away.
int AutotileAt(const Scenery& scenery, Point at) {
  const char glyph = scenery.GlyphAt(at);
  Neighbours alike = 0;
  for (size_t i = 0; i < kNeighbourSteps.size(); ++i) {
    const char other = GlyphOfArt(scenery, at + kNeighbourSteps[i]);
    if ((other == tile::kSecretDoor ? tile::kRock : other) == glyph) alike |= 1U << i;
  }
  return AutotileId(glyph, alike);
}

int FloorTileAt(int index) {
  if (Scatter(index, 1) >= kShareOfWornFloor) return 0;
  return 1 + static_cast<int>(Scatter(index, 2) * (kFloorTiles - 1));
}

// Every autotile but the rock is terrain, and has floor under it.
std::vector<TileLayer> TileLayers(const Scenery& scenery, WorkMeter& meter) {
  std::vector<TileLayer> layers;
  for (const char* name : {"tiles", "terrain", "gate_tiles"}) {
    if (!meter.Spend(Count(scenery.tiles))) return {};
    layers.push_back({name, std::vector<uint32_t>(scenery.tiles.size())});
  }
  ForEachTile(scenery.area(), meter, [&](Point at) {
    const char glyph = GlyphOfArt(scenery, at);
    const auto index = static_cast<int>(scenery.IndexOf(at));
    const bool rock = glyph == tile::kRock;
    layers[0].gids[index] = 1 + (rock ? AutotileAt(scenery, at) : FloorTileAt(index));
    if (!rock && std::ranges::count(kAutotiles, glyph, &Autotile::glyph) > 0) {
      layers[1].gids[index] = 1 + AutotileAt(scenery, at);
    }
  });
  std::vector<Gate> gates = InnerDoors(scenery, meter);
  gates.insert(gates.end(), scenery.gates.begin(), scenery.gates.end());
  for (const Gate& gate : gates) {
    const uint32_t gid = (1 + TileFor(gate.glyph).id) | FlipsFor(gate.through);
    ForEachTile(gate.tiles, [&](Point at) { layers[2].gids[scenery.IndexOf(at)] = gid; });
  }
  return layers;
}

// Rock shares its layer with the floor, so its set has both. A tile that stands alone has no edge
// of its own terrain, and so no place in a set.
WangSet WangSetOf(const Autotile& autotile) {
  WangSet set = {{{std::string(autotile.name), kGoal, AutotileId(autotile.glyph, 0)}}};
  const bool with_floor = autotile.glyph == tile::kRock;
  if (with_floor) set.terrains.push_back({"floor", kGold, 0});
  const int outside = with_floor ? 2 : 0;
  for (const TilesetTile& member : TilesetTiles()) {
    const bool belongs = member.glyph == autotile.glyph
                             ? member.neighbours != 0
                             : with_floor && member.glyph == tile::kFloor;
    if (!belongs) continue;
    WangSet::Tile& added = set.tiles.emplace_back(WangSet::Tile{member.id});
    for (size_t i = 0; i < added.terrains.size(); ++i) {
      added.terrains[i] = (member.neighbours >> i & 1U) != 0 ? 1 : outside;
    }
  }
  return set;
}

// Godot drops a property whose name is not an ASCII identifier.
std::string Identifier(absl::string_view name) {
  std::string identifier;
  while (!name.empty()) {
    const uint32_t character = TakeCodePoint(name);
    if (character > 0x7F) {
      absl::StrAppendFormat(&identifier, "u%04x", character);
    } else {
      identifier += absl::ascii_isalnum(character) ? static_cast<char>(character) : '_';
    }
  }
  return identifier;
}

// The designer's own go under a prefix, so that none can hide one of ours.
TiledProperties WithOwn(TiledProperties properties, const Properties& own) {
  std::set<std::string> names;
  for (const Property& property : own) {
    const std::string wanted = "properties_" + Identifier(property.name);
    std::string name = wanted;
    for (size_t n = names.size() + 1; !names.insert(name).second; ++n) {
      name = absl::StrCat(wanted, "_", n);
    }
    properties.push_back({name, property.value});
  }
  return properties;
}

// Adds to the map's last object layer.
TiledObject& AddObject(TiledMap& map, absl::string_view name, absl::string_view type,
                       const Rect& tiles, TiledProperties properties) {
  ObjectLayer& layer = map.object_layers.back();
  // Godot's importer takes any object for a solid body unless it is told otherwise.
  properties.push_back({"godot_node_type", std::string(layer.solid ? "staticbody" : "area")});
  const int cell = map.cell_pixels;
  return layer.objects.emplace_back(
      TiledObject{++map.object_count,
                  std::string(name),
                  std::string(type),
                  {tiles.x * cell, tiles.y * cell, tiles.width * cell, tiles.height * cell},
                  std::move(properties)});
}

// Lines, because an engine fills a polygon, and the outermost would make the whole floor solid.
void AddWalls(const Scenery& scenery, TiledMap& map, WorkMeter& meter) {
  map.object_layers.push_back({.name = "walls", .color = kHatching, .solid = true});
  const TileSet walkable =
      scenery.Where(meter, [&](Point at) { return tile::IsWalkable(scenery.GlyphAt(at)); });
  for (const Contour& contour : Trace(walkable, meter)) {
    if (!meter.Spend(kStepsPerObject)) return;
    Polyline& line = AddObject(map, "", "wall", {}, {}).polyline;
    for (const Point corner : contour) line.push_back(corner * map.cell_pixels);
    line.push_back(line.front());
  }
}

size_t BytesOf(const Terrain& terrain) {
  size_t bytes = terrain.name.size() + kBytesPerProperty;
  for (const Property& own : terrain.properties) {
    bytes += own.name.size() + own.value.size() + kBytesPerProperty;
  }
  return bytes;
}

// Rectangles that cover each terrain's tiles once: a run of a row, and the same run in those below.
std::vector<std::vector<Rect>> RectanglesByTerrain(const Scenery& scenery, WorkMeter& meter) {
  std::vector<std::vector<Rect>> rectangles(scenery.terrains.size());
  const auto run_from = [&](Point first, int terrain) {
    const auto has = [&](int x) { return scenery.At({x, first.y}).terrain == terrain; };
    int length = 0;
    while (!has(first.x - 1) && has(first.x + length)) ++length;
    return length;
  };
  ForEachTile(scenery.area(), meter, [&](Point at) {
    const int terrain = scenery.At(at).terrain;
    Rect tiles = {at.x, at.y, terrain == 0 ? 0 : run_from(at, terrain), 1};
    if (tiles.empty() || run_from(at - Point{0, 1}, terrain) == tiles.width) return;
    while (run_from({at.x, tiles.bottom()}, terrain) == tiles.width) ++tiles.height;
    rectangles[terrain - 1].push_back(tiles);
  });
  return rectangles;
}

absl::Status AddTerrains(const Scenery& scenery, TiledMap& map, WorkMeter& meter) {
  if (scenery.terrains.empty()) return absl::OkStatus();
  const std::vector<std::vector<Rect>> rectangles = RectanglesByTerrain(scenery, meter);
  map.object_layers.push_back({.name = "terrains", .color = kShore, .visible = true});
  size_t bytes = 0;
  for (size_t index = 0; index < rectangles.size(); ++index) {
    const Terrain& terrain = scenery.terrains[index];
    bytes += rectangles[index].size() * BytesOf(terrain);
    if (bytes > kMostTerrainBytes) {
      return absl::InvalidArgumentError(absl::StrFormat(
          "a Tiled map repeats the name and properties of the terrain \"%s\" on %d rectangles, "
          "which "
          "passes the limit of %d MiB for all terrains",
          Visible(terrain.name), rectangles[index].size(), kMostTerrainBytes >> 20U));
    }
    const TiledProperties properties =
        WithOwn({{"tile", std::string(1, terrain.tile)},
                 {"color", absl::StrFormat("#%06x", StyleOf(terrain).color)}},
                terrain.properties);
    for (const Rect& tiles : rectangles[index]) {
      if (!meter.Spend(kStepsPerObject * Count(properties))) break;
      AddObject(map, terrain.name, "terrain", tiles, properties);
    }
  }
  return absl::OkStatus();
}

// With what the link's lock has besides its keys, where it has any.
TiledProperties WithLock(TiledProperties properties, const Link& link) {
  if (!link.shut_by.empty()) properties.push_back({"shut_by", absl::StrJoin(link.shut_by, ",")});
  if (link.opens_from != 0) properties.push_back({"opens_from", link.opens_from});
  return properties;
}

// The names of the dungeon's keys of each kind but kept, where it has any.
void AddKindsOfKey(const Dungeon& dungeon, TiledProperties& properties) {
  for (const auto& [kind, property] :
       {std::pair(KeyKind::kSpent, "spent_keys"), {KeyKind::kSwitch, "switches"}}) {
    std::vector<absl::string_view> names;
    for (const DeclaredKey& key : dungeon.keys) {
      if (key.kind == kind) names.push_back(key.name);
    }
    if (!names.empty()) properties.push_back({property, absl::StrJoin(names, ",")});
  }
}

void AddGraph(const Dungeon& dungeon, TiledMap& map, WorkMeter& meter) {
  map.object_layers.push_back({"clusters", kMagic});
  for (const Cluster& cluster : dungeon.clusters) {
    AddObject(map, cluster.kind, "cluster", cluster.bounds,
              WithOwn({{"cluster", cluster.id}}, cluster.properties));
  }
  std::vector<int> steps(dungeon.rooms.size() + 1, -1);
  for (int step = 0; step < Count(dungeon.critical_path); ++step) {
    steps[dungeon.critical_path[step]] = step;
  }
  map.object_layers.push_back({"rooms", kGoal});
  for (const Room& room : dungeon.rooms) {
    if (!meter.Spend(kStepsPerObject)) return;
    TiledProperties properties = {
        {"room", room.id},         {"tags", absl::StrJoin(room.tags, ",")},
        {"order", room.order},     {"step", steps[room.id]},
        {"tension", room.tension}, {"cluster", room.cluster}};
    if (!room.flow.empty()) {
      properties.push_back({"flow", room.flow});
      properties.push_back({"flow_room", room.name});
    }
    AddObject(map, room.role, "room", room.bounds, WithOwn(std::move(properties), room.properties));
  }
  map.object_layers.push_back({"links", kGo});
  const Point to_middle = {map.cell_pixels / 2, map.cell_pixels / 2};
  for (const Link& link : dungeon.links) {
    if (!meter.Spend(kStepsPerObject)) return;
    Polyline& line = AddObject(map, NameOf(link.kind), "link", {},
                               WithLock({{"link", link.id},
                                         {"from_room", link.from_room},
                                         {"to_room", link.to_room},
                                         {"secret", link.secret},
                                         {"keys", absl::StrJoin(link.keys, ",")}},
                                        link))
                         .polyline;
    for (const Point at : link.path) line.push_back(at * map.cell_pixels + to_middle);
    if (line.size() == 1) line.push_back(line.front());
  }
}

void AddPlay(const Dungeon& dungeon, const std::vector<Gate>& gates, TiledMap& map,
             WorkMeter& meter) {
  map.object_layers.push_back({"gates", kWarning});
  for (const Gate& gate : gates) {
    const bool locked = gate.glyph == tile::kLockedDoor;
    const TiledProperties properties = {
        {"link", gate.link->id}, {"keys", locked ? absl::StrJoin(gate.link->keys, ",") : ""}};
    AddObject(map, TileFor(gate.glyph).name, "gate", gate.tiles,
              locked ? WithLock(properties, *gate.link) : properties);
  }
  map.object_layers.push_back({.name = "entities", .color = kDanger, .visible = true});
  for (const Entity& entity : dungeon.entities) {
    if (!meter.Spend(kStepsPerObject)) return;
    AddObject(map, entity.name, NameOf(entity.category), RectOf(entity.position),
              WithOwn({{"entity", entity.id}, {"room", entity.room}, {"group", entity.group}},
                      entity.properties))
        .ellipse = true;
  }
  map.object_layers.push_back({.name = "markers", .color = kGo, .visible = true});
  for (const Point at : dungeon.spawn_tiles) {
    AddObject(map, "spawn", "spawn", RectOf(at), {{"room", dungeon.critical_path.front()}});
  }
  AddObject(map, "exit", "exit", RectOf(dungeon.exit_point),
            {{"room", dungeon.critical_path.back()}});
  // Elsewhere the first spawn tile says it all.
  if (dungeon.floor > 0 || dungeon.EntryPoint() != dungeon.spawn_tiles.front()) {
    AddObject(map, "entry", "entry", RectOf(dungeon.EntryPoint()),
              {{"room", dungeon.critical_path.front()}});
  }
}

void AddPlaceInRun(const Dungeon& dungeon, TiledProperties& properties) {
  if (dungeon.floor == 0) return;
  properties.insert(properties.end(), {{"floor", dungeon.floor},
                                       {"floors", dungeon.floors},
                                       {"origin_x", dungeon.origin.x},
                                       {"origin_y", dungeon.origin.y}});
}

}  // namespace

absl::StatusOr<TiledMap> MakeTiledMap(const Dungeon& dungeon, int cell_pixels,
                                      bool separate_tileset, WorkMeter& meter) {
  const Scenery scenery = SceneryOf(dungeon, Owners(dungeon), meter);
  TiledMap map = {.width = dungeon.width,
                  .height = dungeon.height,
                  .cell_pixels = cell_pixels,
                  .properties = {{"seed", dungeon.seed},
                                 {"recipe", dungeon.recipe},
                                 {"fingerprint", dungeon.fingerprint},
                                 {"digest", dungeon.digest}},
                  .tile_layers = TileLayers(scenery, meter)};
  AddKindsOfKey(dungeon, map.properties);
  AddPlaceInRun(dungeon, map.properties);
  for (const Autotile& autotile : kAutotiles) map.wang_sets.push_back(WangSetOf(autotile));
  AddWalls(scenery, map, meter);
  AddGraph(dungeon, map, meter);
  AddPlay(dungeon, scenery.gates, map, meter);
  UC_RETURN_IF_ERROR(AddTerrains(scenery, map, meter));
  if (separate_tileset) {
    map.image_name = TilesetFileName(cell_pixels);
    return map;
  }
  UC_ASSIGN_OR_RETURN(map.image_png, PaintTileset(cell_pixels, meter));
  // Tiled cannot read an image inside a map, so such a map shows lines in place of its tiles.
  for (TileLayer& layer : map.tile_layers) layer.visible = false;
  for (ObjectLayer& layer : map.object_layers)
    layer.visible |= layer.solid || layer.name == "gates";
  return map;
}

}  // namespace undercroft::picture
