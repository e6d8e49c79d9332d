// A setting beside a whole flow is honoured, or refused for its true reason.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/formats/recipe/load.h"
#include "core/generate/generate.h"
#include "tests/support/recipes.h"
#include "tests/support/seeds.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using Overrides = std::vector<std::string>;

constexpr absl::string_view kBare = R"(
extends: []
roles: {entry: {}, exit: {}, hall: {}, chamber: {}, shrine: {}, well: {}, hoard: {}}
productions: {passage: {plain: {rooms: [chamber]}}}
branches: {production: passage}
locks: {keys: [iron_key, brass_key]}
)";

// No link is the only way to anything.
constexpr absl::string_view kRing = R"(
path: {flow: ring}
flows:
  ring:
    rooms: {porch: entry, east: hall, west: hall, stair: exit}
    links: [[porch, east], [east, stair], [porch, west], [west, stair]]
)";

// The seal's link is drawn from its far end.
constexpr absl::string_view kSealed = R"(
keys: {seal: {}}
path: {flow: sealed}
flows:
  sealed:
    rooms: {porch: entry, hub: hall, chapel: {role: shrine, holds: [seal]}, stair: exit}
    links:
      - [porch, hub]
      - {from: hub, to: chapel, through: {rooms: {min: 0, max: 2}, production: passage}}
      - {from: stair, to: hub, keys: seal}
)";

constexpr absl::string_view kRuins = "extends: ruins\nrules: {tight_second_half: null}";

Recipe Drawn(absl::string_view flow, Overrides overrides) {
  return TestRecipe(absl::StrCat(kBare, flow), std::move(overrides));
}

// Empty if it loads.
std::string Refusal(absl::string_view base, absl::string_view flow, Overrides overrides) {
  const RecipeSource source = {.text = absl::StrCat(base, flow), .overrides = std::move(overrides)};
  return std::string(LoadRecipe(source).status().message());
}

int CountRole(const Dungeon& dungeon, const std::string& role) {
  return static_cast<int>(std::ranges::count(dungeon.rooms, role, &Room::role));
}

TEST(FlowSettings, InheritedFogLiftsByRoom) {
  const std::string text = absl::StrCat(kRuins, kSealed);
  EXPECT_EQ(OrFail(Generate(TestRecipe(text), "1")).gameplay.fog, FogMode::kRoom);
  EXPECT_EQ(TestRecipe(text, {"path.flow=null"}).population.fog, FogMode::kCluster);
}

TEST(FlowSettings, WhatNeedsSeveralClustersIsRefused) {
  EXPECT_THAT(Refusal(kRuins, kSealed, {"play.fog=cluster"}),
              AllOf(HasSubstr("play.fog"), HasSubstr("whole map")));
  EXPECT_THAT(Refusal(kRuins, kSealed, {"clusters.forum.count=2"}),
              HasSubstr("clusters.forum.count: a flow is one cluster"));
}

TEST(FlowSettings, ItsClusterIsOfTheKindThatMustAppear) {
  const Recipe recipe = TestRecipe(absl::StrCat(kRuins, kSealed),
                                   {"clusters.temple.count=null", "clusters.forum.count=1"});
  for (const std::string& seed : SweepSeeds(4)) {
    EXPECT_EQ(OrFail(Generate(recipe, seed)).clusters.at(0).kind, "forum");
  }
}

TEST(FlowSettings, ADrawnKeyAgreesWithItsSelectors) {
  const auto refusal = [](const char* key) {
    return Refusal(kBare, kSealed, {absl::StrCat("keys.seal=", key)});
  };
  EXPECT_EQ(refusal("{found_in: {is: shrine}, locks: {is: exit}}"), "");
  EXPECT_THAT(refusal("{found_in: {is: hall}}"),
              AllOf(HasSubstr("keys.seal.found_in"), HasSubstr("lies in \"chapel\"")));
  EXPECT_THAT(refusal("{locks: {is: hall}}"),
              AllOf(HasSubstr("keys.seal.locks"), HasSubstr("the way to \"stair\"")));
  EXPECT_THAT(refusal("{found_in: {place: path}}"), HasSubstr("nothing is left to place"));
  // A kept key has no other copy, however many doors it has. A spent one does.
  EXPECT_THAT(refusal("{doors: 2, found_in: {is: hall}}"), HasSubstr("keys.seal.found_in"));
  EXPECT_EQ(refusal("{kind: spent, doors: 2, found_in: {is: hall}, locks: {is: well}}"), "");
}

TEST(FlowSettings, AKeyGetsItsRoomsOnScreens) {
  const Recipe recipe = Drawn(
      kSealed, {"map.layout=screens", "keys.hook={found_in: {is: well}, locks: {is: hoard}}"});
  for (const std::string& seed : SweepSeeds(8)) {
    const Dungeon dungeon = OrFail(Generate(recipe, seed));
    EXPECT_EQ(CountRole(dungeon, "well"), 1);
    EXPECT_EQ(CountRole(dungeon, "hoard"), 1);
    EXPECT_EQ(dungeon.solution.size(), 2U);
  }
}

TEST(FlowSettings, LocksGetSideRoomsWhereEveryLinkIsOnALoop) {
  for (const char* layout : {"map.layout=grid", "map.layout=screens"}) {
    const Recipe recipe =
        Drawn(kRing, {layout, "locks={count: 2, keys_per_door: 1}", "keys.hook={doors: 1}"});
    for (const std::string& seed : SweepSeeds(6)) {
      const Dungeon dungeon = OrFail(Generate(recipe, seed));
      EXPECT_EQ(dungeon.solution.size(), 3U) << layout;
      EXPECT_EQ(dungeon.rooms.size(), 7U) << layout;
    }
  }
}

TEST(FlowSettings, LocksThatCanHaveNoPlaceAreRefusedAtOnce) {
  for (const char* no_side_rooms : {"branches.rooms=0", "branches.production=null"}) {
    Effort effort;
    const absl::Status status =
        Generate(Drawn(kRing, {"locks.count=1", no_side_rooms}), "1", {.effort = &effort}).status();
    EXPECT_EQ(status.code(), absl::StatusCode::kInvalidArgument);
    EXPECT_THAT(MessageOf(status), AllOf(HasSubstr("locks.count"), HasSubstr("no way round it")));
    EXPECT_EQ(effort.attempts, 1);
  }
}

TEST(FlowSettings, AStretchAtItsLongestCountsAsPlacesForLocks) {
  const auto generate = [](int doors, const std::string& seed) {
    return Generate(Drawn(kSealed, {"branches.rooms=0", absl::StrCat("keys.hook.doors=", doors)}),
                    seed)
        .status();
  };
  for (const std::string& seed : SweepSeeds(4)) {
    EXPECT_EQ(generate(4, seed), absl::OkStatus());
    EXPECT_THAT(MessageOf(generate(5, seed)), HasSubstr("has at most 4"));
  }
}

// Six spokes of 0 to 8 rooms. Half end in a shrine, and half in a well.
std::string Spokes() {
  std::string rooms = "porch: entry, hub: hall, stair: exit";
  std::string links = "[porch, hub], [hub, stair]";
  for (int spoke = 0; spoke < 6; ++spoke) {
    absl::StrAppend(&rooms, ", end", spoke, spoke % 2 == 0 ? ": shrine" : ": well");
    absl::StrAppend(&links, ", {from: hub, to: end", spoke,
                    ", through: {rooms: {min: 0, max: 8}, production: passage}}");
  }
  return absl::StrCat("path: {flow: star}\nflows: {star: {rooms: {", rooms, "}, links: [", links,
                      "]}}\n");
}

TEST(FlowSettings, TheOneRollInHalfAMillionThatKeepsTheRulesIsFound) {
  const Recipe recipe =
      Drawn(Spokes(), {"branches.rooms=0",
                       "rules.far={rooms: {is: shrine}, distance: {to: {is: hall}, min: 9}}",
                       "rules.near={rooms: {is: well}, distance: {to: {is: hall}, max: 1}}"});
  for (const std::string& seed : SweepSeeds(6)) {
    EXPECT_EQ(CountRole(OrFail(Generate(recipe, seed)), "chamber"), 24);
  }
}

TEST(FlowSettings, RollsThatWereNotAllTriedProveNothing) {
  const Recipe recipe = Drawn(Spokes(), {"rules.direct={branch_ratio: {max: 10}}"});
  const absl::Status status = Generate(recipe, "1", {.max_attempts = 2}).status();
  EXPECT_EQ(status.code(), absl::StatusCode::kAborted);
  EXPECT_THAT(MessageOf(status),
              HasSubstr("with the last lengths and counts tried, flows.star breaks rules.direct"));
}

}  // namespace
}  // namespace undercroft
