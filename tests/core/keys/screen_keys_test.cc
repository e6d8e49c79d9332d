// `map.layout: screens` and `map.screen`, measured in the dungeon.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/formats/recipe/load.h"
#include "tests/core/keys/settings.h"
#include "tests/core/layout/screen_checks.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

using testing::HasSubstr;

constexpr int kSeeds = 8;

std::vector<Dungeon> Screens(absl::string_view base, Overrides more = {}, int seeds = kSeeds) {
  more.emplace_back("map.layout=screens");
  return DungeonsOf(base, more, seeds);
}

std::string WhyRefused(Overrides overrides) {
  overrides.emplace_back("map.layout=screens");
  return std::string(
      LoadRecipe({.text = std::string(kPlainRooms), .overrides = overrides}).status().message());
}

TEST(Screens, HaveTheirFloorOnALatticeWithAGateInTheMiddleOfAWall) {
  for (const absl::string_view base :
       std::vector<absl::string_view>{kPlainRooms, "crypt", "caverns", "ruins", "keep"}) {
    SCOPED_TRACE(base);
    for (const Dungeon& dungeon : Screens(base)) ExpectScreens(dungeon, 13, 9);
    for (const auto& [width, height] : {std::pair(12, 8), {5, 6}, {58, 7}}) {
      const Overrides size = {Set("map.screen.width", width), Set("map.screen.height", height)};
      for (const Dungeon& dungeon : Screens(base, size, 3)) ExpectScreens(dungeon, width, height);
    }
  }
}

TEST(Screens, AreRectanglesWhateverTheirShapesAndKeepTheirDecoration) {
  std::set<char> glyphs;
  for (const Dungeon& dungeon : Screens("ruins", {"rooms.decay=100"})) {
    for (const Room& room : dungeon.rooms) {
      if (!room.prefab.empty()) continue;
      for (int y = room.bounds.y; y < room.bounds.bottom(); ++y) {
        for (int x = room.bounds.x; x < room.bounds.right(); ++x) {
          glyphs.insert(dungeon.TileAt({x, y}));
        }
      }
    }
  }
  EXPECT_THAT(glyphs, testing::IsSupersetOf({tile::kFloor, tile::kWater, tile::kChasm}));
  EXPECT_FALSE(glyphs.contains(tile::kRock));
}

TEST(Screens, TakeEveryKindOfGateButOnlyOneOnALink) {
  const Overrides gates = {"branches.loops=4", "branches.drop_chance=40",
                           "branches.secret_chance=40", "locks.count=5",
                           "keys.small={kind: spent, doors: 2}"};
  std::set<char> glyphs;
  for (const Dungeon& dungeon : Screens("crypt", gates, 20)) {
    ExpectScreens(dungeon, 13, 9);
    for (const Link& link : dungeon.links) glyphs.insert(dungeon.TileAt(link.gates.at(0)));
  }
  EXPECT_THAT(glyphs, testing::UnorderedElementsAre('+', 'L', 'S', 'D'));
}

TEST(Screens, AreCroppedOrFillASetMap) {
  for (const Dungeon& dungeon : Screens(kPlainRooms)) ExpectCropped(dungeon);
  for (const Dungeon& dungeon : Screens("crypt", {"rules.vaults_apart=null"})) {
    ExpectCropped(dungeon);
  }
  for (const Dungeon& dungeon : Screens(kPlainRooms, {"map.width=90", "map.height=45"})) {
    EXPECT_EQ(std::pair(dungeon.width, dungeon.height), std::pair(90, 45));
    ExpectScreens(dungeon, 13, 9);
  }
  const Recipe small =
      TestRecipe(kPlainRooms, {"map.layout=screens", "map.width=57", "map.height=41"});
  EXPECT_THAT(MessageOf(Generate(small, "1").status()), HasSubstr("screens for 16 of the 17"));
}

TEST(Screens, KeepRulesOnQuadrantsThroughCropping) {
  for (const char* rule : {"rules.it={count: {per: quadrant, min: 3}}",
                           "rules.it={content: {is: pickup, per: quadrant, min: 1, max: 2}}"}) {
    EXPECT_EQ(Screens("crypt", {rule}, 20).size(), 20U);
  }
}

TEST(Screens, HoldTwoThousandRooms) {
  for (const Dungeon& dungeon : Screens("crypt", {"path.steps=700", "branches.rooms=1299"}, 1)) {
    EXPECT_EQ(dungeon.rooms.size(), 2000U);
    ExpectScreens(dungeon, 13, 9);
  }
}

TEST(Screens, UseAPrefabOfTheirSizeOnlyWhereItsSocketsServe) {
  const Overrides passage = {"map.screen={width: 5, height: 3}",
                             R"(prefabs.passage.map="#######\n#~...~#\n+.....+\n#~...~#\n#######")",
                             "roles.passage.prefabs=passage",
                             "productions.onward.drawn.rooms=passage"};
  int passages = 0;
  for (const Dungeon& dungeon : Screens(kPlainRooms, passage)) {
    ExpectScreens(dungeon, 5, 3);
    for (const Room& room : dungeon.rooms) {
      if (room.role != "passage") continue;
      ++passages;
      EXPECT_EQ(room.prefab, "passage");
      for (const Link& link : dungeon.links) {
        if (!Touches(link, room.id)) continue;
        EXPECT_EQ(link.gates.at(0).y, room.center.y);
      }
    }
  }
  EXPECT_GT(passages, kSeeds);
}

TEST(Screens, RefuseWhatCannotBeBuiltOnThem) {
  const auto drawn = [](const char* rows) {
    return WhyRefused({"map.screen={width: 3, height: 3}", "roles.room.prefabs=it",
                       absl::StrCat("prefabs.it.map=\"", rows, "\"")});
  };
  EXPECT_THAT(drawn(R"(##+###\n#....#\n#....#\n#....#\n######)"), HasSubstr("one of 5 by 5"));
  EXPECT_THAT(drawn(R"(##+##\n#...#\n#.O.#\n#...#\n#####)"), HasSubstr("middle tile"));
  EXPECT_THAT(drawn(R"(#+###\n#...#\n#...#\n#...#\n#####)"), HasSubstr("socket in the middle"));
  EXPECT_THAT(WhyRefused({"productions.onward.only.link=corridor"}), HasSubstr("no corridors"));
  EXPECT_THAT(WhyRefused({"rules.it.turns={window: 9, min: 1}"}), HasSubstr("cannot bend"));
  EXPECT_THAT(WhyRefused({"rules.it.exits={is: corridor, min: 1}"}), HasSubstr("door or a drop"));
  EXPECT_THAT(WhyRefused({"rules.it.exits={min: 5}"}), HasSubstr("at most 4 exits"));
  EXPECT_THAT(WhyRefused({"branches.drop_chance=90"}), HasSubstr("no drop is secret"));
}

}  // namespace
}  // namespace undercroft
