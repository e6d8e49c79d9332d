// The figures of the grid and of screens, the grid's regularity and the unity of wings.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>
#include <string>
#include <vector>

#include "core/base/walk.h"
#include "core/model/room_graph.h"
#include "tests/core/keys/settings.h"
#include "tests/core/layout/dungeons.h"
#include "tests/support/waters.h"

namespace undercroft {
namespace {

constexpr int kSeeds = 10;
constexpr double kTurn = 2 * std::numbers::pi;

Rect HullOfRooms(const Dungeon& dungeon) {
  Rect hull = dungeon.rooms[0].bounds;
  for (const Room& room : dungeon.rooms) hull = Hull(hull, room.bounds);
  return hull;
}

// A place as seen from the middle of the rooms, whose hull reaches 1 each way.
struct Bearing {
  Bearing(Point at, const Rect& hull) {
    const double x = 2.0 * (at.x - hull.x) / hull.width - 1;
    const double y = 2.0 * (at.y - hull.y) / hull.height - 1;
    distance = std::hypot(x, y);
    angle = std::atan2(y, x);
  }
  double distance = 0;
  double angle = 0;
};

Bearing BearingOf(OwnerId room, const Dungeon& dungeon) {
  return {dungeon.rooms[room - 1].center, HullOfRooms(dungeon)};
}

// How many times a way goes round the middle of `round`, before its last step.
double TurnsOf(const std::vector<OwnerId>& way, const Dungeon& dungeon, const Rect& round) {
  const auto angle = [&](size_t step) {
    return Bearing(dungeon.rooms[way[step] - 1].center, round).angle;
  };
  double turned = 0;
  for (size_t step = 1; step + 1 < way.size(); ++step) {
    turned += std::remainder(angle(step) - angle(step - 1), kTurn);
  }
  return std::abs(turned) / kTurn;
}

bool IsRing(const Dungeon& dungeon) {
  const auto central = [&](const Room& room) { return BearingOf(room.id, dungeon).distance < 0.2; };
  return TurnsOf(dungeon.critical_path, dungeon, HullOfRooms(dungeon)) > 0.65 &&
         std::ranges::none_of(dungeon.rooms, central) &&
         BearingOf(dungeon.critical_path.back(), dungeon).distance > 0.45;
}

// The way from the farthest room circles the exit, which lies inside the rest. The path is only a
// part of that way, since the outer turn may be a branch.
bool IsSpiral(const Dungeon& dungeon) {
  const OwnerId exit = dungeon.critical_path.back();
  const RoomGraph graph(dungeon);
  std::vector<OwnerId> nearer(dungeon.rooms.size() + 1);
  Walk<int> walk(nearer.size());
  walk.Reach(exit);
  walk.Run([&](int room) {
    for (const ExitId way_out : graph.ExitsOf(room)) {
      if (walk.Reach(RoomBeyond(dungeon, way_out))) nearer[RoomBeyond(dungeon, way_out)] = room;
    }
  });
  std::vector<OwnerId> way = {walk.reached().back()};
  while (way.back() != exit) way.push_back(nearer[way.back()]);
  return TurnsOf(way, dungeon, Brush(dungeon.rooms[exit - 1].center, 1)) > 0.6 &&
         BearingOf(exit, dungeon).distance < 0.7;
}

// The rooms that are far from the mean of all lie in three or more separate directions.
bool IsStar(const Dungeon& dungeon) {
  Point sum;
  for (const Room& room : dungeon.rooms) sum = sum + room.center;
  const Rect hull = HullOfRooms(dungeon);
  const Rect round_hub = {sum.x / Count(dungeon.rooms) - hull.width / 2,
                          sum.y / Count(dungeon.rooms) - hull.height / 2, hull.width, hull.height};
  std::vector<double> angles;
  for (const Room& room : dungeon.rooms) {
    const Bearing bearing(room.center, round_hub);
    if (bearing.distance > 0.6) angles.push_back(bearing.angle);
  }
  std::ranges::sort(angles);
  angles.push_back(angles.at(0) + kTurn);
  int gaps = 0;
  for (size_t i = 1; i < angles.size(); ++i) gaps += angles[i] - angles[i - 1] > kTurn / 11 ? 1 : 0;
  return gaps >= 3;
}

bool IsGallery(const Dungeon& dungeon) {
  const Rect hull = HullOfRooms(dungeon);
  return 4 * hull.width >= 7 * hull.height;
}

// The parameter is the overrides that choose a layout and its style.
class Chains : public testing::TestWithParam<Overrides> {
 protected:
  static std::vector<Dungeon> With(const std::string& chain, Overrides more, int seeds = kSeeds) {
    more.insert(more.end(), GetParam().begin(), GetParam().end());
    more.push_back(Set("map.chain", chain));
    return DungeonsOf(kPlainRooms, more, seeds);
  }
  // Most dungeons of the chain pass the measure, which is rough, and few that wind do.
  static void ExpectFigure(const std::string& chain, bool (*has_figure)(const Dungeon&)) {
    for (const Overrides& size : {Overrides{"path.steps=26", "branches.rooms=26"},
                                  Overrides{"path.steps=70", "branches.rooms=70"}}) {
      // A path that wanders may circle its exit too, so the measure of a spiral is the roughest.
      const int seeds = chain == "spiral" ? 40 : kSeeds;
      const int misses = chain == "spiral" ? 12 : 2;
      const auto count = [&](const std::string& name) {
        return std::ranges::count_if(With(name, size, seeds), has_figure);
      };
      EXPECT_GE(count(chain), seeds - misses) << size[0];
      EXPECT_LE(count("winding"), misses) << size[0];
    }
  }
};

INSTANTIATE_TEST_SUITE_P(GridAndScreens, Chains,
                         testing::Values(Overrides{"map.regularity=0"},
                                         Overrides{"map.regularity=100"},
                                         Overrides{"map.layout=screens", "map.screen.width=9"}));

TEST_P(Chains, ARingGoesRoundAnEmptyMiddle) { ExpectFigure("ring", IsRing); }
TEST_P(Chains, ASpiralWindsInward) { ExpectFigure("spiral", IsSpiral); }
TEST_P(Chains, AStarHasArms) { ExpectFigure("star", IsStar); }
TEST_P(Chains, AGalleryIsLong) { ExpectFigure("gallery", IsGallery); }

TEST_P(Chains, AListGivesEachOfItsFigures) {
  const std::vector<Dungeon> dungeons =
      With("[ring, gallery]", {"path.steps=26", "branches.rooms=26"});
  EXPECT_TRUE(std::ranges::any_of(dungeons, IsRing));
  EXPECT_TRUE(std::ranges::any_of(dungeons, IsGallery));
}

TEST_P(Chains, EachHoldsFewRoomsAndFitsASetMapOrAnOutline) {
  for (const char* chain : {"ring", "spiral", "star", "gallery"}) {
    for (const Overrides& more : {Overrides{"path.steps=2", "branches.rooms=0"},
                                  {"path.steps=3", "branches.rooms=40"},
                                  {"map.width=55", "map.height=55"},
                                  {"map.width=35"},
                                  {"map.outline=cross"},
                                  {"map.outline=round", "map.width=301", "map.height=201"}}) {
      EXPECT_EQ(Count(With(chain, more, 3)), 3);
    }
  }
}

TEST(GridChains, ALakeLiesAmongTheRoomsOfALargeFigure) {
  for (const char* chain : {"ring", "spiral", "star", "gallery"}) {
    const Overrides large = {Set("map.chain", chain), "path.steps=100", "branches.rooms=150",
                             "features.mere={form: lake, size: 24}"};
    for (const Dungeon& dungeon : DungeonsOf(kPlainRooms, large, 4)) {
      const auto bordered = [](const Body& body) { return body.rooms.size() >= 2; };
      EXPECT_TRUE(std::ranges::any_of(TileReader(dungeon).BodiesOf(tile::kChasm), bordered))
          << chain << " seed " << dungeon.seed;
    }
  }
}

TEST(GridChains, ThePathOfAGalleryRunsAlongIt) {
  for (const Dungeon& dungeon : DungeonsOf("crypt", {"map.chain=gallery"}, 3 * kSeeds)) {
    const auto x = [&](OwnerId room) { return dungeon.rooms[room - 1].center.x; };
    const int run = std::abs(x(dungeon.critical_path.front()) - x(dungeon.critical_path.back()));
    EXPECT_GT(3 * run, HullOfRooms(dungeon).width) << dungeon.seed;
  }
}

TEST(GridChains, OnlyOneThatIsLeftToChanceGivesWayToARuleOnQuadrants) {
  const auto stars = [](const char* chain) {
    const Overrides spread = {Set("map.chain", chain), "path.steps=26", "branches.rooms=26",
                              "rules.spread={count: {per: quadrant, min: 1}}"};
    return std::ranges::count_if(DungeonsOf(kPlainRooms, spread, kSeeds), IsStar);
  };
  EXPECT_GE(stars("star"), 8);
  EXPECT_LE(stars("[star, star, star, winding]"), 2);
}

TEST(MapKeys, RegularityPutsRoomsInLine) {
  // The rows and the columns that the rooms' centres stand in.
  const auto lines = [](int regularity) {
    int count = 0;
    for (const Dungeon& dungeon : DungeonsOf(
             kPlainRooms, {Set("map.regularity", regularity), "branches.rooms=50"}, kSeeds)) {
      std::set<int> columns;
      std::set<int> rows;
      for (const Room& room : dungeon.rooms) {
        columns.insert(room.center.x);
        rows.insert(room.center.y);
      }
      count += Count(columns) + Count(rows);
    }
    return count;
  };
  EXPECT_LT(lines(50), lines(0));
  EXPECT_LT(lines(100), lines(50));
  EXPECT_LT(3 * lines(100), 2 * lines(0));
}

TEST(MapKeys, RegularityStraightensRivers) {
  const auto breadth = [](int regularity) {
    int tiles = 0;
    const Overrides river = {Set("map.regularity", regularity), "branches.rooms=50",
                             "features.it={form: river, terrain: deep, width: 3}"};
    for (const Dungeon& dungeon : DungeonsOf(kDryPlace, river, kSeeds)) {
      const Rect hull = HullOf(TileReader(dungeon).TilesOf("deep"));
      tiles += std::min(hull.width, hull.height);
    }
    return tiles;
  };
  EXPECT_LT(3 * breadth(100), 2 * breadth(0));
}

TEST(RoomsKeys, UnityGivesLinkedRoomsOneStyle) {
  for (const char* layout : {"map.layout=grid", "map.layout=clusters"}) {
    const auto percent_alike = [layout](int unity) {
      const Overrides styles = {
          layout,
          Set("rooms.unity", unity),
          "branches.rooms=50",
          "map.cell=10",
          "shapes={wet: {water: center}, round: {outline: round}, posts: {pillars: corners}}",
          "roles.room={size: {min: 7, max: 12}, shapes: [wet, round, posts]}"};
      int links = 0;
      int alike = 0;
      std::set<std::string> shapes;
      for (const Dungeon& dungeon : DungeonsOf(kPlainRooms, styles, kSeeds)) {
        for (const Link& link : dungeon.links) {
          const Room& from = dungeon.rooms[link.from_room - 1];
          const Room& to = dungeon.rooms[link.to_room - 1];
          if (from.role != "room" || to.role != "room") continue;
          ++links;
          alike += from.shape == to.shape ? 1 : 0;
          if (dungeon.seed == "1") shapes.insert(to.shape);
        }
      }
      EXPECT_GT(Count(shapes), 1) << "wings differ from each other";
      return 100 * alike / std::max(links, 1);
    };
    EXPECT_LT(percent_alike(0), 45) << layout;
    EXPECT_GT(percent_alike(50), percent_alike(0)) << layout;
    EXPECT_GT(percent_alike(100), 75) << layout;
  }
}

TEST(GridCorridors, StraightOnesBendOnlyWhereTheyMust) {
  const auto bent_per_thousand = [](absl::string_view recipe, const Overrides& overrides) {
    int links = 0;
    int bent = 0;
    for (const Dungeon& dungeon : DungeonsOf(recipe, overrides, 2 * kSeeds)) {
      for (const Link& link : dungeon.links) {
        ++links;
        const Point way = link.path.back() - link.path.front();
        bent += way.x != 0 && way.y != 0 ? 1 : 0;
      }
    }
    return 1000 * bent / std::max(links, 1);
  };
  EXPECT_LE(bent_per_thousand(kPlainRooms, {}), 20);
  EXPECT_LE(bent_per_thousand("crypt", {}), 20);
  EXPECT_GE(bent_per_thousand(kPlainRooms, {"rules.bent={turns: {window: 12, min: 1}}"}), 100);
}

}  // namespace
}  // namespace undercroft
