// `path.entry_at` in every layout, and the stairs of runs whose floors have one size.
#include <gmock/gmock.h>

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/base/random.h"
#include "core/formats/recipe/load.h"
#include "core/generate/floors.h"
#include "core/verify/settings.h"
#include "tests/core/keys/settings.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

using testing::HasSubstr;

constexpr Point kSize = {141, 111};

Overrides Sized(Overrides more) {
  more.insert(more.begin(), {Set("map.width", kSize.x), Set("map.height", kSize.y)});
  return more;
}

Overrides At(Point at, Overrides more = {}) {
  more.insert(more.end(), {Set("path.entry_at.x", at.x), Set("path.entry_at.y", at.y)});
  return Sized(std::move(more));
}

void ExpectEntryAt(Point at, const Dungeon& dungeon) {
  EXPECT_EQ(dungeon.entry_point, at);
  EXPECT_EQ(dungeon.spawn_tiles.front(), at);
  EXPECT_TRUE(tile::IsGround(dungeon.TileAt(at)));
  EXPECT_TRUE(dungeon.rooms[dungeon.critical_path.front() - 1].bounds.Contains(at));
  EXPECT_EQ(std::ranges::count(dungeon.entities, at, &Entity::position), 0);
}

void ExpectHonoured(absl::string_view base, const Overrides& more,
                    const std::vector<Point>& tiles) {
  Recipe recipe = TestRecipe(base, At(tiles.front(), more));
  EXPECT_EQ(recipe.path.entry_at, tiles.front());
  int seed = 0;
  for (const Point at : tiles) {
    SCOPED_TRACE(absl::StrCat(base, testing::PrintToString(more), " at ", at.x, ", ", at.y));
    recipe.path.entry_at = at;
    const absl::StatusOr<Dungeon> dungeon = Generate(recipe, std::to_string(++seed));
    ASSERT_EQ(dungeon.status(), absl::OkStatus());
    ExpectEntryAt(at, *dungeon);
  }
}

// The middle, the corners, and some others.
std::vector<Point> Anywhere() {
  std::vector<Point> tiles = {
      {71, 55}, {2, 2}, {kSize.x - 3, 2}, {2, kSize.y - 3}, {kSize.x - 3, kSize.y - 3}};
  Random random(1);
  for (int i = 0; i < 5; ++i) {
    const int x = random.Between(2, kSize.x - 3);
    tiles.push_back({x, random.Between(2, kSize.y - 3)});
  }
  return tiles;
}

std::string Refusal(absl::string_view text, Overrides overrides) {
  return std::string(LoadRecipe({.text = std::string(text), .overrides = std::move(overrides)})
                         .status()
                         .message());
}

constexpr absl::string_view kLoop = R"(
extends: []
roles: {entry: {}, exit: {}, room: {}}
flows:
  loop:
    rooms: {gate: entry, a: room, b: room, c: room, d: room, e: room, stairs: exit}
    links: [[gate, a], [a, b], [b, c], [c, d], [d, e], [e, gate], [c, stairs]]
path: {flow: loop}
)";

TEST(EntryAt, IsTheEntryPointInEveryLayout) {
  for (const absl::string_view base : {"crypt", "caverns", "keep", "ruins", "temple"}) {
    ExpectHonoured(base, {}, Anywhere());
  }
  for (const absl::string_view layout : {"grid", "screens"}) {
    ExpectHonoured(kPlainRooms, {Set("map.layout", layout)}, Anywhere());
    ExpectHonoured(kLoop, {Set("map.layout", layout)}, Anywhere());
  }
}

TEST(EntryAt, StartsAPathOfSeveralDistricts) {
  ExpectHonoured(kPlainRooms, {"path.steps=70", "branches.rooms=30"}, Anywhere());
}

TEST(EntryAt, HoldsInAnOutlineAndInsideAMoat) {
  for (const absl::string_view base : {kPlainRooms, kLoop, absl::string_view("keep")}) {
    ExpectHonoured(base, {"map.outline=round"}, {{71, 55}, {8, 55}, {71, 104}, {30, 25}});
    ExpectHonoured(base, {"features.it={form: moat}"}, Anywhere());
  }
}

TEST(EntryAt, MovesWhatAPrefabDrawsThere) {
  const Overrides drawn = {
      "loot.coin={}",
      "prefabs.porch={legend: {c: {pickup: coin}}, "
      "map: \"###+###\\n#.....#\\n#.....#\\n+..c..+\\n#.....#\\n#.....#\\n###+###\"}",
      "roles.entry={prefabs: [porch], shapes: []}"};
  for (const Point at : {Point{71, 55}, Point{20, 90}}) {
    for (const Dungeon& dungeon : DungeonsOf(kPlainRooms, At(at, drawn), 3)) {
      ExpectEntryAt(at, dungeon);
      EXPECT_EQ(dungeon.rooms[dungeon.critical_path.front() - 1].prefab, "porch");
      EXPECT_GE(std::ranges::count(dungeon.entities, "coin", &Entity::name), 1);
    }
  }
}

TEST(EntryAt, LeavesScreensOnTheirLattice) {
  for (const Point at : {Point{15, 11}, Point{66, 48}, Point{139, 109}}) {
    for (const Dungeon& dungeon : DungeonsOf("temple", At(at), 2)) {
      ExpectEntryAt(at, dungeon);
      for (const Room& room : dungeon.rooms) {
        EXPECT_EQ((Point{room.bounds.x % 14, room.bounds.y % 10}), (Point{1, 1}));
      }
    }
  }
}

TEST(EntryAt, RefusesATileThatNoEntryCanHave) {
  EXPECT_THAT(Refusal(kPlainRooms, {"path.entry_at={x: 9, y: 9}", "map.width=80"}),
              HasSubstr("needs both map.width and map.height"));
  EXPECT_THAT(Refusal(kPlainRooms, Sized({"path.entry_at={x: 9}"})), HasSubstr("\"y\""));
  EXPECT_THAT(Refusal(kPlainRooms, At({1, 9})), HasSubstr("x may be 2 to 138, and y 2 to 108"));
  EXPECT_THAT(Refusal(kPlainRooms, At({9, 109})), HasSubstr("x may be 2 to 138, and y 2 to 108"));
  EXPECT_THAT(Refusal(kPlainRooms, At({9, 9}, {"map.outline=round"})),
              HasSubstr("outside map.outline"));
  EXPECT_THAT(Refusal(kPlainRooms, At({28, 15}, {"map.layout=screens"})),
              HasSubstr("in the wall of a screen"));
  EXPECT_THAT(Refusal(kPlainRooms, At({145, 15}, {"map.layout=screens"})),
              HasSubstr("past the last whole screen"));
}

TEST(EntryAt, IsVerified) {
  const Dungeon dungeon = DungeonsOf(kPlainRooms, At({40, 30}), 1).at(0);
  std::vector<Fault> faults;
  CheckSettings(TestRecipe(kPlainRooms, At({41, 30})), dungeon, faults);
  ASSERT_EQ(faults.size(), 1U);
  EXPECT_EQ(faults[0].message, "path.entry_at.x is 40, not 41");
}

TEST(Stairs, MeetOnFloorsOfOneSize) {
  const Recipe recipe = TestRecipe("descent", Sized({}));
  std::set<int> columns;
  for (int seed = 1; seed <= 8; ++seed) {
    const std::vector<Dungeon> floors = OrFail(GenerateRun(recipe, std::to_string(seed)));
    for (size_t i = 1; i < floors.size(); ++i) {
      EXPECT_EQ(floors[i].origin, Point());
      ExpectEntryAt(floors[i - 1].exit_point, floors[i]);
      columns.insert(floors[i].EntryPoint().x);
    }
  }
  EXPECT_GT(columns.size(), 10U);
}

TEST(Stairs, LeaveEntryAtToTheFirstFloorAndThoseOfAnotherSize) {
  const std::string text =
      absl::StrCat(kPlainRooms,
                   "run: {floors: [{map: {width: 90, height: 70}}, {map: {width: 90, height: 70}}, "
                   "{map: {width: 80, height: 70}}]}");
  const Overrides overrides = {"path.entry_at={x: 5, y: 6}",
                               "run.floors.3.path.entry_at={x: 70, y: 60}"};
  const LoadedRecipe loaded = OrFail(LoadRecipe({.text = text, .overrides = overrides}));
  const std::vector<Dungeon> floors = OrFail(GenerateRun(loaded.recipe, "1"));
  ASSERT_EQ(floors.size(), 3U);
  ExpectEntryAt({5, 6}, floors[0]);
  ExpectEntryAt(floors[0].exit_point, floors[1]);
  ExpectEntryAt({70, 60}, floors[2]);
  EXPECT_EQ(floors[2].origin + (Point{70, 60}), floors[1].exit_point);
  EXPECT_EQ(
      OrFail(LoadRecipe({.text = PrintRecipe(loaded, RecipeFormat::kYaml)})).recipe.fingerprint,
      loaded.recipe.fingerprint);
  EXPECT_THAT(Refusal(text, {"run.floors.2.path.entry_at={x: 5, y: 6}"}),
              HasSubstr("its entry is where the stairs come down"));
}

TEST(Stairs, MayNotComeDownOutsideAnOutline) {
  const auto refusal = [](absl::string_view above, absl::string_view below) {
    return Refusal(absl::StrCat(kPlainRooms, "run: {floors: [{map: {outline: ", above,
                                "}}, {map: {outline: ", below, "}}]}"),
                   Sized({}));
  };
  EXPECT_THAT(refusal("rectangle", "round"), HasSubstr("may come down outside this outline"));
  EXPECT_THAT(refusal("round", "ring"), HasSubstr("may come down outside this outline"));
  EXPECT_EQ(refusal("ring", "round"), "");
  EXPECT_EQ(refusal("round", "[round, cross]"), "");
  EXPECT_EQ(refusal("rectangle", "[round, rectangle]"), "");
}

}  // namespace
}  // namespace undercroft
