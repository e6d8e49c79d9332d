// Tiled's XML format.

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "core/formats/escape.h"
#include "core/formats/export/tiled.h"
#include "core/formats/export/tileset.h"

namespace undercroft::picture {
namespace {

// A value is data for a game, so its line breaks and tabs are kept.
std::string Attribute(absl::string_view text) {
  std::string escaped;
  for (size_t end = 0; (end = text.find_first_of("\t\n\r")) != absl::string_view::npos;) {
    absl::StrAppend(&escaped, EscapeMarkup(text.substr(0, end)), "&#", int{text[end]}, ";");
    text.remove_prefix(end + 1);
  }
  return escaped + EscapeMarkup(text);
}

struct ValueText {
  std::string operator()(const std::string& text) const { return Attribute(text); }
  std::string operator()(int number) const { return absl::StrCat(number); }
  std::string operator()(bool flag) const { return flag ? "true" : "false"; }
};

void Write(const TiledProperties& properties, std::string& xml) {
  if (properties.empty()) return;
  xml += "<properties>";
  for (const TiledProperty& property : properties) {
    absl::StrAppendFormat(&xml, R"(<property name="%s" type="%s" value="%s"/>)", property.name,
                          property.type(), std::visit(ValueText(), property.value));
  }
  xml += "</properties>";
}

void Write(const TiledObject& object, std::string& xml) {
  absl::StrAppendFormat(
      &xml, R"(<object id="%d" name="%s" type="%s" x="%d" y="%d" width="%d" height="%d">)",
      object.id, Attribute(object.name), object.type, object.box.x, object.box.y, object.box.width,
      object.box.height);
  Write(object.properties, xml);
  if (object.ellipse) xml += "<ellipse/>";
  if (!object.polyline.empty()) {
    const auto point = [](std::string* out, Point at) { absl::StrAppend(out, at.x, ",", at.y); };
    absl::StrAppend(&xml, R"(<polyline points=")", absl::StrJoin(object.polyline, " ", point),
                    R"("/>)");
  }
  xml += "</object>";
}

void Write(const WangSet& set, std::string& xml) {
  absl::StrAppendFormat(&xml, "<wangset name=\"%s\" type=\"mixed\" tile=\"%d\">\n",
                        set.terrains[0].name, set.terrains[0].tile);
  for (const WangSet::Terrain& terrain : set.terrains) {
    absl::StrAppendFormat(
        &xml, "<wangcolor name=\"%s\" color=\"#%06x\" tile=\"%d\" probability=\"1\"/>\n",
        terrain.name, terrain.color, terrain.tile);
  }
  for (const WangSet::Tile& member : set.tiles) {
    absl::StrAppendFormat(&xml, "<wangtile tileid=\"%d\" wangid=\"%s\"/>\n", member.id,
                          absl::StrJoin(member.terrains, ","));
  }
  xml += "</wangset>\n";
}

void WriteTileset(const TiledMap& map, std::string& xml) {
  const int cell = map.cell_pixels;
  absl::StrAppendFormat(
      &xml,
      R"(<tileset firstgid="1" name="%s" tilewidth="%d" tileheight="%d" tilecount="%d" columns="%d">)"
      "\n"
      R"(<image width="%d" height="%d" )",
      kTilesetName, cell, cell, kTilesetColumns * kTilesetRows, kTilesetColumns,
      kTilesetColumns * cell, kTilesetRows * cell);
  if (map.image_png.empty()) {
    absl::StrAppend(&xml, "source=\"", map.image_name, "\"/>\n");
  } else {
    absl::StrAppend(&xml, R"(format="png"><data encoding="base64">)",
                    absl::Base64Escape(map.image_png), "</data></image>\n");
  }
  for (const TilesetTile& member : TilesetTiles()) {
    absl::StrAppendFormat(&xml, R"(<tile id="%d" type="%s">)", member.id, member.name);
    Write(TiledProperties{{"walkable", member.walkable()}}, xml);
    if (!member.walkable()) {
      xml += R"(<objectgroup draworder="index">)";
      Write(TiledObject{.id = 1, .box = {0, 0, cell, cell}}, xml);
      xml += "</objectgroup>";
    }
    xml += "</tile>\n";
  }
  xml += "<wangsets>\n";
  for (const WangSet& set : map.wang_sets) Write(set, xml);
  xml += "</wangsets>\n</tileset>\n";
}

void Write(int id, const TileLayer& layer, const TiledMap& map, WorkMeter& meter,
           std::string& xml) {
  absl::StrAppendFormat(
      &xml, R"(<layer id="%d" name="%s" width="%d" height="%d" visible="%d"><data encoding="csv">)",
      id, layer.name, map.width, map.height, layer.visible ? 1 : 0);
  for (size_t i = 0; i < layer.gids.size() && meter.Spend(); ++i) {
    absl::StrAppend(&xml, i > 0 ? "," : "", i % map.width == 0 ? "\n" : "", layer.gids[i]);
  }
  xml += "\n</data></layer>\n";
}

void Write(int id, const ObjectLayer& layer, WorkMeter& meter, std::string& xml) {
  absl::StrAppendFormat(
      &xml, R"(<objectgroup id="%d" name="%s" color="#%06x" visible="%d" draworder="index">)", id,
      layer.name, layer.color, layer.visible ? 1 : 0);
  // Unity's importer, which reads only this format, makes every object solid unless told otherwise.
  if (!layer.solid) Write(TiledProperties{{"unity:isTrigger", true}}, xml);
  for (const TiledObject& object : layer.objects) {
    if (!meter.Spend(kStepsPerObject + Count(object.polyline))) return;
    Write(object, xml += '\n');
  }
  xml += "\n</objectgroup>\n";
}

}  // namespace

std::string WriteTmx(const TiledMap& map, WorkMeter& meter) {
  std::string xml = absl::StrFormat(
      R"(<?xml version="1.0" encoding="UTF-8"?>)"
      "\n"
      R"(<map version="%s" orientation="orthogonal" renderorder="right-down" infinite="0" )"
      R"(width="%d" height="%d" tilewidth="%d" tileheight="%d" nextlayerid="%d" nextobjectid="%d">)"
      "\n",
      kTiledVersion, map.width, map.height, map.cell_pixels, map.cell_pixels,
      map.tile_layers.size() + map.object_layers.size() + 1, map.object_count + 1);
  Write(map.properties, xml);
  WriteTileset(map, xml += '\n');
  int id = 0;
  for (const TileLayer& layer : map.tile_layers) Write(++id, layer, map, meter, xml);
  for (const ObjectLayer& layer : map.object_layers) Write(++id, layer, meter, xml);
  xml += "</map>\n";
  return xml;
}

}  // namespace undercroft::picture
