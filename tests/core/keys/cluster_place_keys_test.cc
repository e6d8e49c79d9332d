// The figures, outlines, waters and plans of the clusters layout, measured on whole dungeons.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/formats/recipe/load.h"
#include "core/generate/generate.h"
#include "core/layout/clusters/cluster_sites.h"
#include "core/layout/landscape.h"
#include "tests/core/keys/settings.h"
#include "tests/core/layout/site_checks.h"
#include "tests/support/status.h"
#include "tests/support/waters.h"

namespace undercroft {
namespace {

// Five clusters, in a recipe that inherits nothing.
constexpr absl::string_view kTown = R"(
extends: []
map: {layout: clusters}
roles: {entry: {}, exit: {}, room: {}, lane: {size: {min: 3, max: 30}}}
productions: {onward: {house: {weight: 20, rooms: [room]}, open: {rooms: [lane]}}}
arc: {whole: {production: onward}}
path: {steps: 19}
branches: {rooms: 25, production: onward}
clusters: {ward: {count: 5, rooms: 9}}
terrains: {deep: {tile: chasm}, masonry: {tile: rock}}
)";
constexpr int kSeeds = 10;

Rect HullOfClusters(const Dungeon& dungeon) {
  Rect hull = dungeon.clusters[0].bounds;
  for (const Cluster& cluster : dungeon.clusters) hull = Hull(hull, cluster.bounds);
  return hull;
}

// The quarters of the compass, as seen from `middle`, in which the clusters but `own` lie.
int SidesTaken(const Dungeon& dungeon, const Cluster& own) {
  std::set<int> sides;
  for (const Cluster& other : dungeon.clusters) {
    const Point off = other.bounds.center() - own.bounds.center();
    if (other.id == own.id) continue;
    sides.insert(std::abs(off.x) > std::abs(off.y) ? Sign(off.x) : 2 * Sign(off.y));
  }
  return Count(sides);
}

TEST(ClusterChains, ARingEndsWhereItBeganRoundAnEmptyMiddle) {
  for (const Dungeon& dungeon : DungeonsOf(kTown, {"map.chain=ring"}, kSeeds)) {
    const Rect& first = dungeon.clusters[0].bounds;
    EXPECT_LE(
        std::min(Gap(first, dungeon.clusters[3].bounds), Gap(first, dungeon.clusters[4].bounds)),
        18);
    const Rect middle = Brush(HullOfClusters(dungeon).center(), 1);
    for (const Cluster& cluster : dungeon.clusters) {
      EXPECT_GE(Gap(cluster.bounds.Grown(-4), middle), 0) << dungeon.seed;
    }
  }
}

TEST(ClusterChains, AShortSpiralEndsAmongTheOthers) {
  const Overrides spiral = {"map.chain=spiral", "clusters.ward.count=7", "path.steps=27",
                            "branches.rooms=35"};
  for (const Dungeon& dungeon : DungeonsOf(kTown, spiral, kSeeds)) {
    EXPECT_GE(SidesTaken(dungeon, dungeon.clusters.back()), 3) << dungeon.seed;
  }
}

// It takes eight clusters to go right round one.
TEST(ClusterChains, ASpiralEndsInTheMiddle) {
  const Overrides spiral = {"map.chain=spiral", "clusters.ward.count=9", "path.steps=35",
                            "branches.rooms=45"};
  for (const Dungeon& dungeon : DungeonsOf(kTown, spiral, kSeeds)) {
    EXPECT_EQ(SidesTaken(dungeon, dungeon.clusters.back()), 4) << dungeon.seed;
  }
}

TEST(ClusterChains, AStarHasAnArmOnEachSideOfItsHub) {
  for (const Dungeon& dungeon : DungeonsOf(kTown, {"map.chain=star"}, kSeeds)) {
    EXPECT_EQ(SidesTaken(dungeon, dungeon.clusters[2]), 4) << dungeon.seed;
  }
}

TEST(ClusterChains, AGalleryRunsOneWay) {
  for (const Dungeon& dungeon : DungeonsOf(kTown, {"map.chain=gallery"}, kSeeds)) {
    const auto x_of = [](const Cluster& cluster) { return cluster.bounds.x; };
    EXPECT_TRUE(std::ranges::is_sorted(dungeon.clusters, std::less(), x_of) ||
                std::ranges::is_sorted(dungeon.clusters, std::greater(), x_of))
        << dungeon.seed;
    EXPECT_GT(2 * dungeon.width, 3 * dungeon.height) << dungeon.seed;
  }
}

TEST(ClusterChains, HoldAnyNumberOfClustersAndFitASetMap) {
  for (const char* chain : {"ring", "spiral", "star", "gallery"}) {
    for (const int clusters : {1, 2, 3, 12}) {
      const Overrides size = {Set("map.chain", chain), Set("clusters.ward.count", clusters),
                              Set("path.steps", 4 * clusters), Set("branches.rooms", 5 * clusters)};
      for (const Dungeon& dungeon : DungeonsOf(kTown, size, 2)) {
        EXPECT_EQ(Count(dungeon.clusters), clusters);
      }
    }
    for (const Dungeon& dungeon :
         DungeonsOf(kTown, {Set("map.chain", chain), "map.width=120", "map.height=190"}, 3)) {
      EXPECT_EQ(std::pair(dungeon.width, dungeon.height), std::pair(120, 190));
    }
  }
}

TEST(ClusterOutlines, HoldAllFloorOnMapsOfAnySize) {
  for (const absl::string_view base :
       {kTown, absl::string_view("ruins"), absl::string_view("keep")}) {
    for (const char* outline : {"round", "ring", "cross", R"("...\n.##\n...")"}) {
      for (const Overrides& size :
           {Overrides{}, {"map.width=170", "map.height=150"}, {"map.height=130"}}) {
        Overrides overrides = size;
        overrides.push_back(Set("map.outline", outline));
        const Recipe recipe = TestRecipe(base, overrides);
        for (const Dungeon& dungeon : DungeonsOf(base, overrides, 2)) {
          const TileReader tiles(dungeon);
          const auto strays = [&](Point at) {
            return tiles.OwnerAt(at) != 0 &&
                   !recipe.map.outlines[0].Holds(Brush(at, 1), {dungeon.width, dungeon.height});
          };
          EXPECT_EQ(Count(tiles.Where(strays)), 0) << testing::PrintToString(overrides);
        }
      }
    }
  }
}

TEST(ClusterOutlines, OneThatWindsIsSharedOutAlongItsLength) {
  const Recipe recipe = TestRecipe("ruins", {R"(map.outline=".....\n####.\n.....\n.####\n.....")"});
  int attempts = 0;
  for (int seed = 1; seed <= kSeeds; ++seed) {
    Effort effort;
    EXPECT_EQ(Generate(recipe, std::to_string(seed), {.effort = &effort}).status(),
              absl::OkStatus());
    attempts += effort.attempts;
  }
  EXPECT_LE(attempts, 2 * kSeeds);
}

TEST(ClusterWaters, SitesKeepTheirPromisesAndStayOffLakesAndRivers) {
  const Overrides wet = {"map.chain=[winding, ring, spiral, star, gallery]",
                         "features={mere: {form: lake}, brook: {form: river}}",
                         "clusters.ward.street=lane"};
  const Recipe recipe = TestRecipe(kTown, wet);
  for (int seed = 0; seed < 30; ++seed) {
    RoomCounts counts = CountsOf(19, 25);
    counts.landscape = RollLandscape(recipe, Seed(std::to_string(seed)));
    WorkMeter meter;
    const Sites sites = OrFail(MakeClusterSites(recipe, counts, Random(seed), meter, nullptr));
    EXPECT_EQ(SiteFault(recipe, counts, sites), "") << seed;
    ASSERT_EQ(Count(sites.beds), 2);
    for (const Bed& bed : sites.beds) {
      EXPECT_EQ(std::ranges::count_if(
                    sites.sites, [&](const Site& site) { return bed.Touches(site.box.Grown(1)); }),
                0);
    }
  }
}

TEST(ClusterWaters, MostBuiltInSeedsHaveOneThatFourRoomsBorder) {
  constexpr int kDungeons = 60;
  for (const char* name : {"ruins", "keep"}) {
    int places = 0;
    for (const Dungeon& dungeon : DungeonsOf(name, {}, kDungeons)) {
      const auto is_place = [](const Body& body) {
        return Count(body.tiles) >= 150 && Count(body.rooms) >= 4;
      };
      places += std::ranges::any_of(TileReader(dungeon).BodiesOf(tile::kChasm), is_place) ? 1 : 0;
    }
    EXPECT_GE(100 * places, 75 * kDungeons) << name;
  }
}

TEST(ClusterWalls, RingEveryRoomButTheEntry) {
  const Overrides castle = {"features.curtain={form: wall, terrain: masonry, width: 2}",
                            "features.ditch={form: moat, terrain: deep, width: 4}",
                            "map.chain=[ring, spiral, star, gallery]"};
  for (const Dungeon& dungeon : DungeonsOf(kTown, castle, kSeeds)) {
    const TileReader tiles(dungeon);
    for (const Room& room : dungeon.rooms) {
      // Looks out of the room each way, past any corridor's gap in the wall.
      int walled = 0;
      for (const Side side : kSides) {
        bool found = false;
        for (const Point corner : {Point{room.bounds.x, room.bounds.y}, room.center,
                                   Point{room.bounds.right() - 1, room.bounds.bottom() - 1}}) {
          for (Point at = corner; tiles.map().Contains(at); at = at + Outward(side)) {
            found = found || tiles.TerrainAt(at) == "masonry";
          }
        }
        walled += found ? 1 : 0;
      }
      EXPECT_EQ(walled == 4, room.role != "entry") << dungeon.seed << ", room " << room.id;
    }
    EXPECT_EQ(LinksAt(dungeon, dungeon.critical_path[0]), 1);
  }
}

TEST(ClusterWalls, FollowTheOutline) {
  const Overrides castle = {"features.curtain={form: wall, terrain: masonry, width: 2}",
                            "map.outline=cross"};
  const Outline cross = {Outline::Form::kCross};
  for (const Dungeon& dungeon : DungeonsOf(kTown, castle, 4)) {
    const std::vector<Point> wall = TileReader(dungeon).TilesOf("masonry");
    EXPECT_GE(Count(wall), 2 * (dungeon.width + dungeon.height));
    const auto strays = [&](Point at) {
      const auto inside = [&](Point off) {
        return cross.Holds(Brush(at + off * 8, 1), {dungeon.width, dungeon.height});
      };
      return std::ranges::none_of(std::vector<Point>{{0, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}},
                                  inside);
    };
    EXPECT_EQ(std::ranges::count_if(wall, strays), 0) << dungeon.seed;
  }
}

TEST(ClusterWalls, StayWhereARuleWantsTheEntryInside) {
  const Overrides busy = {"features.curtain={form: wall, terrain: masonry, chance: 99}",
                          "rules.busy={rooms: {is: entry}, exits: {min: 2}}"};
  int walled = 0;
  for (const Dungeon& dungeon : DungeonsOf(kTown, busy, kSeeds)) {
    walled += TileReader(dungeon).TilesOf("masonry").empty() ? 0 : 1;
  }
  EXPECT_GE(walled, kSeeds - 1);
}

// The rooms of the role `lane` for which `counts(dungeon, room)`, over all seeds.
template <typename Counts>
int Lanes(const Overrides& overrides, Counts counts) {
  int lanes = 0;
  for (const Dungeon& dungeon : DungeonsOf(kTown, overrides, kSeeds)) {
    for (const Room& room : dungeon.rooms)
      lanes += room.role == "lane" && counts(dungeon, room) ? 1 : 0;
  }
  return lanes;
}

TEST(ClusterPlans, AStreetIsLongAndRoomsOpenOnIt) {
  const auto is_street = [](const Dungeon& dungeon, const Room& room) {
    const auto [x, y, width, height] = room.bounds;
    return std::max(width, height) >= 4 * std::min(width, height) && LinksAt(dungeon, room.id) >= 3;
  };
  EXPECT_EQ(Lanes({}, is_street), 0);
  EXPECT_GE(Lanes({Set("clusters.*.street", "lane", "ward")}, is_street), 4 * kSeeds);
}

TEST(ClusterPlans, OtherPlotsAreNotStreets) {
  const auto is_squat = [](const Dungeon& /*dungeon*/, const Room& room) {
    return std::min(room.bounds.width, room.bounds.height) > 5;
  };
  const Overrides often = {"clusters.ward.street=lane", "productions.onward.open.weight=20"};
  EXPECT_EQ(Lanes(often, is_squat), 0);
}

TEST(ClusterPlans, LeaveTheOtherClustersTheirBranches) {
  std::map<std::string, int> branches;  // By kind.
  for (const Dungeon& dungeon : DungeonsOf("ruins", {"branches.rooms=100"}, 4)) {
    for (const Room& room : dungeon.rooms) {
      if (std::ranges::count(dungeon.critical_path, room.id) > 0) continue;
      ++branches[dungeon.clusters[room.cluster - 1].kind];
    }
  }
  for (const char* kind : {"outskirts", "forum", "floodland", "necropolis"}) {
    EXPECT_GE(branches[kind], 4 * 8) << kind;
  }
}

TEST(ClusterPlans, AYardIsLargeAndInTheMiddle) {
  const auto is_yard = [](const Dungeon& dungeon, const Room& room) {
    const Point middle = dungeon.clusters[room.cluster - 1].bounds.center();
    return std::min(room.bounds.width, room.bounds.height) >= 12 && room.bounds.Contains(middle);
  };
  EXPECT_EQ(Lanes({}, is_yard), 0);
  EXPECT_GE(Lanes({Set("clusters.*.yard", "lane", "ward")}, is_yard), 4 * kSeeds);
}

TEST(ClusterPlans, CornerRoomsStandOnTheCornersOfTheirClusters) {
  const auto on_corner = [](const Dungeon& dungeon, const Room& room) {
    const Rect& all = dungeon.clusters[room.cluster - 1].bounds;
    const Rect& own = room.bounds;
    return (own.x == all.x || own.right() == all.right()) &&
           (own.y == all.y || own.bottom() == all.bottom());
  };
  EXPECT_LT(Lanes({}, on_corner), kSeeds);
  EXPECT_GE(Lanes({Set("clusters.*.corners", "lane", "ward")}, on_corner), 4 * kSeeds);
}

TEST(ClusterPlans, NeedARoleThatIsProposedUnlessTheyAreBuiltIn) {
  const RecipeSource source = {.text = std::string(kTown),
                               .overrides = {"clusters.ward.yard=exit"}};
  EXPECT_THAT(MessageOf(LoadRecipe(source).status()),
              testing::HasSubstr("no production of this kind proposes the role exit"));
  const Overrides lanes = {"clusters.forum={path_production: homes, branch_production: homes}"};
  for (const Dungeon& dungeon : DungeonsOf("ruins", lanes, 3)) {
    for (const Room& room : dungeon.rooms) {
      EXPECT_FALSE(room.role == "street" && dungeon.clusters[room.cluster - 1].kind == "forum");
    }
  }
}

}  // namespace
}  // namespace undercroft
