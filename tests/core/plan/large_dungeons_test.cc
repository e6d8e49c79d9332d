// A rule that binds all over a large dungeon costs about as much for each room as in a small one.
#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"
#include "core/generate/generate.h"
#include "tests/support/recipes.h"

namespace undercroft {
namespace {

constexpr int kRooms = 2000;
constexpr int kMostMovesPerRoom = 4;  // The plain recipes take two or three.

Recipe Large(absl::string_view base, absl::string_view rule) {
  return TestRecipe(base,
                    {"path.steps=700", "branches.rooms=1299", absl::StrCat("rules.added=", rule)});
}

void ExpectLittleEffort(absl::string_view base, absl::string_view rule) {
  const Recipe recipe = Large(base, rule);
  for (const absl::string_view seed : {"1", "2"}) {
    SCOPED_TRACE(absl::StrCat(base, " ", rule, ", seed ", seed));
    Effort effort;
    EXPECT_EQ(Generate(recipe, seed, {.effort = &effort}).status(), absl::OkStatus());
    EXPECT_EQ(effort.attempts, 1);
    EXPECT_LE(effort.moves, kMostMovesPerRoom * kRooms);
  }
}

TEST(LargeDungeons, SpaceRoundACommonRoleIsMadeAtOnce) {
  ExpectLittleEffort("crypt", "{rooms: {is: shrine}, crowding: {radius: 60, max: 40}}");
  ExpectLittleEffort("crypt", "{rooms: {is: shrine}, crowding: {radius: 100, max: 100}}");
}

TEST(LargeDungeons, ThatSpaceGivesWayToTheLimitOnTiles) {
  const Recipe recipe = Large("crypt", "{rooms: {is: shrine}, crowding: {radius: 60, max: 10}}");
  EXPECT_EQ(Generate(recipe, "1").status(), absl::OkStatus());
}

TEST(LargeDungeons, ARoleIsPlacedAtOnceWhereNoClusterNearbyProposesIt) {
  for (const absl::string_view rule :
       {"{distance: {to: {is: pool}, max: 25}}",
        "{rooms: {is: boss}, distance: {to: {is: pool}, max: 5}}",
        "{rooms: {is: pool, progress: {max: 20}}, count: {min: 3}}"}) {
    ExpectLittleEffort("ruins", rule);
  }
}

// About one seed in twelve needs a second attempt.
TEST(LargeDungeons, ARoleIsMostlyPlacedInEveryClusterAtOnce) {
  const Recipe recipe = Large("ruins", "{rooms: {is: pool}, count: {per: cluster, min: 1}}");
  int at_once = 0;
  for (const absl::string_view seed : {"1", "2", "3", "4", "5", "6"}) {
    Effort effort;
    EXPECT_EQ(Generate(recipe, seed, {.effort = &effort}).status(), absl::OkStatus()) << seed;
    at_once += effort.attempts == 1 && effort.moves <= kMostMovesPerRoom * kRooms ? 1 : 0;
  }
  EXPECT_GE(at_once, 5);
}

TEST(LargeDungeons, ARoleStaysInItsOwnClustersWhileTheyAreInReach) {
  for (const absl::string_view rule :
       {"{distance: {to: {is: pool}, max: 600}}", "{rooms: {is: pool}, count: {min: 20}}"}) {
    const absl::StatusOr<Dungeon> dungeon = Generate(Large("ruins", rule), "1");
    ASSERT_EQ(dungeon.status(), absl::OkStatus()) << rule;
    int pools = 0;
    for (const Room& room : dungeon->rooms) {
      if (room.role != "pool") continue;
      ++pools;
      EXPECT_EQ(dungeon->clusters[room.cluster - 1].kind, "floodland") << rule;
    }
    EXPECT_GT(pools, 0) << rule;
  }
}

}  // namespace
}  // namespace undercroft
