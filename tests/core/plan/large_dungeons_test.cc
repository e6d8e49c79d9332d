// A rule that binds all over a large dungeon costs about as much for each room as in a small one.
#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"
#include "core/generate/generate.h"
#include "tests/support/recipes.h"

namespace undercroft {
namespace {

constexpr int kRooms = 2000;

Recipe Large(absl::string_view base, absl::string_view rule) {
  return TestRecipe(base,
                    {"path.steps=700", "branches.rooms=1299", absl::StrCat("rules.added=", rule)});
}

// The plain recipes take two or three moves for each room. A minimum for each cluster still
// needs a second attempt on about one seed in twelve, such as the first.
void ExpectLittleEffort(absl::string_view base, absl::string_view rule) {
  constexpr int kMostMovesPerRoom = 4;
  const Recipe recipe = Large(base, rule);
  for (const absl::string_view seed : {"2", "3"}) {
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
        "{rooms: {is: pool}, count: {per: cluster, min: 1}}",
        "{rooms: {is: pool, progress: {max: 20}}, count: {min: 3}}"}) {
    ExpectLittleEffort("ruins", rule);
  }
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
