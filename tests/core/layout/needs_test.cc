// Plots, spacing and the map follow from what the roles need, in both layouts.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/generate/generate.h"
#include "core/layout/clusters/cluster_sites.h"
#include "core/layout/fit.h"
#include "core/layout/grid/grid_sites.h"
#include "tests/core/layout/dungeons.h"
#include "tests/core/layout/site_checks.h"
#include "tests/support/recipes.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr const char* kLayouts[] = {"map.layout=grid", "map.layout=clusters"};

Overrides EveryRole(const std::string& settings, Overrides more) {
  for (const char* role : {"entry", "exit", "room"}) {
    more.push_back(absl::StrCat("roles.", role, "=", settings));
  }
  return more;
}

// Sets the prefab `drawn`: bare floor, with a socket in the middle of each wall.
std::string Drawing(int width, int height) {
  std::string wall(width + 2, '#');
  wall[1 + (width - 1) / 2] = '+';
  std::string rows = wall + "\\n";
  for (int y = 0; y < height; ++y) {
    const std::string side = y == (height - 1) / 2 ? "+" : "#";
    absl::StrAppend(&rows, side, std::string(width, '.'), side, "\\n");
  }
  return absl::StrCat("prefabs.drawn={weight: 500, map: \"", rows, wall, "\\n\"}");
}

int CountRooms(const std::vector<Dungeon>& dungeons, std::string Room::* field,
               const std::string& value) {
  int count = 0;
  for (const Dungeon& dungeon : dungeons) {
    count += static_cast<int>(std::ranges::count(dungeon.rooms, value, field));
  }
  return count;
}

int DepthOf(const Link& link) { return Manhattan(link.path.front(), link.path.back()) + 1; }

TEST(Needs, RoomsOfAnySizeGetPlots) {
  for (const char* layout : kLayouts) {
    for (const auto& [width, height] :
         {std::pair(3, 3), {4, 4}, {10, 10}, {25, 5}, {5, 25}, {kMaxRoomSide, kMaxRoomSide}}) {
      const std::string size = absl::StrCat("{size: {width: ", width, ", height: ", height, "}}");
      for (const Dungeon& dungeon : DungeonsOf(kPlainRooms, EveryRole(size, {layout}), 5)) {
        for (const Room& room : dungeon.rooms) {
          EXPECT_EQ(std::pair(room.bounds.width, room.bounds.height), std::pair(width, height));
        }
      }
    }
  }
}

TEST(Needs, DrawnRoomsOfAnySizeGetPlots) {
  for (const char* layout : kLayouts) {
    for (const auto& [width, height] : {std::pair(5, 5), {9, 9}, {21, 6}}) {
      const Overrides drawn = EveryRole("{prefabs: [drawn]}", {layout, Drawing(width, height)});
      EXPECT_EQ(CountRooms(DungeonsOf(kPlainRooms, drawn, 5), &Room::prefab, "drawn"), 5 * 17);
    }
  }
}

TEST(Needs, ALargeSideRoomIsAboutAsCommonAsASmallOne) {
  constexpr int kSeeds = 40;
  for (const char* name : {"crypt", "ruins", "keep"}) {
    const int usual = CountRooms(DungeonsOf(name, {}, kSeeds), &Room::role, "vault");
    const auto expect_common = [&](int vaults, const char* what) {
      EXPECT_GT(vaults, usual / 2) << name << " " << what;
      EXPECT_LT(vaults, usual * 2) << name << " " << what;
    };
    expect_common(
        CountRooms(DungeonsOf(name, {"roles.vault.size=18"}, kSeeds), &Room::role, "vault"),
        "sized");
    Overrides drawn = {Drawing(17, 6), "roles.vault.prefabs=[drawn]"};
    expect_common(CountRooms(DungeonsOf(name, drawn, kSeeds), &Room::prefab, "drawn"),
                  "beside shapes");
    drawn.emplace_back("roles.vault.shapes=[]");
    expect_common(CountRooms(DungeonsOf(name, drawn, kSeeds), &Room::prefab, "drawn"), "drawn");
  }
}

TEST(Needs, ALargeLandmarkOnAnOpenPathEnlargesOnlyItsOwnPlot) {
  const auto area = [](const Overrides& overrides) {
    int tiles = 0;
    for (const Dungeon& dungeon : DungeonsOf("ruins", overrides, 10)) {
      tiles += dungeon.width * dungeon.height;
    }
    return tiles;
  };
  const int usual = area({});
  for (const std::string role : {"entry", "miniboss", "exit"}) {
    EXPECT_LT(area({"roles." + role + ".size=22"}), usual * 3 / 2) << role;
  }
}

TEST(Needs, ALandmarkGetsAPlotForALargePrefabBesideItsShapes) {
  // With sockets all round, so that no link can keep it off its plot.
  const std::string wall = "#" + std::string(23, '+') + "#\\n";
  std::string rows = wall;
  for (int row = 0; row < 15; ++row) absl::StrAppend(&rows, "+", std::string(23, '.'), "+\\n");
  const std::string hall = absl::StrCat("prefabs.drawn={weight: 500, map: \"", rows, wall, "\"}");
  for (const char* name : {"crypt", "ruins", "keep"}) {
    for (const std::string role : {"entry", "miniboss", "boss"}) {
      const Overrides drawn = {hall, "roles." + role + ".prefabs=[drawn]"};
      EXPECT_GE(CountRooms(DungeonsOf(name, drawn, 10), &Room::prefab, "drawn"), 8) << name << role;
    }
  }
}

TEST(Needs, ALargeRoleThatOnlyARuleAsksForGetsPlots) {
  for (const char* layout : kLayouts) {
    const Overrides owed = {layout, "roles.library={size: 20}",
                            "rules.learned={rooms: {is: library}, count: {min: 2}}"};
    EXPECT_GE(CountRooms(DungeonsOf(kPlainRooms, owed, 10), &Room::role, "library"), 20);
  }
}

TEST(Needs, RoomsThatWantADoorGetOneAtAnySpacing) {
  for (const char* layout : kLayouts) {
    for (const char* spacing : {"map.spacing=3", "map.spacing=5", "map.spacing=12"}) {
      const Overrides studies = {layout, spacing, "roles.study={}",
                                 "productions.onward.read={rooms: [study], link: door}"};
      const std::vector<Dungeon> dungeons = DungeonsOf(kPlainRooms, studies, 10);
      // Half of the 15 open rooms, were there a door to be had everywhere.
      EXPECT_GT(CountRooms(dungeons, &Room::role, "study"), 10 * 15 / 5) << layout << spacing;
      for (const Dungeon& dungeon : dungeons) {
        for (const Link& link : dungeon.links) {
          EXPECT_TRUE(link.kind != LinkKind::kDoor || DepthOf(link) <= kMaxDoorDepth);
        }
      }
      const Overrides barred = {layout, spacing,
                                "rules.shut={rooms: {is: boss}, exits: {is: door, min: 1}}"};
      EXPECT_EQ(DungeonsOf("crypt", barred, 5).size(), 5);
    }
  }
}

TEST(Needs, ARareRoomThatWantsADoorIsAboutAsCommonAtAWideSpacing) {
  for (const char* layout : kLayouts) {
    const auto studies = [&](const char* spacing) {
      const Overrides rare = {layout,
                              spacing,
                              "roles.study={}",
                              "branches.rooms=30",
                              "productions.onward.only.weight=14",
                              "productions.onward.read={rooms: [study], link: door}"};
      return CountRooms(DungeonsOf(kPlainRooms, rare, 30), &Room::role, "study");
    };
    EXPECT_GT(studies("map.spacing=8"), studies("map.spacing=3") / 2) << layout;
  }
}

TEST(Needs, RoomsWithNoCorridorsStandWallToWall) {
  for (const char* layout : kLayouts) {
    for (const char* role : {"{}", "{size: 6}", "{prefabs: [drawn]}"}) {
      const Overrides doors =
          EveryRole(role, {layout, "map.cell=12", "map.spacing=8", "clusters.house={count: 1}",
                           Drawing(5, 5), "rules.snug={exits: {is: corridor, max: 0}}"});
      for (const Dungeon& dungeon : DungeonsOf(kPlainRooms, doors, 5)) {
        for (const Link& link : dungeon.links) {
          EXPECT_TRUE(link.kind == LinkKind::kDrop || DepthOf(link) <= kMaxDoorDepth);
        }
      }
    }
  }
}

TEST(Needs, GridSitesKeepTheirPromisesWhereTheyCloseUpForDoors) {
  for (const char* corridors :
       {"corridors={width: 1}", "corridors={width: {min: 2, max: 5}, mode: flex}"}) {
    const Recipe recipe =
        TestRecipe("crypt", {corridors, "map.spacing=9", "roles.exit.size=5", "roles.vault.size=15",
                             "productions.side_trip.nook={weight: 20, rooms: [cell], link: door}"});
    for (int seed = 0; seed < 10; ++seed) {
      WorkMeter meter;
      const Sites sites = OrFail(MakeGridSites(recipe, CountsOf(16, 24), Random(seed), meter));
      EXPECT_TRUE(std::ranges::any_of(sites.candidates, &Candidate::door));
      EXPECT_EQ(BoxFault(sites), "");
      for (const Candidate& candidate : sites.candidates) {
        ASSERT_EQ(CandidateFault(sites, candidate), "");
      }
    }
  }
}

TEST(Needs, ASmallRoleTakesACorridorAsWideAsItself) {
  for (const char* name : {"crypt", "caverns", "ruins", "keep"}) {
    for (const auto& [size, width] : {std::pair(3, 1), {3, 2}, {3, 3}, {5, 5}}) {
      const Overrides small = {absl::StrCat("roles.exit.size=", size), "roles.exit.prefabs=[]",
                               absl::StrCat("corridors.width=", width)};
      const int seeds = std::string(name) == "ruins" && width == 5 ? 20 : 4;
      EXPECT_EQ(DungeonsOf(name, small, seeds).size(), seeds);
    }
  }
}

TEST(Needs, ARoadToANarrowStreetOrYardKeepsItsWidth) {
  for (const char* name : {"ruins", "keep"}) {
    for (const Dungeon& dungeon : DungeonsOf(name, {"corridors.width=5"}, 20)) {
      for (const Link& link : dungeon.links) {
        const auto cluster = [&](OwnerId room) { return dungeon.rooms[room - 1].cluster; };
        if (cluster(link.from_room) == cluster(link.to_room)) continue;
        EXPECT_EQ(link.width, 5) << name << " seed " << dungeon.seed;
      }
    }
  }
}

TEST(Needs, ARoleNarrowerThanTheCorridorsIsRefusedByName) {
  for (const char* layout : kLayouts) {
    for (const std::string role : {"entry", "exit", "room"}) {
      const Recipe recipe =
          TestRecipe(kPlainRooms, {layout, "map.width=200", "map.height=200", "corridors.width=5",
                                   "roles." + role + ".size=4"});
      const absl::Status status = Generate(recipe, "1").status();
      EXPECT_EQ(status.code(), absl::StatusCode::kInvalidArgument);
      EXPECT_THAT(MessageOf(status), AllOf(HasSubstr("roles." + role + ".size allows at most 4"),
                                           HasSubstr("a corridor of 5")));
    }
  }
}

TEST(SetMaps, CountsAreRolledWithinWhatFits) {
  for (const char* name : {"crypt", "keep"}) {
    std::set<size_t> sizes;
    for (const Dungeon& dungeon : DungeonsOf(
             name, {"map.width=100", "map.height=80", "branches.rooms={min: 4, max: 400}"}, 20)) {
      sizes.insert(dungeon.rooms.size());
    }
    EXPECT_GT(sizes.size(), 5) << name;
  }
}

TEST(SetMaps, SmallOnesAreFilledWallToWall) {
  // Each room is 3 tiles across, with 3 between two rooms and 1 round the map.
  for (const auto& [side, steps, branches] : {std::tuple(11, 2, 1), {17, 4, 4}, {29, 10, 12}}) {
    const Overrides full = {absl::StrCat("map={width: ", side, ", height: ", side, "}"),
                            absl::StrCat("path.steps=", steps),
                            absl::StrCat("branches.rooms=", branches)};
    EXPECT_EQ(DungeonsOf(kPlainRooms, full, 10).size(), 10);
  }
  const Recipe crowded = TestRecipe(kPlainRooms, {"map={width: 17, height: 17}"});
  EXPECT_THAT(MessageOf(Generate(crowded, "1").status()), HasSubstr("plots for 9 of the 17 rooms"));
}

TEST(SetMaps, ARoleThatCannotFitGivesWayToTheOthers) {
  for (const char* layout : kLayouts) {
    for (const char* size : {"map={width: 50, height: 50}", "map={height: 25}"}) {
      const Overrides halls = {size, layout, "roles.hall={size: 30}",
                               "productions.onward.grand={weight: 9, rooms: [hall]}"};
      EXPECT_EQ(DungeonsOf(kPlainRooms, halls, 5).size(), 5);
    }
  }
}

TEST(SetMaps, AClusterIsPutInRowsWhereNothingElseFits) {
  const Overrides full = {"map={layout: clusters, width: 35, height: 35}", "path.steps=8",
                          "branches.rooms=7", "clusters.house={count: 1, room_size: 5}"};
  EXPECT_EQ(DungeonsOf(kPlainRooms, full, 10).size(), 10);
}

TEST(SetMaps, AnOvercrowdedClusterIsRefusedBeforeItsRoomsAreScattered) {
  const Recipe recipe = TestRecipe(
      kPlainRooms, {"map={layout: clusters, width: 30, height: 30}", "clusters.house={count: 1}"});
  WorkMeter meter;
  EXPECT_THAT(
      MessageOf(MakeClusterSites(recipe, CountsOf(500, 1500), Random(1), meter, nullptr).status()),
      HasSubstr("the map is too small"));
  EXPECT_LT(meter.steps(), 50 * 2000);
}

}  // namespace
}  // namespace undercroft
