#include "core/formats/export/tiled.h"

#include <nlohmann/json.hpp>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "core/base/status.h"
#include "core/formats/export/contours.h"
#include "core/formats/export/gates.h"
#include "core/formats/export/symbols.h"
#include "core/formats/export/theme.h"
#include "core/formats/export/writers.h"

namespace undercroft::picture {
namespace {

using Json = nlohmann::json;

// The tileset, from gid 1. Maps that users have saved depend on this order.
constexpr absl::string_view kGlyphs = "#.~:O+LSD";
constexpr std::array<absl::string_view, kGlyphs.size()> kTileNames = {
    "rock", "floor", "water", "chasm", "pillar", "door", "locked_door", "secret_door", "drop"};

// A door or a drop is drawn for passing downward, and turned by these bits of a gid.
uint32_t FlipsFor(Point through) {
  constexpr uint32_t kHorizontal = 1U << 31U;
  constexpr uint32_t kVertical = 1U << 30U;
  constexpr uint32_t kDiagonal = 1U << 29U;
  if (through.x == 0) return through.y > 0 ? 0 : kVertical;
  return through.x > 0 ? kDiagonal : kDiagonal | kHorizontal;
}

std::string NameOfTile(char glyph) { return std::string(kTileNames[kGlyphs.find(glyph)]); }

class PropertyList {
 public:
  PropertyList& Text(absl::string_view name, const std::string& value) {
    return Add(name, "string", value);
  }
  PropertyList& Number(absl::string_view name, int value) { return Add(name, "int", value); }
  PropertyList& Flag(absl::string_view name, bool value) { return Add(name, "bool", value); }

  // The designer's own, under a prefix so that none can hide one of ours.
  PropertyList& Own(const Properties& properties) {
    for (const Property& property : properties) Text("properties." + property.name, property.value);
    return *this;
  }

  Json Take() { return std::move(list_); }

 private:
  PropertyList& Add(absl::string_view name, const char* type, Json value) {
    list_.push_back({{"name", std::string(name)}, {"type", type}, {"value", std::move(value)}});
    return *this;
  }

  Json list_ = Json::array();
};

// Collects layers and objects, and gives each its id.
class Layers {
 public:
  explicit Layers(int cell_pixels) : cell_(cell_pixels) {}

  Json& Begin(const std::string& name, const char* type, bool visible) {
    return layers_.emplace_back(Json{{"id", layers_.size() + 1},
                                     {"name", name},
                                     {"type", type},
                                     {"visible", visible},
                                     {"opacity", 1},
                                     {"x", 0},
                                     {"y", 0}});
  }

  void BeginObjects(const std::string& name, Color color, bool visible) {
    Begin(name, "objectgroup", visible)
        .update({{"color", absl::StrFormat("#%06x", color)},
                 {"draworder", "index"},
                 {"objects", Json::array()}});
  }

  // Adds to the layer that was begun last.
  Json& Add(const std::string& name, absl::string_view type, const Rect& tiles,
            PropertyList& properties) {
    return layers_.back()["objects"].emplace_back(Json{{"id", next_object_++},
                                                       {"name", name},
                                                       {"type", std::string(type)},
                                                       {"x", tiles.x * cell_},
                                                       {"y", tiles.y * cell_},
                                                       {"width", tiles.width * cell_},
                                                       {"height", tiles.height * cell_},
                                                       {"rotation", 0},
                                                       {"visible", true},
                                                       {"properties", properties.Take()}});
  }

  // A line through tile corners or, with `offset` 0.5, through their middles.
  Json Line(absl::Span<const Point> points, double offset) const {
    Json line = Json::array();
    for (const Point at : points) {
      line.push_back({{"x", (at.x + offset) * cell_}, {"y", (at.y + offset) * cell_}});
    }
    return line;
  }

  void MoveInto(Json& map) {
    map["nextlayerid"] = layers_.size() + 1;
    map["nextobjectid"] = next_object_;
    map["layers"] = std::move(layers_);
  }

 private:
  int cell_;
  int next_object_ = 1;
  Json layers_ = Json::array();
};

void AddTiles(const Dungeon& dungeon, const std::vector<Gate>& gates, bool visible,
              Layers& layers) {
  std::vector<uint32_t> gids;
  gids.reserve(dungeon.tiles.size());
  for (const char glyph : dungeon.tiles) gids.push_back(kGlyphs.find(glyph) + 1);
  for (const Gate& gate : gates) {
    if (gate.glyph == tile::kSecretDoor || gate.glyph == tile::kLockedDoor) continue;
    for (int y = gate.tiles.y; y < gate.tiles.bottom(); ++y) {
      for (int x = gate.tiles.x; x < gate.tiles.right(); ++x) {
        gids[y * dungeon.width + x] |= FlipsFor(gate.through);
      }
    }
  }
  Json& layer = layers.Begin("tiles", "tilelayer", visible);
  layer.update({{"width", dungeon.width}, {"height", dungeon.height}});
  layer["data"] = gids;
}

// Polygons round the walkable tiles: collision shapes, and a map that needs no tileset.
void AddWalls(const Dungeon& dungeon, bool visible, Layers& layers) {
  layers.BeginObjects("walls", kHatching, visible);
  const TileSet walkable(dungeon.width, dungeon.height,
                         [&](Point at) { return tile::IsWalkable(dungeon.TileAt(at)); });
  for (const Contour& contour : Trace(walkable)) {
    PropertyList none;
    layers.Add("", "wall", {}, none)["polygon"] = layers.Line(contour, 0);
  }
}

void AddGraph(const Dungeon& dungeon, Layers& layers) {
  layers.BeginObjects("clusters", kMagic, false);
  for (const Cluster& cluster : dungeon.clusters) {
    layers.Add(cluster.kind, "cluster", cluster.bounds,
               PropertyList().Number("cluster", cluster.id).Own(cluster.properties));
  }
  std::vector<int> steps(dungeon.rooms.size() + 1, -1);
  for (int step = 0; step < Count(dungeon.critical_path); ++step) {
    steps[dungeon.critical_path[step]] = step;
  }
  layers.BeginObjects("rooms", kGoal, false);
  for (const Room& room : dungeon.rooms) {
    layers.Add(room.role, "room", room.bounds,
               PropertyList()
                   .Number("room", room.id)
                   .Text("tags", absl::StrJoin(room.tags, ","))
                   .Number("order", room.order)
                   .Number("step", steps[room.id])
                   .Number("tension", room.tension)
                   .Number("cluster", room.cluster)
                   .Own(room.properties));
  }
  layers.BeginObjects("links", kGo, false);
  for (const Link& link : dungeon.links) {
    Json& object = layers.Add(std::string(NameOf(link.kind)), "link", {},
                              PropertyList()
                                  .Number("link", link.id)
                                  .Number("from_room", link.from_room)
                                  .Number("to_room", link.to_room)
                                  .Flag("secret", link.secret)
                                  .Text("keys", absl::StrJoin(link.keys, ",")));
    Polyline path = link.path;
    if (path.size() == 1) path.push_back(link.path.front());
    object["polyline"] = layers.Line(path, 0.5);
  }
}

void AddPlay(const Dungeon& dungeon, const std::vector<Gate>& gates, Layers& layers) {
  const auto on = [](Point at) { return Rect{at.x, at.y, 1, 1}; };
  layers.BeginObjects("gates", kWarning, true);
  for (const Gate& gate : gates) {
    const bool locked = gate.glyph == tile::kLockedDoor;
    layers.Add(NameOfTile(gate.glyph), "gate", gate.tiles,
               PropertyList()
                   .Number("link", gate.link->id)
                   .Text("keys", locked ? absl::StrJoin(gate.link->keys, ",") : ""));
  }
  layers.BeginObjects("entities", kDanger, true);
  for (const Entity& entity : dungeon.entities) {
    layers.Add(entity.name, NameOf(entity.category), on(entity.position),
               PropertyList()
                   .Number("entity", entity.id)
                   .Number("room", entity.room)
                   .Number("group", entity.group)
                   .Own(entity.properties))["ellipse"] = true;
  }
  layers.BeginObjects("markers", kGo, true);
  for (const Point at : dungeon.spawn_tiles) {
    layers.Add("spawn", "spawn", on(at),
               PropertyList().Number("room", dungeon.critical_path.front()));
  }
  layers.Add("exit", "exit", on(dungeon.exit_point),
             PropertyList().Number("room", dungeon.critical_path.back()));
}

Json Tileset(const std::string& image, int cell_pixels) {
  Json tiles = Json::array();
  for (const char glyph : kGlyphs) {
    tiles.push_back(
        {{"id", tiles.size()},
         {"type", NameOfTile(glyph)},
         {"properties", PropertyList().Flag("walkable", tile::IsWalkable(glyph)).Take()}});
  }
  return {{"firstgid", 1},
          {"name", "undercroft"},
          {"image", image},
          {"imagewidth", kGlyphs.size() * cell_pixels},
          {"imageheight", cell_pixels},
          {"tilewidth", cell_pixels},
          {"tileheight", cell_pixels},
          {"tilecount", kGlyphs.size()},
          {"columns", kGlyphs.size()},
          {"margin", 0},
          {"spacing", 0},
          {"tiles", tiles}};
}

}  // namespace

absl::StatusOr<Companion> DrawTileset(int cell_pixels) {
  Drawing drawing = {Count(kGlyphs) * cell_pixels, cell_pixels, kFloor};
  for (int i = 0; i < Count(kGlyphs); ++i) {
    Layer layer = {.clip = {Box({-0.5F, -0.5F}, {0.5F, 0.5F})}};
    layer.marks.push_back({GroundSymbol(kGlyphs[i])});
    if (tile::IsGate(kGlyphs[i]))
      layer.marks.push_back({GateSymbol(kGlyphs[i], 1, {0, 1}, {kGold})});
    const auto scale = static_cast<float>(cell_pixels);
    drawing.panels.push_back({MiddleOf(Point{i, 0}) * scale, scale, {layer}});
  }
  UC_ASSIGN_OR_RETURN(std::string png, WritePng(drawing));
  return Companion{absl::StrCat("undercroft-tiles-", cell_pixels, ".png"), std::move(png)};
}

absl::StatusOr<std::string> WriteTmj(const Dungeon& dungeon, int cell_pixels,
                                     bool separate_tileset) {
  UC_ASSIGN_OR_RETURN(const Companion tileset, DrawTileset(cell_pixels));
  const std::string image =
      separate_tileset ? tileset.name : "data:image/png;base64," + absl::Base64Escape(tileset.png);
  const std::vector<Gate> gates = FindGates(dungeon, Owners(dungeon));
  Layers layers(cell_pixels);
  // Tiled cannot read a data URL, so a map in one file shows its walls in place of its tiles.
  AddTiles(dungeon, gates, separate_tileset, layers);
  AddWalls(dungeon, !separate_tileset, layers);
  AddGraph(dungeon, layers);
  AddPlay(dungeon, gates, layers);
  Json map = {{"type", "map"},
              {"version", "1.8"},
              {"orientation", "orthogonal"},
              {"renderorder", "right-down"},
              {"infinite", false},
              {"width", dungeon.width},
              {"height", dungeon.height},
              {"tilewidth", cell_pixels},
              {"tileheight", cell_pixels},
              {"tilesets", Json::array({Tileset(image, cell_pixels)})},
              {"properties", PropertyList()
                                 .Text("seed", dungeon.seed)
                                 .Text("recipe", dungeon.recipe)
                                 .Text("fingerprint", dungeon.fingerprint)
                                 .Text("digest", dungeon.digest)
                                 .Take()}};
  layers.MoveInto(map);
  return map.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + '\n';
}

}  // namespace undercroft::picture
