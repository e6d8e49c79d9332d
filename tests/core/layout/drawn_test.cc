// The layout of drawn graphs keeps the contract of `Sites`, and does what the recipe asks.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/layout/drawn/drawing.h"
#include "core/layout/drawn/drawn_sites.h"
#include "tests/core/layout/drawn_graphs.h"
#include "tests/support/recipes.h"

namespace undercroft {
namespace {

using testing::HasSubstr;

constexpr char kRecipe[] = R"(
extends: []
roles: {entry: {}, exit: {}, room: {}}
productions: {onward: {only: {rooms: [room]}}}
arc: {whole: {production: onward}}
path: {steps: 9}
branches: {production: onward}
prefabs:
  crossing:
    map: |
      ##+#####
      #......#
      #......+
      +......#
      #......#
      #####+##
)";

Recipe RecipeWith(std::vector<std::string> overrides = {}) {
  return TestRecipe(kRecipe, std::move(overrides));
}

DrawnGraph RoomsOf(const Recipe& recipe, const Edges& edges, DrawnJoin join = DrawnJoin::kAny) {
  const auto room = std::ranges::find(recipe.roles, "room", &Role::name);
  return GraphOf(edges, RoleId(static_cast<int>(room - recipe.roles.begin())), join);
}

absl::StatusOr<Sites> TryToDraw(const Recipe& recipe, const DrawnGraph& graph, int seed = 1) {
  Random random(seed);
  WorkMeter meter;
  return MakeDrawnSites(recipe, graph, random, meter);
}

// Fails the test unless it keeps every promise.
Sites Draw(const Recipe& recipe, const DrawnGraph& graph, int seed = 1) {
  const absl::StatusOr<Sites> sites = TryToDraw(recipe, graph, seed);
  EXPECT_EQ(sites.ok() ? DrawnFault(recipe, graph, *sites) : sites.status().ToString(), "")
      << graph.rooms.size() << " rooms, " << graph.links.size() << " links, seed " << seed;
  return sites.value_or(Sites());
}

TEST(DrawnSites, EveryFamilyOfGraphsIsLaidOutInEveryStyle) {
  Random random(1);
  int seed = 0;
  for (const char* style : {"{width: 1}", "{width: 2}", "{width: 5}", "{mode: flex}",
                            "{width: {min: 1, max: 5}}", "{width: {min: 2, max: 4}, mode: flex}"}) {
    SCOPED_TRACE(style);
    const Recipe recipe = RecipeWith({absl::StrCat("corridors=", style)});
    for (const Edges& edges : {Edges(), Star(1), Tree(14, random), Maze(4, random), Lattice(3, 3),
                               Triangulation(7, random), Star(11), Stretches(4)}) {
      Draw(recipe, RoomsOf(recipe, edges), ++seed);
    }
  }
}

TEST(DrawnSites, MapsAreCompactAndDifferFromSeedToSeed) {
  constexpr int kSeeds = 6;
  const Recipe recipe = RecipeWith();
  Random random(2);
  const DrawnGraph graph = RoomsOf(recipe, Maze(5, random));
  std::set<std::pair<int, int>> sizes;
  std::set<int> parities;
  for (int seed = 1; seed <= kSeeds; ++seed) {
    const Sites sites = Draw(recipe, graph, seed);
    sizes.emplace(sites.width, sites.height);
    int floor = 0;
    for (const Site& site : sites.sites) {
      floor += site.box.area();
      parities.insert(site.box.width % 2);
    }
    int tiles = 0;
    for (const Candidate& candidate : sites.candidates) tiles += TilesAlong(candidate.route);
    EXPECT_GE(4 * floor, sites.width * sites.height);
    EXPECT_LE(tiles, 6 * sites.candidates.count());
  }
  EXPECT_GE(Count(sizes), kSeeds - 1);
  EXPECT_EQ(Count(parities), 2);
}

TEST(DrawnSites, BoxesKeepTheSpacingAndTheirRolesSize) {
  const Recipe recipe = RecipeWith({"map.spacing=9", "roles.room.size={min: 6, max: 8}"});
  const Sites sites = Draw(recipe, RoomsOf(recipe, Lattice(4, 3)));
  for (const Site& site : sites.sites) {
    EXPECT_TRUE((Bounds{6, 8}.Contains(site.box.width) && Bounds{6, 8}.Contains(site.box.height)));
    for (const Site& other : sites.sites) {
      EXPECT_TRUE(&other == &site || Gap(site.box, other.box) >= 9);
    }
  }
}

TEST(DrawnSites, ThereIsSpaceForContentAndForGates) {
  const Recipe recipe = RecipeWith();
  DrawnGraph graph = RoomsOf(recipe, Star(2));
  graph.rooms[1].least_capacity = 300;
  graph.links[1].gates = 3;
  const Sites sites = Draw(recipe, graph);
  EXPECT_GE(FloorCapacity(recipe, graph.rooms[1].role, sites.sites.at(1)), 300);
  EXPECT_GE(TilesAlong(sites.candidates.at(1).route), 5);
}

TEST(DrawnSites, FlexCorridorsSlantAndWidthsVary) {
  const Recipe recipe = RecipeWith({"corridors={mode: flex, width: {min: 1, max: 3}}"});
  std::set<int> widths;
  int slanted = 0;
  const Sites sites = Draw(recipe, RoomsOf(recipe, Lattice(4, 4)));
  for (const Candidate& candidate : sites.candidates) {
    widths.insert(candidate.width);
    const Polyline& route = candidate.route;
    if (route.size() == 4 && route[1].x != route[2].x && route[1].y != route[2].y) ++slanted;
  }
  EXPECT_EQ(Count(widths), 3);
  EXPECT_GE(slanted, 3);
}

TEST(DrawnSites, LinksAreOfTheKindThatWasDrawn) {
  for (const char* setting : {"map.spacing=3", "map.spacing=8", "corridors.width=3"}) {
    const Recipe recipe = RecipeWith({setting});
    for (const DrawnJoin join : {DrawnJoin::kDoor, DrawnJoin::kCorridor}) {
      for (const Edges& edges : {Lattice(3, 2), Star(9), Stretches(3)}) {
        Draw(recipe, RoomsOf(recipe, edges, join));
      }
    }
  }
}

TEST(DrawnSites, RoomsSideBySideAreOfferedADoor) {
  const Recipe recipe = RecipeWith();
  EXPECT_TRUE(Draw(recipe, RoomsOf(recipe, Star(1))).candidates.at(0).door);
  const Recipe roomy = RecipeWith({"map.spacing=8"});
  EXPECT_FALSE(Draw(roomy, RoomsOf(roomy, Star(1))).candidates.at(0).door);
  EXPECT_TRUE(
      Draw(roomy, RoomsOf(roomy, Star(1), DrawnJoin::kDoorIfPossible)).candidates.at(0).door);
}

TEST(DrawnSites, FourRoomsCannotAllHaveDoorsToEachOther) {
  const Recipe recipe = RecipeWith();
  Random random(3);
  const auto sites = TryToDraw(recipe, RoomsOf(recipe, Triangulation(4, random), DrawnJoin::kDoor));
  EXPECT_THAT(sites.status().ToString(), HasSubstr("must be a door"));
}

TEST(DrawnSites, PrefabsAreMetAtTheirSockets) {
  const std::string role = "roles.room={shapes: [], prefabs: [crossing]}";
  const Recipe recipe = RecipeWith({role, "corridors.width={min: 1, max: 3}"});
  const Sites sites = Draw(recipe, RoomsOf(recipe, Lattice(3, 3)));
  for (const Site& site : sites.sites) {
    EXPECT_EQ(site.box.area(), 6 * 4);
  }
  Draw(recipe, RoomsOf(recipe, Star(4), DrawnJoin::kDoor));
  // With more links than sockets, or wider ones, there are passages round the prefab.
  Draw(recipe, RoomsOf(recipe, Star(6)));
  const Recipe wide = RecipeWith({role, "corridors.width=2"});
  Draw(wide, RoomsOf(wide, Lattice(3, 2)));
}

TEST(DrawnSites, TheSmallestRoomTakesALinkOnEachSideAndNoMore) {
  const Recipe recipe = RecipeWith({"roles.room.size=3"});
  Draw(recipe, RoomsOf(recipe, Lattice(4, 4)));
  const absl::Status status = TryToDraw(recipe, RoomsOf(recipe, Star(5))).status();
  EXPECT_TRUE(absl::IsInvalidArgument(status));
  EXPECT_THAT(status.ToString(), HasSubstr("room r0 has 5 links"));
}

TEST(DrawnSites, ASetMapIsFilledOrRefused) {
  Random random(4);
  const Edges edges = Maze(4, random);
  for (const char* map : {"{width: 45, height: 45}", "{width: 120, height: 24}", "{width: 25}",
                          "{width: 300, height: 300}"}) {
    const Recipe recipe = RecipeWith({absl::StrCat("map=", map)});
    Draw(recipe, RoomsOf(recipe, edges));
  }
  const Recipe tiny = RecipeWith({"map={width: 30, height: 30}"});
  EXPECT_TRUE(absl::IsInvalidArgument(TryToDraw(tiny, RoomsOf(tiny, Lattice(6, 6))).status()));
  const absl::Status tangled = TryToDraw(tiny, RoomsOf(tiny, Triangulation(14, random))).status();
  EXPECT_TRUE(absl::IsAborted(tangled));
  EXPECT_THAT(tangled.ToString(), HasSubstr("the map is too small"));
}

TEST(DrawnSites, ALargeGraphStopsWhenItIsCancelled) {
  const Recipe recipe = RecipeWith();
  Random random(5);
  const DrawnGraph graph = RoomsOf(recipe, Maze(20, random));
  for (const int last : {1, 10, 40, 150, 400}) {
    int asked = 0;
    int64_t steps_when_told = 0;
    WorkMeter meter([&] {
      steps_when_told = meter.steps();
      return ++asked == last;
    });
    EXPECT_TRUE(absl::IsCancelled(MakeDrawnSites(recipe, graph, random, meter).status()));
    EXPECT_LT(meter.steps() - steps_when_told, 4096) << "question " << last;
  }
}

}  // namespace
}  // namespace undercroft
