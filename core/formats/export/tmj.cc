// Tiled's JSON format.

#include <nlohmann/json.hpp>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/formats/export/json_text.h"
#include "core/formats/export/tiled.h"
#include "core/formats/export/tileset.h"

namespace undercroft::picture {
namespace {

using Json = nlohmann::json;

std::string Dump(const Json& json) {
  return json.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace);
}

// Appends `json` with a list of `items` under `key`, which nothing inside `json` may use.
template <typename Items, typename Append>
void AppendWithList(Json json, const char* key, const Items& items, WorkMeter& meter,
                    std::string& text, const Append& append) {
  json[key] = 0;
  const std::string dumped = Dump(json);
  const std::string label = absl::StrCat("\"", key, "\":");
  const size_t place = dumped.find(label) + label.size();
  text.append(dumped, 0, place);
  AppendList(items, meter, text, append);
  text.append(dumped, place + 1);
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

// All but its polyline.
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
  return json;
}

Json LayerJson(int id, const std::string& name, const char* type, bool visible) {
  return {{"id", id},     {"name", name}, {"type", type}, {"visible", visible},
          {"opacity", 1}, {"x", 0},       {"y", 0}};
}

void Write(int id, const TileLayer& layer, const TiledMap& map, WorkMeter& meter,
           std::string& text) {
  Json json = LayerJson(id, layer.name, "tilelayer", layer.visible);
  json.update({{"width", map.width}, {"height", map.height}});
  AppendWithList(std::move(json), "data", layer.gids, meter, text,
                 [&](uint32_t gid) { absl::StrAppend(&text, gid); });
}

void Write(const TiledObject& object, WorkMeter& meter, std::string& text) {
  if (object.polyline.empty()) {
    text += Dump(ObjectJson(object));
    return;
  }
  AppendWithList(ObjectJson(object), "polyline", object.polyline, meter, text,
                 [&](Point at) { AppendPoint(at, text); });
}

void Write(int id, const ObjectLayer& layer, WorkMeter& meter, std::string& text) {
  Json json = LayerJson(id, layer.name, "objectgroup", layer.visible);
  json["color"] = absl::StrFormat("#%06x", layer.color);
  json["draworder"] = "index";
  AppendWithList(std::move(json), "objects", layer.objects, meter, text,
                 [&](const TiledObject& object) { Write(object, meter, text); });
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

std::string WriteTmj(const TiledMap& map, WorkMeter& meter) {
  std::string text = Dump({{"type", "map"},
                           {"version", std::string(kTiledVersion)},
                           {"orientation", "orthogonal"},
                           {"renderorder", "right-down"},
                           {"infinite", false},
                           {"width", map.width},
                           {"height", map.height},
                           {"tilewidth", map.cell_pixels},
                           {"tileheight", map.cell_pixels},
                           {"nextlayerid", map.tile_layers.size() + map.object_layers.size() + 1},
                           {"nextobjectid", map.object_count + 1},
                           {"tilesets", Json::array({TilesetJson(map)})},
                           {"properties", PropertiesJson(map.properties)}});
  text.pop_back();
  text += R"(,"layers":[)";
  int id = 0;
  for (const TileLayer& layer : map.tile_layers) {
    if (id > 0) text += ',';
    Write(++id, layer, map, meter, text);
  }
  for (const ObjectLayer& layer : map.object_layers) Write(++id, layer, meter, text += ',');
  text += "]}\n";
  return text;
}

}  // namespace undercroft::picture
