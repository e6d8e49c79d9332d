#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "core/formats/recipe/load.h"
#include "core/generate/generate.h"
#include "core/layout/fit.h"
#include "core/recipe/prefab.h"
#include "tests/support/recipes.h"
#include "tests/support/seeds.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

// The drawing's first row is on line 6.
std::string WithPrefab(const std::vector<std::string>& rows) {
  std::string text =
      "extends: crypt\nroles: {vault: {shapes: [], prefabs: [a]}}\nprefabs:\n  a:\n    map: |\n";
  for (const std::string& row : rows) absl::StrAppend(&text, "      ", row, "\n");
  return text;
}

RoleId VaultOf(const Recipe& recipe) {
  return RoleId(static_cast<int>(std::ranges::find(recipe.roles, "vault", &Role::name) -
                                 recipe.roles.begin()));
}

const Prefab& PrefabOf(const Recipe& recipe) {
  return recipe.architecture.prefabs[recipe.roles[VaultOf(recipe)].architecture.prefabs.at(0)];
}

TEST(Prefab, AFaultyDrawingIsRefusedAtItsLine) {
  struct Case {
    std::vector<std::string> rows;
    int line;
    std::string message;
  };
  for (const Case& bad : std::vector<Case>{
           {{"##+##", "#...#", "#.x.#", "#...#", "#####"}, 8, "column 3: unknown glyph \"x\""},
           {{"##+##", "#...#", "#. .#", "#...#", "#####"}, 7, "column 3: the outer wall is open"},
           {{"##+##", "#...#", "#...#", "#...", "#####"}, 9, "the outer wall is open"},
           {{"##+##", "", "#...#", "#....", "#...#", "#####"}, 9, "the outer wall is open"},
           {{"##+##", "#.O.#", "#...#", "#...#", "#####"}, 6, "does not open onto floor"},
           {{"##+##", "#...#", "#...#", "#...#", "####+"}, 10, "does not open onto floor"},
           {{"##+##", "#...#", "#:::#", "#...#", "##+##"}, 10, "socket (+) cannot be walked to"},
           {{"#####", "#...#", "#...#", "#...#", "#####"}, 6, "there is no way in"},
           {{"##+##", "#...#", "#..:#", "#.:p#", "#####"}, 9, "mark cannot be walked to"},
           {{"##+##", "#.@.#", "#...#", "#.@.#", "#####"}, 9, "a second @"},
           {{"#+#", "#.#", "###"}, 6, "the drawing is 3 x 3"},
           {{"  #+#", "###.###", "#.....#", "#.....#", "#######"}, 6, "write `map: |2`"},
           {std::vector<std::string>(1001, "#####"), 6, "5 to 1000 each way"},
       }) {
    EXPECT_THAT(
        MessageOf(LoadRecipe({.text = WithPrefab(bad.rows)}).status()),
        AllOf(HasSubstr(absl::StrCat(":", bad.line, ": prefabs.a.map")), HasSubstr(bad.message)));
  }
}

TEST(Prefab, LineEndsAndTrailingBlanksChangeNothing) {
  const std::string clean = WithPrefab({"##+##", "#p..#", "#...#", "#...#", "#####"});
  const std::string saved = absl::StrReplaceAll(clean, {{"\n", "  \r\n"}});
  EXPECT_EQ(PrefabOf(TestRecipe(saved)).poses[0].rows, PrefabOf(TestRecipe(clean)).poses[0].rows);
}

TEST(Prefab, EachMarkerStandsForItsCategory) {
  std::vector<absl::string_view> names;
  for (const char glyph : std::string("ehpkq*")) names.push_back(NameOf(MarkerOf(glyph).value()));
  EXPECT_THAT(names, ::testing::ElementsAre("enemy", "hazard", "pickup", "key", "quest", "prop"));
  EXPECT_FALSE(MarkerOf(kFocusGlyph));
}

TEST(Prefab, HasOnlyThePosesThatAreAllowedAndDiffer) {
  const auto poses = [](const std::string& top, const std::vector<std::string>& overrides) {
    return PrefabOf(TestRecipe(WithPrefab({top, "#...#", "#...#", "#...#", "#####"}), overrides))
        .poses.size();
  };
  EXPECT_EQ(poses("#+###", {}), 8);
  EXPECT_EQ(poses("##+##", {}), 4);
  EXPECT_EQ(poses("#+###", {"prefabs.a.turn=false"}), 2);
  EXPECT_EQ(poses("#+###", {"prefabs.a.mirror=false"}), 4);
}

TEST(Prefab, ARoleWithNothingElseFitsOnlyWhereItsCentreCanBeFloor) {
  const Recipe recipe = TestRecipe(WithPrefab({"##+##", "#...#", "#.O.#", "#...#", "#####"}));
  const auto fits = [&](const Rect& box) {
    return RoleFits(recipe, VaultOf(recipe), {box, box, box.center()}, {});
  };
  EXPECT_FALSE(fits({1, 1, 6, 20}));
  EXPECT_FALSE(fits({1, 1, 7, 7}));
  EXPECT_TRUE(fits({1, 1, 7, 8}));
  EXPECT_EQ(recipe.roles[VaultOf(recipe)].architecture.least_square(), 8);
}

TEST(Prefab, ASocketInAHollowIsReachedRoundABend) {
  const Recipe recipe = TestRecipe(WithPrefab({"###   ###", "#.+   +.#", "#.#   #.#", "#.#####.#",
                                               "#.......#", "#.......#", "#########"}),
                                   {"rules.one={rooms: {is: vault}, count: {min: 1}}"});
  for (const std::string& seed : SweepSeeds(5)) {
    const Dungeon dungeon = OrFail(Generate(recipe, seed));
    const auto vault = std::ranges::find(dungeon.rooms, "vault", &Room::role);
    ASSERT_NE(vault, dungeon.rooms.end());
    EXPECT_EQ(vault->bounds.area(), 7 * 5);
  }
}

TEST(Prefab, SocketsWhoseStraightWaysCrossAreBothUsed) {
  const Recipe recipe =
      TestRecipe(WithPrefab({"#####", "#...#", "#...#", "#...+", "#...#", "#...####+##",
                             "#.........#", "#.........#", "#.........#", "###########"}),
                 {"path.landmarks.vault={progress: 40}"});
  for (const std::string& seed : SweepSeeds(5)) {
    const Dungeon dungeon = OrFail(Generate(recipe, seed));
    for (const Room& room : dungeon.rooms) {
      EXPECT_TRUE(room.role != "vault" || room.bounds.area() == 9 * 8) << seed;
    }
  }
}

TEST(Prefab, ASocketInACornerOfTheFloorStaysRock) {
  const Recipe recipe =
      TestRecipe(WithPrefab({"###+###", "##+..##", "#.....#", "#.....#", "#######"}));
  EXPECT_EQ(PrefabOf(recipe).sockets, 1);
  EXPECT_THAT(PrefabOf(recipe).blind_sockets, ::testing::ElementsAre(Point{2, 1}));
}

TEST(Shape, WhatCannotBeDrawnIsRefused) {
  EXPECT_THAT(MessageOf(LoadRecipe({.overrides = {"super_rooms.shapes=[nave]"}}).status()),
              HasSubstr("\"nave\" cannot carve a super-room"));
  EXPECT_THAT(MessageOf(LoadRecipe({.overrides = {"shapes.basilica.size=8"}}).status()),
              HasSubstr("needs a size of at least 9"));
}

}  // namespace
}  // namespace undercroft
