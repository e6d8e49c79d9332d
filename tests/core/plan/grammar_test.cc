// Productions, the arc, locks and loops do what the recipe says. Generate has verified the rest.
#include <gmock/gmock.h>

#include <set>

#include "absl/strings/str_cat.h"
#include "core/generate/generate.h"
#include "tests/core/keys/settings.h"
#include "tests/support/recipes.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

std::vector<Dungeon> Sample(absl::string_view recipe_text, std::vector<std::string> overrides = {},
                            int seeds = 40) {
  const Recipe recipe = TestRecipe(recipe_text, std::move(overrides));
  std::vector<Dungeon> dungeons;
  for (int seed = 1; seed <= seeds; ++seed)
    dungeons.push_back(OrFail(Generate(recipe, absl::StrCat(seed))));
  return dungeons;
}

const Room& RoomOf(OwnerId id, const Dungeon& dungeon) { return dungeon.rooms[id - 1]; }

TEST(Productions, DecideWhichRoleFollowsWhichAndByWhatLink) {
  int trials = 0;
  for (const Dungeon& dungeon : Sample(R"(
extends: crypt
branches: {production: warren, loops: 0}
productions:
  warren:
    onward: {weight: 3, rooms: [passage]}
    den: {rooms: [trial, hoard], when: {is: chamber}, link: corridor}
  hoard:
    only: {rooms: [cache], link: secret}
)")) {
    for (const Link& link : dungeon.links) {
      if (OnPath(dungeon, link.to_room) || !RoomOf(link.to_room, dungeon).flow.empty()) continue;
      const std::string& from = RoomOf(link.from_room, dungeon).role;
      const std::string& to = RoomOf(link.to_room, dungeon).role;
      EXPECT_THAT(to, testing::AnyOf("chamber", "gallery", "hall", "trial", "cache"));
      EXPECT_EQ(link.secret, to == "cache");
      EXPECT_NE(from, "cache");
      if (to == "cache") {
        EXPECT_EQ(from, "trial");
      }
      if (to != "trial") continue;
      ++trials;
      EXPECT_EQ(from, "chamber");
      EXPECT_EQ(link.kind, LinkKind::kCorridor);
    }
  }
  EXPECT_GT(trials, 20);
}

TEST(Arc, PutsTheLandmarksAtTheirStepsAndRaisesTheTension) {
  for (const Dungeon& dungeon : Sample("crypt", {"path.steps=20"})) {
    const auto at = [&](int step) { return RoomOf(dungeon.critical_path[step], dungeon); };
    EXPECT_EQ(at(10).role, "miniboss");
    EXPECT_EQ(at(19).role, "boss");
    EXPECT_LT(at(1).tension + at(2).tension + at(3).tension,
              at(16).tension + at(17).tension + at(18).tension);
    EXPECT_GT(at(19).tension, 90);
  }
}

TEST(SpawnTiles, FitTheSmallestEntry) {
  for (const char* name : {"crypt", "caverns", "ruins"}) {
    for (const Dungeon& dungeon : Sample(name, {"roles.entry.size=3"}, 5)) {
      EXPECT_EQ(dungeon.spawn_tiles.size(), 4U);
    }
  }
}

TEST(Locks, NestShareDoorsAndSendPlayersOnSideTrips) {
  int nested = 0;
  int double_locks = 0;
  int side_locks = 0;
  int side_trips = 0;
  const std::vector<Dungeon> dungeons = Sample("crypt", {"locks.count=8", "path.steps=30"});
  for (const Dungeon& dungeon : dungeons) {
    ASSERT_EQ(dungeon.solution.size(), 8U);
    const auto open = LinksFrom(1, dungeon, [&](const Link& link) {
      return link.keys.empty() || OnPath(dungeon, link.to_room);
    });
    for (const SolutionStep& step : dungeon.solution) {
      nested += open.contains(step.room) ? 0 : 1;
      side_trips += OnPath(dungeon, step.room) ? 0 : 1;
    }
    for (const Link& link : dungeon.links) {
      double_locks += link.keys.size() == 2 ? 1 : 0;
      side_locks += !link.keys.empty() && RoomOf(link.to_room, dungeon).role == "vault" ? 1 : 0;
      EXPECT_LE(link.keys.size(), 2U);
    }
  }
  EXPECT_GT(nested, 10);
  EXPECT_GT(double_locks, 10);
  EXPECT_GT(side_locks, 10);
  EXPECT_GT(side_trips, 7 * Count(dungeons));
}

TEST(Locks, ShareAKeyWhereRulesLockMoreDoorsThanThereAreKeys) {
  for (const Dungeon& dungeon :
       Sample("crypt", {"locks.count=1", "rules.a={rooms: {is: vault}, count: {min: 3}}",
                        "rules.b={rooms: {is: vault}, exits: {is: locked, min: 1}}"})) {
    ASSERT_EQ(dungeon.solution.size(), 1U);
    EXPECT_GE(dungeon.solution[0].opens.size(), 3U);
  }
}

TEST(Locks, NumberTheKeysPastTheRecipesList) {
  for (const Dungeon& dungeon : Sample("crypt", {"locks.count=5", "locks.keys=[red, red_2]"}, 5)) {
    std::set<std::string> names;
    for (const SolutionStep& step : dungeon.solution) names.insert(step.key);
    EXPECT_THAT(names, testing::AllOf(testing::SizeIs(5), testing::IsSupersetOf({"red", "red_2"})));
  }
}

}  // namespace
}  // namespace undercroft
