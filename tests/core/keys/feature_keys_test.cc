// Every key under `features`, and `map.outline`, measured in the dungeon.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/formats/recipe/load.h"
#include "core/verify/rules.h"
#include "tests/core/keys/settings.h"
#include "tests/support/status.h"
#include "tests/support/waters.h"

namespace undercroft {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr int kSeeds = 6;

Overrides Both(Overrides first, const Overrides& more) {
  first.insert(first.end(), more.begin(), more.end());
  return first;
}

std::string RefusalOf(const Overrides& overrides) {
  return MessageOf(
      LoadRecipe({.text = std::string(kDryPlace), .overrides = overrides}, Catalogue::BuiltIn())
          .status());
}

int TilesOf(const std::vector<Dungeon>& dungeons, absl::string_view terrain) {
  int tiles = 0;
  for (const Dungeon& dungeon : dungeons) tiles += Count(TileReader(dungeon).TilesOf(terrain));
  return tiles;
}

class InEachLayout : public testing::TestWithParam<std::string> {
 protected:
  static bool screens() { return GetParam() == "screens"; }

  static std::vector<Dungeon> With(const Overrides& more, int seeds = kSeeds) {
    const Overrides layout =
        GetParam() == "flow" ? DrawnFlow() : Overrides{Set("map.layout", GetParam())};
    return DungeonsOf(kDryPlace, Both(layout, more), seeds);
  }
  static std::vector<Dungeon> WithA(absl::string_view form, const Overrides& more = {},
                                    int seeds = kSeeds) {
    return With(Both({Set("features.*.form", form), Set("features.*.terrain", "deep")}, more),
                seeds);
  }
};

INSTANTIATE_TEST_SUITE_P(Features, InEachLayout,
                         testing::Values("grid", "clusters", "screens", "flow"),
                         [](const auto& layout) { return layout.param; });

TEST_P(InEachLayout, ALakeHasItsSizeAndAShore) {
  for (const int size : {6, 10, 24}) {
    for (const Dungeon& dungeon : WithA("lake", {Set("features.*.size", size)})) {
      const TileReader tiles(dungeon);
      EXPECT_GE(Count(tiles.TilesOf("deep")), size * size / 3) << dungeon.seed;
      EXPECT_LE(Count(tiles.TilesOf("deep")), (size + 16) * (size + 16)) << dungeon.seed;
      const auto borders = [](const Body& body) { return !body.rooms.empty(); };
      if (size > 10) {
        EXPECT_TRUE(std::ranges::any_of(tiles.BodiesOf(':'), borders)) << dungeon.seed;
      }
    }
  }
}

TEST_P(InEachLayout, CountMakesMoreOrNone) {
  const auto water = [](int count) {
    return TilesOf(WithA("lake", {Set("features.*.count", count), "features.it.size=14"}), "deep");
  };
  EXPECT_EQ(water(0), 0);
  EXPECT_GT(water(3), 2 * water(1));
}

TEST_P(InEachLayout, ARiverCrossesTheMapAndIsBridged) {
  if (screens()) return;  // Where it is refused.
  const std::vector<Dungeon> dungeons = WithA("river", {Set("features.*.bridge", "planks")});
  for (const Dungeon& dungeon : dungeons) {
    const TileReader tiles(dungeon);
    const Rect hull = HullOf(tiles.TilesOf("deep"));
    EXPECT_TRUE(hull.width == dungeon.width || hull.height == dungeon.height) << dungeon.seed;
    for (const Point at : tiles.TilesOf("planks")) {
      EXPECT_GT(tiles.OwnerAt(at), Count(dungeon.rooms));
      EXPECT_EQ(dungeon.TileAt(at), '.');
    }
  }
  EXPECT_GE(TilesOf(dungeons, "planks"), kSeeds);
  EXPECT_GT(2 * TilesOf(WithA("river", {Set("features.*.width", 10)}), "deep"),
            3 * TilesOf(WithA("river", {Set("features.*.width", 1)}), "deep"));
}

TEST_P(InEachLayout, AMoatAndAWallGoRoundThePlace) {
  const Overrides wall = {"features.curtain={form: wall, terrain: masonry, width: 2}"};
  for (const Dungeon& dungeon : WithA("moat", wall)) {
    const TileReader tiles(dungeon);
    const Rect moat = HullOf(tiles.TilesOf("deep"));
    const Rect curtain = HullOf(tiles.TilesOf("masonry"));
    const auto outside = [&](const Room& room) { return !curtain.Contains(room.center); };
    EXPECT_TRUE(moat.Contains(curtain)) << dungeon.seed;
    EXPECT_LE(std::ranges::count_if(dungeon.rooms, outside), 1) << dungeon.seed;  // A gatehouse.
    EXPECT_GT(Count(tiles.TilesOf("deep")), 4 * (moat.width + moat.height)) << dungeon.seed;
  }
}

TEST_P(InEachLayout, AnOutlineLeavesGroundForAMoatAndALake) {
  for (const char* outline : {"cross", "ring", R"("....\n....")"}) {
    const Overrides more = {Set("map.outline", outline), "features.it.width=5",
                            "features.mere={form: lake, terrain: fire, size: 20}"};
    for (const Dungeon& dungeon : WithA("moat", more, 2)) {
      const TileReader tiles(dungeon);
      const Rect moat = HullOf(tiles.TilesOf("deep"));
      EXPECT_GT(Count(tiles.TilesOf("deep")), 4 * (moat.width + moat.height)) << outline;
      EXPECT_GE(Count(tiles.TilesOf("fire")), 20 * 20 / 3) << outline;
    }
  }
}

TEST_P(InEachLayout, AMoatKeepsOffTheBorder) {
  for (const Dungeon& dungeon : WithA("moat")) {
    const TileReader tiles(dungeon);
    EXPECT_TRUE(tiles.map().Grown(-1).Contains(HullOf(tiles.TilesOf("deep")))) << dungeon.seed;
  }
}

TEST_P(InEachLayout, AllFloorIsInsideTheOutline) {
  // x and y run from -1 to 1 across the map.
  const std::pair<std::string, std::function<bool(double, double)>> outlines[] = {
      {"round", [](double x, double y) { return std::hypot(x, y) <= 1.0001; }},
      {"ring", [](double x, double y) { return std::abs(std::hypot(x, y) - 0.7) <= 0.3001; }},
      {"cross", [](double x, double y) { return std::min(std::abs(x), std::abs(y)) <= 0.3334; }},
      {R"(".#\n..")", [](double x, double y) { return x <= 0 || y >= 0; }}};
  for (const auto& [outline, inside] : outlines) {
    for (const Dungeon& dungeon : With({Set("map.outline", outline)}, 3)) {
      const auto strays = [&, &holds = inside](Point at) {
        return tile::IsWalkable(dungeon.TileAt(at)) &&
               !holds((2.0 * at.x + 1) / dungeon.width - 1, (2.0 * at.y + 1) / dungeon.height - 1);
      };
      EXPECT_THAT(TileReader(dungeon).Where(strays), IsEmpty()) << outline << dungeon.seed;
    }
  }
}

TEST(MapOutline, TheVerifierFindsFloorOutsideIt) {
  const Dungeon dungeon = DungeonsOf(kDryPlace, {}, 1).at(0);
  std::vector<Fault> faults;
  CheckRules(TestRecipe(kDryPlace, {"map.outline=[ring, rectangle]"}), dungeon, faults);
  EXPECT_THAT(faults, IsEmpty());
  CheckRules(TestRecipe(kDryPlace, {"map.outline=[ring, cross]"}), dungeon, faults);
  ASSERT_EQ(Count(faults), 1);
  EXPECT_THAT(faults[0].message, HasSubstr("map.outline"));
}

TEST(Features, ARiverThatIsLedGoesRoundALake) {
  const Overrides both = {"features.it={form: river, terrain: deep}",
                          "features.mere={form: lake, terrain: fire, size: 20}"};
  for (const Dungeon& dungeon : DungeonsOf(kDryPlace, Both(DrawnFlow(), both), kSeeds)) {
    const TileReader tiles(dungeon);
    const auto is_lake = [&](const Body& body) {
      return tiles.TerrainAt(body.tiles[0]) == "fire" && Count(body.tiles) >= 200 &&
             !body.rooms.empty();
    };
    EXPECT_TRUE(std::ranges::any_of(tiles.BodiesOf(':'), is_lake)) << dungeon.seed;
  }
}

TEST(Features, ARiverThatIsLedSeldomTracesAHiddenRoom) {
  constexpr int kMany = 30;
  int traced = 0;
  const Overrides river = {"features.it={form: river, terrain: deep}"};
  for (const Dungeon& dungeon : DungeonsOf(kDryPlace, Both(DrawnFlow(), river), kMany)) {
    const Rect den = std::ranges::find(dungeon.rooms, "d", &Room::name)->bounds.Grown(2);
    const auto is_near = [&](Point at) { return den.Contains(at); };
    traced += std::ranges::any_of(TileReader(dungeon).TilesOf("deep"), is_near) ? 1 : 0;
  }
  EXPECT_LE(traced, kMany / 10);
}

TEST(Features, WithoutTerrainItIsAPlainChasm) {
  for (const Dungeon& dungeon : DungeonsOf(kDryPlace, {"features.it.form=lake"}, 2)) {
    EXPECT_GT(std::ranges::count(dungeon.tiles, ':'), 100);
    EXPECT_THAT(dungeon.terrain_runs, IsEmpty());
  }
}

TEST(Features, ShallowsAreTheRoomsAndAFordIsTheLinks) {
  const Overrides river = {"features.it={form: river, terrain: deep, bridge: stones}",
                           Set("features.*.shore", "reeds")};
  const std::vector<Dungeon> dungeons = DungeonsOf(kDryPlace, river, kSeeds);
  for (const Dungeon& dungeon : dungeons) {
    const TileReader tiles(dungeon);
    const std::vector<Point> deep = tiles.TilesOf("deep");
    for (const Point at : tiles.Where([&](Point on) { return dungeon.TileAt(on) == '~'; })) {
      EXPECT_EQ(tiles.TerrainAt(at), tiles.IsRoom(tiles.OwnerAt(at)) ? "reeds" : "stones");
      EXPECT_TRUE(std::ranges::any_of(deep, [&](Point on) { return Manhattan(at, on) <= 3; }));
    }
  }
  EXPECT_GT(TilesOf(dungeons, "reeds"), 10 * kSeeds);
  EXPECT_GE(TilesOf(dungeons, "stones"), kSeeds);
}

TEST(Features, ChanceIsTheShareOfDungeonsAndAGroupTakesTurns) {
  constexpr int kMany = 40;
  // How many dungeons have neither, one and both.
  const auto tally = [](int chance, const Overrides& more) {
    const Overrides two = {"features.it={form: lake, terrain: deep, size: 8}",
                           "features.other={form: lake, terrain: fire, size: 8}",
                           Set("features.*.chance", chance),
                           Set("features.*.chance", chance, "other")};
    std::vector<int> dungeons(3);
    for (const Dungeon& dungeon : DungeonsOf(kDryPlace, Both(two, more), kMany)) {
      ++dungeons[Sign(TilesOf({dungeon}, "deep")) + Sign(TilesOf({dungeon}, "fire"))];
    }
    return dungeons;
  };
  const Overrides group = {Set("features.*.group", "g"), Set("features.*.group", "g", "other")};
  EXPECT_EQ(tally(0, {})[0], kMany);
  EXPECT_EQ(tally(100, group)[2], kMany);
  EXPECT_THAT(tally(50, {}), testing::Each(testing::Ge(kMany / 10)));
  EXPECT_EQ(tally(50, group)[1], kMany);
}

TEST(Features, AMoatRingsEachClusterOfItsKind) {
  const Overrides moat = {
      "map.layout=clusters", "clusters={town: {order: 1}, tower: {order: 2, count: 1}}",
      "features.it={form: moat, terrain: deep}", Set("features.*.rings", "tower")};
  for (const Dungeon& dungeon : DungeonsOf(kDryPlace, moat, kSeeds)) {
    const Rect ring = HullOf(TileReader(dungeon).TilesOf("deep"));
    for (const Cluster& cluster : dungeon.clusters) {
      EXPECT_EQ(ring.Contains(cluster.bounds), cluster.kind == "tower") << dungeon.seed;
    }
  }
}

TEST(Features, LooksMoveNoWall) {
  const auto layout = [](const Overrides& more) {
    const Overrides river = {"features.it={form: river, terrain: deep, shore: reeds}"};
    return DungeonsOf(kDryPlace, Both(river, more), 1).at(0).layout_digest;
  };
  EXPECT_EQ(layout({}), layout({Set("features.*.description", "Cold."), "features.it.terrain=fire",
                                "features.it.bridge=planks", "terrains.reeds.color=\"#123456\""}));
}

TEST(Features, WhatIsLeftToChanceGivesWayToATightMap) {
  const Overrides tight = {"map={width: 80, height: 64}", "features.it={form: lake, size: 100}"};
  EXPECT_EQ(Count(DungeonsOf(kDryPlace, Both(tight, {"features.it.chance=99"}), 2)), 2);
  EXPECT_THAT(MessageOf(Generate(TestRecipe(kDryPlace, tight), "1").status()),
              HasSubstr("the map is too small"));
}

TEST(Features, BuiltInOnesGiveWayToASetMapUnlessAskedFor) {
  for (const absl::string_view name : {"crypt", "caverns", "ruins", "keep"}) {
    const Recipe free = TestRecipe(name);
    ASSERT_THAT(free.features, Not(IsEmpty())) << name;
    for (const Feature& feature : free.features) EXPECT_LT(feature.chance, 100) << feature.name;
    for (const std::string map : {"map.width=200", "map.layout=screens"}) {
      const Recipe set = TestRecipe(name, {map});
      EXPECT_THAT(set.features, IsEmpty()) << name;
      EXPECT_THAT(set.map.outlines, IsEmpty()) << name;
      EXPECT_THAT(set.map.chains, IsEmpty()) << name;
    }
    const std::string always = Set("features.*.chance", 100, free.features.front().name);
    EXPECT_EQ(TestRecipe(name, {"map.width=200", always}).features.count(), 1) << name;
  }
}

TEST(Features, RefusalsNameTheCause) {
  const std::pair<Overrides, std::string> cases[] = {
      {{"features.it={terrain: deep}"}, "form"},
      {{"features.it={form: lake, terrain: reeds}"}, "it must block"},
      {{"features.it={form: lake, terrain: mist}"}, "unknown terrain"},
      {{"features.it={form: lake, shore: deep}"}, "a shore is walked on"},
      {{"features.it={form: river, bridge: masonry}"}, "a bridge or a ford is walked on"},
      {{"features.it={form: wall}"}, "a wall needs a `terrain`"},
      {{"features.it={form: wall, terrain: deep}"}, "must be rock"},
      {{"features.it={form: lake, width: 3}"}, "give its `size`"},
      {{"features.it={form: river, size: 9}"}, "give its `width`"},
      {{"features.it={form: moat, count: 2}"}, "add a second feature"},
      {{"features.it={form: moat, rings: ward}", "clusters.ward={}"}, "only the clusters layout"},
      {{"features.it={form: river}", "map.layout=screens"}, "none can bridge a river"},
      {{"map.outline=oval"}, "expected rectangle, round, ring, cross or a drawing"},
      {{R"(map.outline="..\n.")"}, "row 2 has 1 marks"},
      {{R"(map.outline="##")"}, "no inside"},
      {{R"(map.outline=".#\n#.")"}, "in 2 pieces"},
      {Both(DrawnFlow(), {"map.chain=ring"}), "the flow's own links decide"}};
  for (const auto& [overrides, cause] : cases) EXPECT_THAT(RefusalOf(overrides), HasSubstr(cause));
}

}  // namespace
}  // namespace undercroft
