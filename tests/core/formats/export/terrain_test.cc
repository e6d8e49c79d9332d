// Terrain in each format.
#include "tests/support/terrain.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <string>
#include <vector>

#include "core/formats/export/export.h"
#include "core/formats/export/scenery.h"
#include "core/formats/export/secrets.h"
#include "core/formats/export/textures.h"
#include "core/formats/export/tiled.h"
#include "tests/core/formats/export/image.h"
#include "tests/support/recipes.h"
#include "tests/support/status.h"

namespace undercroft::picture {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using enum ExportFormat;

constexpr int kCell = 16;

// Plain rooms, some of them hidden, and a chasm, water and pillars in each chamber.
Dungeon Plain() {
  return OrFail(Generate(TestRecipe(R"(
roles: {entry: {}, exit: {}, room: {size: {min: 11, max: 13}, shapes: [pit, pool]}}
shapes: {pit: {chasm: center}, pool: {water: center, pillars: corners}}
productions: {onward: {only: {rooms: [room]}}, aside: {only: {rooms: [room], link: secret}}}
arc: {whole: {production: onward}}
path: {steps: 6}
branches: {rooms: 5, production: aside}
)"),
                         "1"));
}

Dungeon OfEveryKind() {
  Dungeon dungeon = Plain();
  Cover(dungeon, {"lava", tile::kChasm, "#e8641e", {{"damage", "20"}}});
  Cover(dungeon, {"brine", tile::kWater, "#11AAcc"});
  Cover(dungeon, {"idol", tile::kPillar, "#d4af37"});
  Cover(dungeon, {"grass", tile::kFloor, "#77cc55"},
        [](Point at) { return (at.x + at.y) % 16 < 9; });
  Cover(dungeon, {"granite", tile::kRock, "#665577"}, [](Point at) { return at.y < 12; });
  return dungeon;
}

TEST(Terrain, HasItsColourOnItsTilesAndNoOthers) {
  const Dungeon dungeon = OfEveryKind();
  const std::vector<std::string> names = TerrainNames(dungeon);
  const Image image = Decode(OrFail(Export(dungeon, {kPng, kCell, /*map_only=*/true})));
  for (const Terrain& terrain : dungeon.terrains) {
    const auto color = static_cast<Color>(std::stoi(terrain.color.substr(1), nullptr, 16));
    int right = 0;
    for (int index = 0; index < Count(names); ++index) {
      const Point middle =
          Point{index % dungeon.width, index / dungeon.width} * kCell + Point{kCell / 2, kCell / 2};
      if (image.At(middle) != color) continue;
      EXPECT_EQ(names[index], terrain.name) << index;
      ++right;
    }
    // Marks and names lie over some.
    EXPECT_GT(2 * right, std::ranges::count(names, terrain.name)) << terrain.name;
  }
}

TEST(Terrain, TakesItsLookFromTheLastKnownWordOfItsName) {
  EXPECT_EQ(StyleOf(Terrain{"Lava_Bridge"}).texture, Texture::kPlanks);
  EXPECT_EQ(StyleOf(Terrain{"tall grass"}).color, StyleOf(Terrain{"grass"}).color);
  EXPECT_EQ(StyleOf(Terrain{"grassy"}).texture, Texture::kNone);
  EXPECT_NE(StyleOf(Terrain{"grassy"}).color, kFloor);
  EXPECT_NE(StyleOf(Terrain{"snow"}).color, StyleOf(Terrain{"sand"}).color);
}

TEST(Terrain, IsNamedInEveryFormatThatHasWordsAndStaysText) {
  Dungeon dungeon = OfEveryKind();
  dungeon.terrains[1].name = "<q>\x1b]\a";
  dungeon.terrains[1].properties = {{"\"><q>\x1b]", "\"><q>\x1b]"}};
  for (const ExportFormat format : {kSvg, kHtml, kTmx, kTerminal}) {
    const std::string file = OrFail(Export(dungeon, {format}));
    EXPECT_THAT(file, HasSubstr("lava"));
    EXPECT_THAT(file, HasSubstr(format == kTerminal ? "<q>\\u001b" : "&lt;q&gt;"));
    EXPECT_THAT(file, Not(HasSubstr("\x1b]")));
    EXPECT_EQ(file.find("<q>") != std::string::npos, format == kTerminal);
  }
  EXPECT_THAT(OrFail(Export(dungeon, {kTmj})), HasSubstr(R"("\"><q>\u001b]")"));
  EXPECT_THAT(OrFail(Export(Plain(), {kTerminal})), HasSubstr(" chasm "));
  EXPECT_THAT(OrFail(Export(dungeon, {kTerminal})), Not(HasSubstr(" chasm ")));
  const std::string sheet = OrFail(ExportSheet({{"1", dungeon}, {"2", dungeon}}, {kSvg}));
  EXPECT_THAT(sheet, testing::AllOf(HasSubstr(">lava<"), Not(HasSubstr(">chasm<"))));
  EXPECT_THAT(
      OrFail(Export(dungeon, {.format = kHtml, .descriptions = {{"terrains.lava", "Hot."}}})),
      HasSubstr("Lava: <i>Hot.</i> (damage: 20)"));
  EXPECT_EQ(OrFail(Export(dungeon, {kAscii})), OrFail(Export(Plain(), {kAscii})));
}

TEST(Terrain, IsCoveredOnceByTheObjectsOfATiledLayer) {
  const Dungeon dungeon = OfEveryKind();
  WorkMeter meter;
  const TiledMap map = OrFail(MakeTiledMap(dungeon, 1, /*separate_tileset=*/true, meter));
  ASSERT_EQ(map.object_layers.back().name, "terrains");
  std::vector<std::string> names(dungeon.tiles.size());
  for (const TiledObject& object : map.object_layers.back().objects) {
    ForEachTile(object.box, [&](Point at) { names[at.y * dungeon.width + at.x] += object.name; });
    EXPECT_EQ(std::ranges::count(object.properties, "properties_damage", &TiledProperty::name),
              object.name == "lava" ? 1 : 0);
  }
  EXPECT_TRUE(names == TerrainNames(dungeon));
}

TEST(Terrain, ThatWouldSwellATiledMapIsRefused) {
  Dungeon dungeon = Plain();
  Cover(dungeon, {"lore", tile::kFloor, "", {{"text", std::string(200'000, 'x')}}},
        [](Point at) { return (at.x + at.y) % 2 == 0; });
  EXPECT_THAT(MessageOf(Export(dungeon, {kTmj}).status()),
              testing::AllOf(HasSubstr("\"lore\""), HasSubstr("limit of 64 MiB")));
}

TEST(Terrain, TellsThePlayersNothingOfWhatIsHidden) {
  Dungeon dungeon = Plain();
  const Owners owners(dungeon);
  const std::vector<bool> hidden = HiddenRooms(dungeon);
  ASSERT_GT(std::count(hidden.begin() + 1, hidden.end(), true), 0);
  Cover(dungeon, {"bricks", tile::kRock, "#aa5533"});
  const auto handout = [&] { return OrFail(Export(dungeon, {.format = kSvg, .players = true})); };
  const std::string before = handout();
  EXPECT_THAT(before, HasSubstr("#aa5533"));
  Cover(dungeon, {"gold", tile::kFloor, "#ffd700"},
        [&](Point at) { return owners.At(at) < Count(hidden) && hidden[owners.At(at)]; });
  EXPECT_TRUE(handout() == before);

  // Every wall's face is of bricks, secret doors too, and nothing behind it.
  WorkMeter meter;
  const Scenery known = WithoutSecrets(dungeon, meter);
  ForEachTile(known.area(), [&](Point at) {
    if (known.GlyphAt(at) != tile::kRock) return;
    bool face = false;
    ForEachTile(RectOf(at).Grown(1),
                [&](Point near) { face |= known.GlyphAt(near) != tile::kRock; });
    EXPECT_EQ(known.TerrainAt(at) != nullptr, face) << at.x << ", " << at.y;
  });
}

TEST(InnerDoors, AreDrawnAndOpenedAsDoorsAre) {
  Dungeon dungeon = Plain();
  const auto portals = [&] {
    const std::string file = OrFail(Export(dungeon, {kDd2vtt, 2}));
    int count = 0;
    for (size_t at = 0; (at = file.find("freestanding", at + 1)) != std::string::npos;) ++count;
    return count;
  };
  const int before = portals();
  const Rect room = dungeon.rooms[0].bounds;
  const Rect column = {room.x + 1, room.y, 1, room.height};
  Cover(dungeon, {"door"}, [&](Point at) { return column.Contains(at); });
  EXPECT_EQ(portals(), before + 1);
  WorkMeter meter;
  const std::vector<Gate> doors = InnerDoors(SceneryOf(dungeon, Owners(dungeon), meter), meter);
  ASSERT_EQ(doors.size(), 1);
  EXPECT_EQ(doors[0].tiles, column);
  EXPECT_EQ(doors[0].through, (Point{1, 0}));
  const Image image = Decode(OrFail(Export(dungeon, {kPng, kCell, /*map_only=*/true})));
  EXPECT_EQ(image.At(Point{column.x, column.y} * kCell + Point{kCell / 2, kCell / 2}), kWood);
}

TEST(Scenery, IsDrawnAsFloorAndNotAsAChasm) {
  Dungeon dungeon = Plain();
  const auto dark = [&] {
    const Image image = Decode(OrFail(Export(dungeon, {kPng, kCell, /*map_only=*/true})));
    return std::ranges::count(image.pixels, 0xFF000000U | kChasm);
  };
  EXPECT_GT(dark(), 0);
  Cover(dungeon, {"scenery", tile::kChasm});
  EXPECT_EQ(dark(), 0);
  EXPECT_THAT(OrFail(Export(dungeon, {kSvg})), HasSubstr(">out of reach<"));
  EXPECT_THAT(OrFail(Export(dungeon, {kHtml})), Not(HasSubstr("a chasm")));
}

}  // namespace
}  // namespace undercroft::picture
