// A rule's minimum places its role. Generate has verified each rule by the time that it returns.
#include <gmock/gmock.h>

#include <algorithm>
#include <set>
#include <string>

#include "tests/core/keys/settings.h"

namespace undercroft {
namespace {

TEST(RequiredRoles, ARoleThatNoProductionProposesIsPlacedAsOftenAsTheRuleAsks) {
  for (const auto base : kBases) {
    for (const absl::string_view rooms :
         {"{is: library}", "{is: quiet}", "{is: library, place: path}",
          "{is: library, place: branch, progress: {max: 60}}"}) {
      for (const Dungeon& dungeon :
           DungeonsOf(base,
                      {"tags.quiet={}", "roles.library={tags: quiet}",
                       absl::StrCat("rules.x={count: {min: 3}, rooms: ", rooms, "}")},
                      3)) {
        EXPECT_EQ(CountRole(dungeon, "library"), 3) << base << rooms;
      }
    }
  }
}

TEST(RequiredRoles, OtherMinimumsPlaceTheRolesThatTheyNeed) {
  for (const auto base : kBases) {
    for (const absl::string_view rule :
         {"{rooms: {is: entry}, distance: {to: {is: library}, max: 2}}",
          "{rooms: {is: library}, content: {is: tome, per: dungeon, min: 1}}",
          "{rooms: {near: {is: library, steps: 1}}, count: {min: 1}}"}) {
      for (const Dungeon& dungeon : DungeonsOf(
               base, {"roles.library={}", "loot.tome={}", absl::StrCat("rules.x=", rule)}, 3)) {
        EXPECT_EQ(CountRole(dungeon, "library"), 1) << base << rule;
      }
    }
  }
}

TEST(RequiredRoles, NothingPlacesARoleThatNoMinimumAsksFor) {
  for (const Dungeon& dungeon :
       DungeonsOf("crypt",
                  {"roles.library={}", "rules.x={rooms: {is: library}, exits: {min: 2}}",
                   "rules.y={rooms: {is: shrine}, distance: {to: {is: miniboss}, max: 3}}"},
                  10)) {
    EXPECT_EQ(CountRole(dungeon, "library"), 0);
    EXPECT_EQ(CountRole(dungeon, "miniboss"), 1);
  }
}

TEST(RequiredRoles, ARoleThatMustBeLockedIsLeftOutWhereThereAreNoKeys) {
  for (const Dungeon& dungeon : DungeonsOf(
           "ruins", {"locks.count=0", "rules.x={rooms: {is: vault}, exits: {is: locked, min: 1}}"},
           20)) {
    EXPECT_EQ(CountRole(dungeon, "vault"), 0);
  }
}

TEST(RequiredRoles, AQuestWithNoChanceIsNotUsedForAMinimumThatOthersMeet) {
  for (const Dungeon& dungeon : DungeonsOf(kPlainRooms,
                                           {"quests.never={chance: 0, steps: [{thing: bell}]}",
                                            "quests.always={steps: [{thing: book}]}",
                                            "rules.x={content: {is: quest, per: dungeon, min: 1}}"},
                                           5)) {
    EXPECT_EQ(std::ranges::count(dungeon.entities, "bell", &Entity::name), 0);
  }
}

TEST(RequiredRoles, AProductionThatCanPayIsPreferred) {
  for (const Dungeon& dungeon :
       DungeonsOf("crypt",
                  {"roles={library: {dead_end: true}, porch: {}}", "branches.loops=0",
                   "productions.side_trip.study={rooms: [porch, library]}",
                   "rules.x={rooms: {is: library}, count: {min: 2}}"},
                  15)) {
    EXPECT_EQ(CountRole(dungeon, "porch"), CountRole(dungeon, "library"));
  }
}

TEST(RequiredRoles, RulesHoldOnEverySeedWhereLocalProductionsFallShort) {
  const auto dungeons = [](absl::string_view base, const Overrides& overrides) {
    return Count(DungeonsOf(base, overrides, 6));
  };
  EXPECT_EQ(dungeons("ruins", {"rules.x={rooms: {is: shrine}, count: {per: cluster, min: 1}}"}), 6);
  EXPECT_EQ(
      dungeons("crypt", {"rules.x={rooms: {is: boss}, distance: {to: {is: shrine}, max: 2}}"}), 6);
  EXPECT_EQ(dungeons("ruins", {"rules.x={rooms: {is: boss}, distance: {to: {is: shrine}, max: 4}}",
                               "rules.y={rooms: {is: shrine}, count: {min: 2, max: 2}}"}),
            6);
  EXPECT_EQ(dungeons("ruins", {"rules.x={rooms: {is: entry}, exits: {min: 3}}"}), 6);
}

}  // namespace
}  // namespace undercroft
