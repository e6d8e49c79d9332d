// Tiled's JSON format.

#include <nlohmann/json.hpp>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/formats/export/tiled.h"
#include "core/formats/export/tileset.h"

namespace undercroft::picture {
namespace {

using Json = nlohmann::json;

std::string Dump(const Json& json) {
  return json.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace);
}

Json PropertiesJson(const TiledProperties& properties) {
  Json list = Json::array();
  for (const TiledProperty& property : properties) {
    list.push_back(
        {{"name", property.name},
         {"type", property.type()},
         {"value", std::visit([](const auto& value) { return Json(value); }, property.value)}});
  }
  return list;
}

Json ObjectJson(const TiledObject& object) {
  Json json = {{"id", object.id},
               {"name", object.name},
               {"type", object.type},
               {"x", object.box.x},
               {"y", object.box.y},
               {"width", object.box.width},
               {"height", object.box.height},
               {"rotation", 0},
               {"visible", true}};
  if (!object.properties.empty()) json["properties"] = PropertiesJson(object.properties);
  if (object.ellipse) json["ellipse"] = true;
  for (const Point at : object.polyline) json["polyline"].push_back({{"x", at.x}, {"y", at.y}});
  return json;
}

Json LayerJson(int id, const std::string& name, const char* type, bool visible) {
  return {{"id", id},     {"name", name}, {"type", type}, {"visible", visible},
          {"opacity", 1}, {"x", 0},       {"y", 0}};
}

Json LayerJson(int id, const ObjectLayer& layer) {
  Json json = LayerJson(id, layer.name, "objectgroup", layer.visible);
  json["color"] = absl::StrFormat("#%06x", layer.color);
  json["draworder"] = "index";
  Json& objects = json["objects"] = Json::array();
  for (const TiledObject& object : layer.objects) objects.push_back(ObjectJson(object));
  return json;
}

Json WangSetJson(const WangSet& set) {
  Json json = {{"name", set.terrains[0].name}, {"type", "mixed"}, {"tile", set.terrains[0].tile}};
  for (const WangSet::Terrain& terrain : set.terrains) {
    json["colors"].push_back({{"name", terrain.name},
                              {"color", absl::StrFormat("#%06x", terrain.color)},
                              {"tile", terrain.tile},
                              {"probability", 1}});
  }
  for (const WangSet::Tile& member : set.tiles) {
    json["wangtiles"].push_back({{"tileid", member.id}, {"wangid", member.terrains}});
  }
  return json;
}

Json TilesetJson(const TiledMap& map) {
  const int cell = map.cell_pixels;
  Json json = {{"firstgid", 1},
               {"name", std::string(kTilesetName)},
               {"image", map.image_png.empty()
                             ? map.image_name
                             : "data:image/png;base64," + absl::Base64Escape(map.image_png)},
               {"imagewidth", kTilesetColumns * cell},
               {"imageheight", kTilesetRows * cell},
               {"tilewidth", cell},
               {"tileheight", cell},
               {"tilecount", kTilesetColumns * kTilesetRows},
               {"columns", kTilesetColumns},
               {"margin", 0},
               {"spacing", 0}};
  Json collision = LayerJson(1, "", "objectgroup", true);
  collision.erase("id");  // Only a map's layers have one.
  collision["draworder"] = "index";
  collision["objects"].push_back(ObjectJson({.id = 1, .box = {0, 0, cell, cell}}));
  for (const TilesetTile& member : TilesetTiles()) {
    Json& added = json["tiles"].emplace_back(
        Json{{"id", member.id},
             {"type", std::string(member.name)},
             {"properties", PropertiesJson({{"walkable", member.walkable()}})}});
    if (!member.walkable()) added["objectgroup"] = collision;
  }
  for (const WangSet& set : map.wang_sets) json["wangsets"].push_back(WangSetJson(set));
  return json;
}

}  // namespace

std::string WriteTmj(const TiledMap& map) {
  // Each layer becomes text at once: as Json, a large map's layers take hundreds of megabytes.
  std::string layers;
  int id = 0;
  for (const TileLayer& layer : map.tile_layers) {
    Json json = LayerJson(++id, layer.name, "tilelayer", layer.visible);
    json.update({{"width", map.width}, {"height", map.height}});
    json["data"] = layer.gids;
    absl::StrAppend(&layers, id > 1 ? "," : "", Dump(json));
  }
  for (const ObjectLayer& layer : map.object_layers) {
    absl::StrAppend(&layers, ",", Dump(LayerJson(++id, layer)));
  }
  std::string text = Dump({{"type", "map"},
                           {"version", std::string(kTiledVersion)},
                           {"orientation", "orthogonal"},
                           {"renderorder", "right-down"},
                           {"infinite", false},
                           {"width", map.width},
                           {"height", map.height},
                           {"tilewidth", map.cell_pixels},
                           {"tileheight", map.cell_pixels},
                           {"nextlayerid", id + 1},
                           {"nextobjectid", map.object_count + 1},
                           {"tilesets", Json::array({TilesetJson(map)})},
                           {"properties", PropertiesJson(map.properties)}});
  text.pop_back();
  return absl::StrCat(text, R"(,"layers":[)", layers, "]}\n");
}

}  // namespace undercroft::picture
