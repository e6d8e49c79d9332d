// What tiles may be made of.
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/formats/recipe/sections/sections.h"

namespace undercroft {
namespace {

using Text = absl::string_view;

constexpr int kUndeclaredTerrains = 2;  // `door` and `scenery`.

void ReadOne(Fields& fields, bool fixed, Terrain& terrain) {
  const char usual = terrain.tile;
  fields.Description();
  fields.Word("tile", terrain.tile, kTerrainTiles, "What `rows` shows, and how it is walked.");
  if (fixed && terrain.tile != usual) {
    fields.At("tile").Fail(absl::StrCat("the tile of ", Quoted(terrain.name), " is always ",
                                        NameIn(kTerrainTiles, usual),
                                        ", as prefabs use it; give yours another name"));
  }
  const Key color = fields.String("color", terrain.color,
                                  "In quotes, such as \"#e8641e\". Unset: the pictures choose.");
  if (color.given() && !IsColor(terrain.color)) {
    fields.At("color").Fail(absl::StrCat("expected # and six hex digits, such as \"#e8641e\", not ",
                                         Quoted(terrain.color)));
  }
  fields.OwnProperties(terrain.properties);
}

void CheckTile(const Fields& at, const Terrain& terrain, Text tiles) {
  if (tiles.empty() || tiles.find(terrain.tile) != Text::npos) return;
  std::vector<Text> words;
  for (const char glyph : tiles) words.push_back(NameIn(kTerrainTiles, glyph));
  at.Fail(absl::StrCat("needs a terrain whose tile is ", absl::StrJoin(words, " or "),
                       ", but that of ", Quoted(terrain.name), " is ",
                       NameIn(kTerrainTiles, terrain.tile)));
}

}  // namespace

void ReadTerrains(Fields& top, Recipe& recipe) {
  if (top.reading()) {
    recipe.door = TerrainId(top.NumberOf(kTerrainNames, kDoorTerrain));
    recipe.scenery = TerrainId(top.NumberOf(kTerrainNames, kSceneryTerrain));
    recipe.terrains[recipe.scenery].tile = tile::kChasm;
  }
  const auto read = [&](const std::string& name, Fields& fields) {
    const TerrainId id(fields.NumberOf(kTerrainNames, name));
    ReadOne(fields, id == recipe.door || id == recipe.scenery, recipe.terrains[id]);
  };
  top.Each("terrains", "What tiles may be made of, such as lava or grass.", read)
      .Declares(kTerrainNames)
      .AtMost(kMaxTerrains - kUndeclaredTerrains);
}

Key ReadTerrain(Fields& fields, Text key, const Recipe& recipe, Text tiles, TerrainId& id,
                Text help) {
  const Key stated = fields.Name(key, id, kTerrainNames, help);
  if (stated.given()) CheckTile(fields.At(key), recipe.terrains[id], tiles);
  return stated;
}

Key ReadTerrain(Fields& fields, Text key, const Recipe& recipe, Text tiles, TerrainSet& set,
                Text help) {
  const auto take = [&](Text name) {
    const TerrainId id(fields.NumberOf(kTerrainNames, name));
    CheckTile(fields.At(key), recipe.terrains[id], tiles);
    set |= TerrainBit(id);
  };
  return fields.EachName(key, kTerrainNames, help, take).NotEmpty();
}

}  // namespace undercroft
