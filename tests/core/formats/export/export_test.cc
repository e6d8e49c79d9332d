#include "core/formats/export/export.h"

#include <gmock/gmock.h>

#include <limits>
#include <map>
#include <numeric>

#include "core/formats/escape.h"
#include "core/formats/export/contours.h"
#include "core/formats/export/font.h"
#include "core/formats/export/gates.h"
#include "core/formats/export/landmarks.h"
#include "core/formats/export/raster.h"
#include "core/formats/export/secrets.h"
#include "core/formats/export/theme.h"
#include "tests/core/formats/export/image.h"
#include "tests/support/recipes.h"
#include "tests/support/status.h"

namespace undercroft::picture {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr std::array<const char*, 5> kRecipes = {"crypt", "caverns", "ruins", "keep", "temple"};

Image Paint(const Drawing& drawing) {
  Image image = {drawing.width, drawing.height};
  WorkMeter meter;
  Rasterize(drawing, meter, [&](absl::Span<const Color> row) {
    image.pixels.insert(image.pixels.end(), row.begin(), row.end());
    return true;
  });
  return image;
}

Dungeon Made(const char* recipe, const std::string& seed, std::vector<std::string> overrides = {}) {
  return OrFail(Generate(TestRecipe(recipe, std::move(overrides)), seed));
}

bool IsSurrounded(const Dungeon& dungeon, Point at) {
  const Rect block = Rect{at.x, at.y, 1, 1}.Grown(1);
  for (int y = block.y; y < block.bottom(); ++y) {
    for (int x = block.x; x < block.right(); ++x) {
      if (dungeon.TileAt({x, y}) != dungeon.TileAt(at)) return false;
    }
  }
  return true;
}

TEST(Contours, EncloseExactlyTheirTilesEvenWhenBeveled) {
  constexpr int kSide = 14;
  constexpr int kCell = 16;
  uint32_t bits = 1;
  WorkMeter meter;
  for (int round = 0; round < 40; ++round) {
    const TileSet tiles(kSide, kSide, meter,
                        [&](Point) { return (bits = bits * 1664525 + 1013904223) >> 31U; });
    for (const WallStyle wall_style : {WallStyle::kExact, WallStyle::kBuilt, WallStyle::kRough}) {
      Layer layer;
      layer.Add({Beveled(Trace(tiles, meter), meter, [&](Point) { return wall_style; }), 0xFFFFFF});
      const Image image = Paint({kSide * kCell, kSide * kCell, 0, "", {{{}, kCell, {layer}}}});
      for (int tile = 0; tile < kSide * kSide; ++tile) {
        const Point at = {tile % kSide, tile / kSide};
        ASSERT_EQ(image.At(at * kCell + Point{kCell / 2, kCell / 2}), tiles.Has(at) ? 0xFFFFFF : 0);
      }
    }
  }
}

TEST(Contours, OfABuiltRoomKeepANicheSquareAndSlopeAFlightOfSteps) {
  const auto corners = [](auto holds) {
    WorkMeter meter;
    return Beveled(Trace(TileSet(12, 12, meter, holds), meter), meter,
                   [](Point) { return WallStyle::kBuilt; })[0];
  };
  const auto is_whole = [](Vec at) { return at.x == std::floor(at.x) && at.y == std::floor(at.y); };
  EXPECT_TRUE(std::ranges::all_of(
      corners([](Point at) { return at.y > 0 || at.x % 2 == 0 || at.x == 11; }), is_whole));
  EXPECT_FALSE(std::ranges::all_of(corners([](Point at) { return at.y >= at.x; }), is_whole));
}

TEST(Raster, CoversTheAreaOfAShapeAcrossBands) {
  Layer layer;
  layer.Add({{{{100.5F, 50}, {2900, 400.25F}, {700, 1450}}}, 0x0000FF});
  const Image image = Paint({3000, 1500, 0, "", {{{}, 1, {layer}}}});
  const double area = ((2900 - 100.5) * (1450 - 50) - (700 - 100.5) * (400.25 - 50)) / 2;
  EXPECT_NEAR(std::accumulate(image.pixels.begin(), image.pixels.end(), 0.0) / 255, area, 100);
}

TEST(Font, GivesEveryCharacterALookOfItsOwnWithinItsWidth) {
  std::string letters = "ÄÖÜäöüßéñøłčğΩλЖя…×日本😀𠀋";
  for (char letter = ' '; letter <= '~'; ++letter) letters += letter;
  std::vector<std::vector<Color>> seen;
  for (absl::string_view rest = letters; !rest.empty();) {
    const absl::string_view before = rest;
    TakeCodePoint(rest);
    const std::string letter(before.substr(0, before.size() - rest.size()));
    const Layer layer = {.labels = {{{4, 26}, 18, letter, 0xFFFFFF}}};
    const Image image = Paint({40, 36, 0, "", {{{}, 1, {layer}}}});
    EXPECT_EQ(std::ranges::count(seen, image.pixels), 0) << letter;
    seen.push_back(image.pixels);
    const int beyond = 6 + static_cast<int>(WidthOf(letter, 18));
    for (int y = 0; y < image.height; ++y) EXPECT_EQ(image.At({beyond, y}), 0) << letter;
  }
}

TEST(Font, DrawsAnUmlautAsItsLetterWithDots) {
  const auto strokes = [](const char* text) { return Lettering({.text = text}).paths.size(); };
  EXPECT_EQ(strokes("ü"), strokes("u") + 2);
  EXPECT_EQ(strokes("ß"), 1);
}

TEST(Font, CutsTextBetweenCharacters) {
  EXPECT_EQ(Fitted("Grüße aus dem Keller", 1, WidthOf("Grü…", 1) + 0.1F), "Grü…");
  EXPECT_EQ(Fitted("Grüße", 1, WidthOf("Grüße", 1)), "Grüße");
}

TEST(Bosses, AreTheEnemiesThatTheRecipeCallsBosses) {
  int found = 0;
  // The rule puts rats into each boss's room before the boss.
  const std::vector<std::string> rats = {
      "rules.rats={rooms: {is: [boss, miniboss]}, content: {is: rat, min: 3}}"};
  for (const Recipe& recipe : {TestRecipe("crypt"), TestRecipe("caverns"), TestRecipe("ruins"),
                               TestRecipe("keep"), TestRecipe("crypt", rats)}) {
    for (int seed = 1; seed <= 20; ++seed) {
      const Dungeon dungeon = OrFail(Generate(recipe, std::to_string(seed)));
      const std::vector<const Entity*> bosses = FindBosses(dungeon);
      for (const TableEntry& entry : recipe.population.bestiary) {
        for (const Entity& entity : dungeon.entities) {
          if (!entry.boss || entity.name != recipe.entity_kinds[entry.kind].name) continue;
          EXPECT_EQ(bosses[entity.room], &entity) << recipe.name << " " << seed;
          ++found;
        }
      }
    }
  }
  EXPECT_GT(found, 100);
}

TEST(Png, PutsTheSkullOnTheBoss) {
  constexpr int kCell = 20;
  for (const char* recipe : kRecipes) {
    const Dungeon dungeon = Made(recipe, "3");
    const Image image = Decode(OrFail(Export(dungeon, {ExportFormat::kPng, kCell, true})));
    const auto lair = std::ranges::find(dungeon.rooms, "boss", &Room::role);
    ASSERT_NE(lair, dungeon.rooms.end());
    const Point forehead = FindBosses(dungeon)[lair->id]->position * kCell + Point{10, 5};
    EXPECT_EQ(image.At(forehead), kFloor) << recipe;
    EXPECT_EQ(image.At(forehead + Point{11, 5}), kDanger) << recipe;
  }
}

TEST(Tabletop, SaysWhenAMapIsTooLargeForFoundry) {
  const auto warnings = [](int side) {
    return ExportWarnings({.width = side, .height = side}, {ExportFormat::kDd2vtt});
  };
  EXPECT_THAT(warnings(612), testing::IsEmpty());
  EXPECT_THAT(warnings(613), testing::ElementsAre(testing::AllOf(
                                 HasSubstr("Foundry VTT cannot take"), HasSubstr("has 19"))));
}

TEST(Png, ShowsEachKindOfGroundOnItsTiles) {
  constexpr int kCell = 12;
  std::map<char, int> checked;
  for (const char* recipe : kRecipes) {
    Dungeon dungeon = Made(recipe, "3");
    dungeon.entities.clear();
    dungeon.terrains.clear();
    dungeon.terrain_runs.clear();
    const Image image = Decode(OrFail(Export(dungeon, {ExportFormat::kPng, kCell, true})));
    ASSERT_EQ(image.width, dungeon.width * kCell);
    ASSERT_EQ(image.height, dungeon.height * kCell);
    for (int y = 1; y + 1 < dungeon.height; ++y) {
      for (int x = 1; x + 1 < dungeon.width; ++x) {
        const char glyph = dungeon.TileAt({x, y});
        const Color color = image.At(Point{x, y} * kCell + Point{kCell / 2, kCell / 2});
        if (!IsSurrounded(dungeon, {x, y})) continue;
        if (glyph == tile::kRock) {
          EXPECT_NE(color, kFloor) << x << ", " << y;
        }
        checked[glyph] += color == (glyph == tile::kRock    ? kPaper
                                    : glyph == tile::kWater ? kWater
                                    : glyph == tile::kChasm ? kChasm
                                                            : kFloor)
                              ? 1
                              : -1;
      }
    }
  }
  // Names, ripples and tints lie over a minority of them.
  for (const char glyph : {tile::kRock, tile::kFloor, tile::kWater})
    EXPECT_GT(checked[glyph], 0) << glyph;
}

TEST(Png, PaintsEachLockInItsKeysColour) {
  constexpr int kCell = 20;
  const Dungeon dungeon = Made("crypt", "1", {"locks.count=4"});
  const Image image = Decode(OrFail(Export(dungeon, {ExportFormat::kPng, kCell, true})));
  const std::vector<KeyStyle> keys = StyleKeys(dungeon);
  int locks = 0;
  for (const Gate& gate : FindGates(dungeon, Owners(dungeon))) {
    if (gate.glyph != tile::kLockedDoor || gate.link->keys.size() != 1) continue;
    ++locks;
    EXPECT_EQ(image.At(Point{gate.tiles.x, gate.tiles.y} * kCell + Point{4, 4}),
              StyleOf(keys, gate.link->keys[0]).color);
  }
  EXPECT_GT(locks, 0);
}

TEST(Keys, TakeTheColourThatTheirNameTellsAndOtherwiseOneThatIsFree) {
  const std::vector<KeyStyle> keys =
      StyleKeys({.solution = {{"first"}, {"Red key"}, {"blue_key"}}});
  EXPECT_GT(keys[1].color >> 16U, 0xC0);
  EXPECT_GT(keys[2].color & 0xFFU, 0xC0);
  EXPECT_NE(keys[0].color, keys[1].color);
  EXPECT_NE(keys[0].color, keys[2].color);
}

TEST(Gates, CoverEveryGateTileOnceAndDropsPointDown) {
  int drops = 0;
  for (const char* recipe : kRecipes) {
    for (int seed = 1; seed <= 20; ++seed) {
      const Dungeon dungeon = Made(recipe, std::to_string(seed));
      const Owners owners(dungeon);
      int tiles = 0;
      for (const Gate& gate : FindGates(dungeon, owners)) {
        tiles += gate.span();
        if (gate.glyph != tile::kDrop) continue;
        const Point at = {gate.tiles.x, gate.tiles.y};
        EXPECT_NE(owners.At(at + gate.through), gate.link->from_room);
        EXPECT_NE(owners.At(at - gate.through), gate.link->to_room);
        ++drops;
      }
      EXPECT_EQ(tiles, std::ranges::count_if(dungeon.tiles, tile::IsGate));
    }
  }
  EXPECT_GT(drops, 0);
}

TEST(Export, KeepsUsersTextHarmless) {
  Dungeon dungeon = Made("crypt", "1");
  dungeon.seed = dungeon.recipe = "<b>\x1b]0;\a\u009b\"&'";
  dungeon.overrides = {dungeon.seed};
  dungeon.rooms[2].role = "<b>";
  dungeon.solution[0].key = dungeon.seed;
  const std::string svg = OrFail(Export(dungeon, {ExportFormat::kSvg}));
  EXPECT_THAT(svg, HasSubstr(R"(&lt;b&gt;\u001b]0;\u0007\u009b&quot;&amp;&#39;)"));
  EXPECT_THAT(svg, Not(HasSubstr("<b>")));
  const std::string terminal = OrFail(Export(dungeon, {ExportFormat::kTerminal}));
  for (const char* control : {"\x1b]", "\a", "\u009b"})
    EXPECT_THAT(terminal, Not(HasSubstr(control)));
  EXPECT_EQ(Visible("Grüße 𝄞\u202e\u202c\uffff"), R"(Grüße 𝄞\u202e\u202c\uffff)");
}

TEST(Export, NamesDrawnRoomsForTheGameMasterAlone) {
  const Dungeon dungeon = Made(R"(
roles: {entry: {}, exit: {}, room: {}}
path: {flow: it}
flows:
  it:
    rooms: {gate: entry, "<b>": room, den: room, stairs: exit}
    links:
      - [gate, "<b>"]
      - ["<b>", stairs]
      - {from: "<b>", to: den, secret: true}
      - {from: den, to: gate, opens_from: den}
)",
                               "1");
  for (const ExportFormat format : {ExportFormat::kSvg, ExportFormat::kTmx, ExportFormat::kHtml}) {
    EXPECT_THAT(OrFail(Export(dungeon, {format})), HasSubstr("&lt;b&gt;"));
  }
  EXPECT_THAT(OrFail(Export(dungeon, {.format = ExportFormat::kSvg, .players = true})),
              Not(HasSubstr("&lt;b&gt;")));
  // The barred door is no way in.
  const std::vector<bool> hidden = HiddenRooms(dungeon);
  for (const Room& room : dungeon.rooms) EXPECT_EQ(hidden[room.id], room.name == "den");
}

TEST(Export, RefusesWhatIsPastALimit) {
  const Dungeon dungeon = Made("crypt", "1");
  EXPECT_THAT(MessageOf(Export(dungeon, {ExportFormat::kPng, 257}).status()), HasSubstr("256"));
  EXPECT_THAT(MessageOf(Export(dungeon, {ExportFormat::kPng, 256}).status()),
              HasSubstr("150000000"));
}

// Says yes from its `patience`-th question on.
struct Impatient : Observer {
  bool Cancelled() override { return ++questions >= patience; }

  int patience = std::numeric_limits<int>::max();
  int questions = 0;
};

TEST(Export, StopsAtWhicheverQuestionCancelsIt) {
  using enum ExportFormat;
  const Dungeon dungeon = Made("caverns", "1");
  const std::vector<SheetEntry> entries = {{"1", dungeon}, {"2"}, {"3", dungeon}};
  const auto check = [](ExportOptions options, const auto& run) {
    SCOPED_TRACE(testing::Message() << "format " << static_cast<int>(options.format) << ", players "
                                    << options.players);
    Impatient patient;
    options.observer = &patient;
    ASSERT_TRUE(run(options).ok());
    const int all = patient.questions;
    ASSERT_GE(all, 4);
    // Closer together at the start, where the stages are short.
    for (const int patience : {1, 2, 3, 4, 1 + all / 16, all / 4, all / 2, all - 1, all}) {
      Impatient observer;
      observer.patience = patience;
      options.observer = &observer;
      EXPECT_TRUE(absl::IsCancelled(run(options).status())) << patience << " of " << all;
      EXPECT_EQ(observer.questions, patience);
    }
  };
  const auto one = [&](const ExportOptions& options) { return Export(dungeon, options); };
  const auto sheet = [&](const ExportOptions& options) { return ExportSheet(entries, options); };
  for (const ExportFormat format : {kPng, kSvg, kTmj, kTmx, kDd2vtt}) check({format, 4}, one);
  for (const ExportFormat format : {kTerminal, kHtml}) check({format}, one);
  for (const ExportFormat format : {kAscii, kPng, kSvg, kDd2vtt}) {
    check({.format = format, .cell_pixels = 4, .players = true}, one);
  }
  for (const ExportFormat format : {kPng, kSvg}) check({format, 4}, sheet);
  check({kTmj}, ExportTileset);
}

TEST(Sheet, LabelsEverySeedAndLeavesAFailedOneBlank) {
  const std::vector<SheetEntry> entries = {
      {"a", Made("crypt", "a")}, {"b"}, {"c", Made("crypt", "c")}};
  const std::string svg = OrFail(ExportSheet(entries, {ExportFormat::kSvg}));
  for (const char* caption : {">seed a: ", ">seed b: no dungeon", ">seed c: "}) {
    EXPECT_THAT(svg, HasSubstr(caption));
  }
  EXPECT_GT(Decode(OrFail(ExportSheet({&entries[1], 1}, {ExportFormat::kPng}))).width, 0);
  EXPECT_FALSE(ExportSheet(entries, {ExportFormat::kTmj}).ok());
}

TEST(Gates, EveryFormatTellsTheirKindsApart) {
  Dungeon dungeon =
      OrFail(Generate(TestRecipe("crypt", {"keys.small={kind: spent, doors: 2}",
                                           "keys.orb={kind: switch, doors: 2}", "locks.count=4"}),
                      "1"));
  const auto kept = std::ranges::find_if(dungeon.links, [](const Link& link) {
    return link.keys.size() == 1 && link.keys[0].ends_with("_key");
  });
  ASSERT_NE(kept, dungeon.links.end());
  kept->opens_from = kept->from_room;
  const auto in = [&](ExportFormat format) { return OrFail(Export(dungeon, {.format = format})); };
  for (const auto& [sign, words] : kLockSigns) {
    if (sign == LockSign::kKept) continue;
    EXPECT_THAT(in(ExportFormat::kSvg), HasSubstr(std::string(words)));
    EXPECT_THAT(in(ExportFormat::kTerminal), HasSubstr(std::string(words)));
  }
  const std::string book = in(ExportFormat::kHtml);
  for (const char* words : {"(used up)", "is a lever in", "<u>shut</u> while", "<u>barred</u>"}) {
    EXPECT_THAT(book, HasSubstr(words));
  }
  const std::string tiled = in(ExportFormat::kTmj);
  for (const char* property : {"spent_keys", "switches", "shut_by", "opens_from"}) {
    EXPECT_THAT(tiled, HasSubstr(property));
  }
  EXPECT_THAT(OrFail(Export(dungeon, {.format = ExportFormat::kDd2vtt, .cell_pixels = 4})),
              HasSubstr(R"("closed":false)"));
}

}  // namespace
}  // namespace undercroft::picture
