// Each setting under `keys`, measured on dungeons. Generate has proved each of them safe to play.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/base/random.h"
#include "core/generate/generate.h"
#include "core/model/digest.h"
#include "core/verify/rules.h"
#include "tests/core/keys/settings.h"
#include "tests/support/recipes.h"
#include "tests/support/seeds.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

using ::testing::HasSubstr;

constexpr char kBare[] = R"(
extends: []
roles: {entry: {}, exit: {}, room: {}, vault: {dead_end: true}, miniboss: {}, boss: {}}
path: {steps: 12, landmarks: {miniboss: {progress: 50}, boss: {before_exit: 1}}}
arc: {main: {production: rooms}}
branches: {rooms: 14, production: sides}
productions:
  rooms: {plain: {rooms: [room]}}
  sides: {plain: {weight: 3, rooms: [room]}, hoard: {rooms: [vault]}}
)";

// From both layouts, and from a recipe that inherits nothing.
std::vector<Dungeon> Sample(const std::vector<std::string>& overrides, int seeds = 4) {
  std::vector<Dungeon> dungeons;
  for (const char* base : {"crypt", "caverns", kBare}) {
    const Recipe recipe = TestRecipe(base, overrides);
    for (const std::string& seed : SweepSeeds(seeds)) {
      dungeons.push_back(OrFail(Generate(recipe, seed)));
    }
  }
  return dungeons;
}

bool Has(const std::vector<std::string>& names, const std::string& name) {
  return std::ranges::count(names, name) > 0;
}

// The rooms behind the key's doors.
std::vector<Room> Locked(const Dungeon& dungeon, const std::string& key = "it") {
  std::vector<Room> rooms;
  for (const Link& link : dungeon.links) {
    if (Has(link.keys, key) || Has(link.shut_by, key)) {
      rooms.push_back(dungeon.rooms[link.to_room - 1]);
    }
  }
  return rooms;
}

std::vector<Room> Homes(const Dungeon& dungeon, const std::string& key = "it") {
  std::vector<Room> rooms;
  for (const Entity& entity : dungeon.entities) {
    if (entity.category == Category::kKey && entity.name == key) {
      rooms.push_back(dungeon.rooms[entity.room - 1]);
    }
  }
  return rooms;
}

TEST(GateKeys, AKeyIsKeptAndHasOneDoorUnlessItSaysOtherwise) {
  for (const Dungeon& dungeon : Sample({Set("keys.*", "{}")})) {
    ASSERT_EQ(dungeon.keys.size(), 1);
    EXPECT_EQ(dungeon.keys[0].kind, KeyKind::kKept);
    EXPECT_EQ(Locked(dungeon).size(), 1);
    EXPECT_EQ(Homes(dungeon).size(), 1);
  }
}

TEST(GateKeys, DoorsTakesEveryValueOfItsRangeAndASpentKeyHasACopyForEach) {
  for (const auto& [kind, word] : kKeyKinds) {
    std::set<int> counts;
    for (const Dungeon& dungeon :
         Sample({Set("keys.*.kind", word), Set("keys.*.doors", "{min: 2, max: 4}")}, 6)) {
      EXPECT_EQ(dungeon.keys.at(0).kind, kind);
      counts.insert(Count(Locked(dungeon)));
      EXPECT_EQ(Homes(dungeon).size(), kind == KeyKind::kSpent ? Locked(dungeon).size() : 1);
    }
    EXPECT_EQ(counts, (std::set{2, 3, 4})) << word;
  }
}

TEST(GateKeys, ASwitchOpensSomeDoorsAndShutsOthers) {
  for (const Dungeon& dungeon : Sample({Set("keys.*.kind", "switch"), Set("keys.*.doors", "4")})) {
    const auto shut = std::ranges::count_if(
        dungeon.links, [](const Link& link) { return Has(link.shut_by, "it"); });
    EXPECT_GE(shut, 1);
    EXPECT_LE(shut, 3);
  }
}

TEST(GateKeys, AKeyLiesWhereFoundInSays) {
  for (const auto& [kind, word] : kKeyKinds) {
    for (const Dungeon& dungeon : Sample({Set("keys.*.kind", word), Set("keys.*.doors", "2"),
                                          Set("keys.*.found_in", "{is: miniboss}")})) {
      ASSERT_FALSE(Homes(dungeon).empty());
      for (const Room& room : Homes(dungeon)) EXPECT_EQ(room.role, "miniboss") << word;
    }
  }
}

TEST(GateKeys, AnItemOpensTheWayOnAndDoorsThatWerePassedEarlier) {
  int earlier = 0;
  const std::vector<Dungeon> dungeons =
      Sample({Set("keys.*.found_in", "{is: miniboss}"), Set("keys.*.doors", "3")});
  for (const Dungeon& dungeon : dungeons) {
    const auto on_path = [&](const Room& room) { return OnPath(dungeon, room.id); };
    EXPECT_TRUE(std::ranges::any_of(Locked(dungeon), on_path));
    const auto passed = [&](const Link& link) {
      return Has(link.keys, "it") &&
             dungeon.rooms[link.from_room - 1].order < Homes(dungeon).at(0).order;
    };
    earlier += std::ranges::any_of(dungeon.links, passed) ? 1 : 0;
  }
  EXPECT_GT(2 * earlier, Count(dungeons));
}

TEST(GateKeys, AKeyLocksWhatLocksSays) {
  for (const auto& [kind, word] : kKeyKinds) {
    for (const Dungeon& dungeon :
         Sample({Set("keys.*.kind", word), Set("keys.*.locks", "{is: boss}"),
                 "keys.other.locks={place: branch}", "keys.other.doors=2", "branches.loops=2"})) {
      ASSERT_EQ(Locked(dungeon).size(), 1);
      EXPECT_EQ(Locked(dungeon)[0].role, "boss") << word;
      ASSERT_EQ(Locked(dungeon, "other").size(), 2);
      for (const Room& room : Locked(dungeon, "other")) EXPECT_FALSE(OnPath(dungeon, room.id));
    }
  }
}

TEST(GateKeys, AKeyBehindASecretOpensOnlyWhatTheExitDoesNotNeed) {
  const Recipe recipe = TestRecipe("crypt", {Set("keys.*.found_in", "{is: cache}"),
                                             "rules.hoard={rooms: {is: cache}, count: {min: 1}}"});
  for (const std::string& seed : SweepSeeds(6)) {
    const Dungeon dungeon = OrFail(Generate(recipe, seed));
    EXPECT_EQ(Homes(dungeon).at(0).role, "cache");
    EXPECT_FALSE(OnPath(dungeon, Locked(dungeon).at(0).id));
  }
}

TEST(GateKeys, PropertiesReachEveryCopy) {
  int copies = 0;
  for (const Dungeon& dungeon :
       Sample({Set("keys.*.kind", "spent"), Set("keys.*.doors", "2"),
               Set("keys.*.description", "Rusty."), Set("keys.*.properties", "{icon: key}")},
              1)) {
    for (const Entity& entity : dungeon.entities) {
      if (entity.name != "it") continue;
      ++copies;
      EXPECT_EQ(entity.properties, (Properties{{"icon", "key"}}));
    }
  }
  EXPECT_GE(copies, 6);
}

TEST(GateKeys, LocksCountIsBesidesThemAndNeverTakesTheirNames) {
  for (const Dungeon& dungeon : Sample(
           {"locks.count=3", "locks.keys=[it, red]", "keys.red_2={}", Set("keys.*.doors", "2")})) {
    std::multiset<std::string> names;
    for (const SolutionStep& step : dungeon.solution) names.insert(step.key);
    EXPECT_EQ(names, (std::multiset<std::string>{"it", "red", "red_2", "red_3", "red_4"}));
  }
}

TEST(GateKeys, RulesSeeThemAsKeysAndTheirDoorsAsLocked) {
  for (const Dungeon& dungeon :
       Sample({"locks.count=0", Set("keys.*.kind", "spent"), Set("keys.*.doors", "2"),
               "rules.prize={rooms: {is: miniboss}, content: {is: it, min: 1}}",
               "rules.lair={rooms: {is: boss}, exits: {is: locked, min: 1}}"})) {
    EXPECT_EQ(std::ranges::count(Homes(dungeon), "miniboss", &Room::role), 1);
    const OwnerId boss = std::ranges::find(dungeon.rooms, "boss", &Room::role)->id;
    EXPECT_TRUE(std::ranges::any_of(dungeon.links, [&](const Link& link) {
      return Has(link.keys, "it") && (link.from_room == boss || link.to_room == boss);
    }));
  }
}

TEST(GateKeys, AnyMixOfThemIsSafeToPlay) {
  Random random(1);
  for (const std::string& seed : SweepSeeds(40)) {
    std::vector<std::string> overrides;
    for (int key = random.Between(2, 4); key > 0; --key) {
      const absl::string_view kind = kKeyKinds[random.Below(3)].name;
      const int doors = random.Between(1, 3);
      const char* const places[] = {"", "", ", found_in: {place: branch}",
                                    ", locks: {place: branch}",
                                    ", locks: {place: path, progress: {min: 40}}"};
      overrides.push_back(absl::StrCat("keys.k", key, "={kind: ", kind, ", doors: ", doors,
                                       places[random.Below(5)], "}"));
    }
    const char* const bases[] = {"crypt", "caverns", "ruins", "keep"};
    const Recipe recipe = TestRecipe(bases[random.Below(4)], overrides);
    const absl::StatusOr<Dungeon> dungeon = Generate(recipe, seed);
    EXPECT_TRUE(dungeon.ok()) << dungeon.status() << testing::PrintToString(overrides);
  }
}

TEST(GateKeys, AWishThatCannotBeMetIsNamed) {
  const Recipe recipe =
      TestRecipe(kBare, {Set("keys.*.found_in", "{is: exit}"), Set("keys.*.locks", "{is: boss}")});
  EXPECT_THAT(std::string(Generate(recipe, "1").status().message()),
              HasSubstr("keys.it: it would lie behind its own door"));
}

TEST(GateKeys, VerifyingAgainstAnotherRecipeNamesEachSetting) {
  const Dungeon dungeon = OrFail(Generate(
      TestRecipe(kBare, {Set("keys.*", "{found_in: {is: miniboss}, locks: {is: boss}}")}), "1"));
  std::vector<Fault> faults;
  CheckRules(TestRecipe(kBare, {Set("keys.*",
                                    "{kind: switch, doors: 2, found_in: {is: vault}, "
                                    "locks: {is: vault}}")}),
             dungeon, faults);
  std::string text;
  for (const Fault& fault : faults) text += fault.message;
  for (const char* setting : {"kind", "doors", "found_in", "locks"}) {
    EXPECT_THAT(text, HasSubstr(absl::StrCat("keys.it.", setting)));
  }
}

TEST(GateKeys, EachFieldOfAGateChangesTheLayoutDigest) {
  std::vector<Dungeon> variants(7, OrFail(Generate(TestRecipe(kBare), "1")));
  variants[1].keys = {{"it", KeyKind::kKept}};
  variants[2].keys = {{"it", KeyKind::kSpent}};
  variants[3].links[0].shut_by = {"it"};
  variants[4].links[0].opens_from = 1;
  variants[5].rooms[0].bars_way = false;
  variants[6].rooms[0].bars_way = true;
  std::set<std::string> digests;
  for (const Dungeon& variant : variants) digests.insert(ComputeDigests(variant).layout_digest);
  EXPECT_EQ(digests.size(), variants.size());
}

}  // namespace
}  // namespace undercroft
