#include <gmock/gmock.h>

#include <array>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/diagnose/diagnose.h"
#include "core/formats/recipe/check/options.h"
#include "core/formats/recipe/check/parts.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

constexpr int kSeeds = 50;
constexpr const char* kDrawing = R"("##+##\n#...#\n+...+\n#...#\n##+##")";

std::vector<std::string> WarningsOf(const std::string& text, int seeds = 0) {
  const LoadedRecipe loaded = OrFail(LoadRecipe({.text = text}));
  const auto is_own = [&](int /*floor*/, const KeyParts& key) { return IsUsersOwn(loaded, key); };
  std::vector<std::string> lines;
  for (const auto& warnings : {OrFail(Diagnose(loaded.recipe, seeds, nullptr, is_own)).warnings,
                               FindUnusedOptions(loaded)}) {
    for (const Warning& warning : warnings) {
      lines.push_back(absl::StrCat(absl::StrJoin(warning.key, "."), ": ", warning.message));
    }
  }
  return lines;
}

TEST(Warnings, WhatIsInheritedFromABuiltInRecipeHasNone) {
  for (const std::string& name : Catalogue::BuiltIn().Names()) {
    EXPECT_THAT(
        WarningsOf("extends: " + name + "\nrules: {no: {rooms: {is: trial}, count: {max: 0}}}"),
        IsEmpty());
  }
}

TEST(Warnings, NameWhatCanNeverBeUsedAndWhy) {
  const std::string prefab = absl::StrCat("prefabs: {nook: {map: ", kDrawing, "}}");
  for (const auto& [added, key, why] : std::vector<std::array<std::string, 3>>{
           {"roles: {study: {}}", "roles.study", "no production in use proposes it"},
           {"roles: {lair: {tension: 1}}\nrules: {no: {rooms: {is: lair}, count: {max: 0}}}",
            "roles.lair", "the rule no allows none"},
           {"clusters: {ward: {}}", "clusters.ward", "map.layout"},
           {"shapes: {odd: {}}", "shapes.odd", "no role lists it"},
           {prefab, "prefabs.nook", "no role lists it"},
           {"loot: {gem: {habitat: {depth: {min: 3}}}}", "loot.gem", "content.depth, which is 1"},
           {"props: {rug: {habitat: {is: boss, not: dense}}}", "props.rug", "selects no room"},
           {"bestiary: {king: {boss: true, habitat: {is: hall}}}", "bestiary.king", "tactic boss"},
           {"productions: {spare: {a: {rooms: hall}}}", "productions.spare.a", "no phase"},
           {"productions: {buildup: {a: {rooms: hall, link: secret}}}", "productions.buildup.a",
            "no secret"},
           {"productions: {buildup: {a: {rooms: hall, when: {place: branch}}}}",
            "productions.buildup.a", "a branch room"},
           {"productions: {passage: {a: {rooms: lair}}}\n"
            "rules: {no: {rooms: {is: lair}, count: {max: 0}}}",
            "productions.passage.a", "the rule no allows none"},
       }) {
    EXPECT_THAT(WarningsOf("extends: crypt\n" + added),
                ElementsAre(AllOf(StartsWith(key + ": never used: "), HasSubstr(why))));
  }
}

TEST(Warnings, NameAUsersSettingsThatScreensSetAside) {
  const std::string screens = "extends: crypt\nmap: {layout: screens}\n";
  EXPECT_THAT(WarningsOf(screens + "shapes: {room: {outline: rectangle}}"), IsEmpty());
  for (const auto& [added, key] : std::vector<std::array<std::string, 2>>{
           {"corridors: {width: 2}", "corridors"},
           {"super_rooms: {share: 50}", "super_rooms"},
           {"roles: {hall: {size: 9}}", "roles.hall.size"},
           {"shapes: {room: {size: {max: 9}}}", "shapes.room.size"},
           {"shapes: {room: {outline: cave}}", "shapes.room.outline"}}) {
    EXPECT_THAT(WarningsOf(screens + added),
                ElementsAre(StartsWith(key + ": never used: on screens")));
    EXPECT_THAT(WarningsOf("extends: crypt\n" + added), IsEmpty());
  }
}

TEST(Warnings, WhatOnlyARuleOrALeaderBringsInIsUsed) {
  const std::string text = R"(extends: crypt
roles: {study: {}}
loot: {relic: {weight: 0}}
bestiary:
  queen: {weight: 500, followers: {drone: 1}}
  drone: {weight: 0, habitat: {depth: {min: 9}}}
productions: {passage: {hidden: {rooms: cell, link: secret}}}
rules:
  a_study: {rooms: {is: study}, count: {min: 1}}
  a_relic: {content: {is: relic, per: dungeon, min: 1}})";
  EXPECT_THAT(WarningsOf(text), IsEmpty());
  EXPECT_THAT(WarningsOf(text, kSeeds), IsEmpty());
}

TEST(Warnings, WhatNoDungeonHadIsOnlySaidToBeUnseen) {
  const std::string text = "extends: crypt\nbestiary: {titan: {cost: 1000}}";
  EXPECT_THAT(WarningsOf(text, 3), IsEmpty());
  EXPECT_THAT(WarningsOf(text, kSeeds),
              ElementsAre("bestiary.titan: in none of the 50 dungeons tried"));
}

TEST(Warnings, ADeadEndOrANestChanceThatGivesWayIsNamed) {
  const std::string dead_end = "extends: crypt\nroles: {shrine: {dead_end: true}}";
  EXPECT_THAT(WarningsOf(dead_end, 12), IsEmpty());
  EXPECT_THAT(WarningsOf(dead_end + R"(
rules:
  aside: {rooms: {is: shrine, place: branch}, count: {min: 1}}
  onward: {rooms: {is: shrine}, exits: {min: 2}})",
                         2),
              ElementsAre(StartsWith("roles.shrine.dead_end: 2 of 2 dungeons")));
  for (const char* chance : {"0", "100"}) {
    EXPECT_THAT(
        WarningsOf(absl::StrCat("extends: crypt\nlocks: {count: 4, nest_chance: ", chance, "}"),
                   12),
        IsEmpty());
  }
  // With no side room there is nothing to nest in, and the doors are too few for the keys.
  EXPECT_THAT(WarningsOf(R"(extends: crypt
branches: {rooms: 0}
path: {steps: 6}
locks: {count: 7, nest_chance: 100})",
                         2),
              ElementsAre(StartsWith("locks.nest_chance: 2 of 2 dungeons")));
}

TEST(Warnings, NameTheRuleThatOverrulesAChance) {
  for (const auto& [setting, rule, key] : std::vector<std::array<std::string, 3>>{
           {"branches: {drop_chance: 0}", "{rooms: {is: shrine}, exits: {is: drop, min: 1}}",
            "branches.drop_chance"},
           {"branches: {drop_chance: 100, loops: 2}", "{exits: {is: drop, max: 0}}",
            "branches.drop_chance"},
           {"branches: {secret_chance: 100, loops: 2}", "{exits: {is: secret, max: 0}}",
            "branches.secret_chance"},
           {"locks: {path_share: 0}", "{rooms: {is: boss}, exits: {is: locked, min: 1}}",
            "locks.path_share"},
           {"roles: {exit: {hazards: {chance: 0}}}",
            "{rooms: {is: exit}, content: {is: hazard, min: 1}}", "roles.exit.hazards.chance"},
           {"roles: {boss: {enemies: {chance: 100}}}", "{content: {is: enemy, max: 0}}",
            "roles.boss.enemies.chance"},
       }) {
    const std::string text = "extends: crypt\n" + setting;
    EXPECT_THAT(WarningsOf(text, 12), IsEmpty()) << text;
    EXPECT_THAT(WarningsOf(absl::StrCat(text, "\nrules: {mine: ", rule, "}"), 12),
                ElementsAre(AllOf(StartsWith(key + ": "), EndsWith("to meet the rule mine"))));
  }
}

}  // namespace
}  // namespace undercroft
