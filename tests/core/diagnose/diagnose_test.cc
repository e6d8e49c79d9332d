#include "core/diagnose/diagnose.h"

#include <gmock/gmock.h>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/base/random.h"
#include "core/diagnose/prove.h"
#include "core/formats/recipe/load.h"
#include "core/verify/rules.h"
#include "tests/support/recipes.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Recipe CryptWith(const std::string& rules) {
  return TestRecipe("crypt", {"rules={" + rules + "}"});
}

std::vector<std::string> NamesOf(const Recipe& recipe, RuleSet rules) {
  std::vector<std::string> names;
  for (int i = 0; i < Count(recipe.rules); ++i) {
    if ((rules & RuleBit(i)) != 0) names.push_back(recipe.rules[i].name);
  }
  return names;
}

// The rules of the proof, and then its settings.
std::vector<std::string> Proved(const std::string& rules, const std::string& setting = "name=a") {
  const Recipe recipe = TestRecipe("crypt", {"rules={" + rules + "}", setting});
  const Conflict conflict = ProveConflict(recipe).value_or(Conflict());
  std::vector<std::string> names = NamesOf(recipe, conflict.rules);
  for (const KeyParts& key : conflict.settings) names.push_back(absl::StrJoin(key, "."));
  return names;
}

TEST(Proof, NoBuiltInRecipeHasOne) {
  for (const std::string& name : Catalogue::BuiltIn().Names()) {
    EXPECT_EQ(RefuseProvedConflict(TestRecipe(name)), absl::OkStatus());
  }
}

TEST(Proof, AMinimumAboveTheSumOfTheMaxima) {
  const absl::Status status =
      RefuseProvedConflict(CryptWith("a: {rooms: {is: vault}, count: {min: 5}}"));
  EXPECT_TRUE(absl::IsInvalidArgument(status));
  EXPECT_THAT(MessageOf(status), HasSubstr("the rules a and vaults_apart cannot hold together"));
  EXPECT_THAT(Proved("a: {rooms: {is: vault}, count: {min: 4}}"), IsEmpty());
  EXPECT_THAT(Proved("a: {rooms: {is: [vault, lair]}, count: {min: 7}},"
                     "b: {rooms: {is: lair}, count: {max: 2}}"),
              ElementsAre("a", "b", "vaults_apart"));
  EXPECT_THAT(Proved("a: {rooms: {is: safe}, count: {max: 1}}"),
              ElementsAre("a", "somewhere_to_rest"));
  EXPECT_THAT(Proved("a: {count: {min: 500}}"), ElementsAre("a", "path.steps", "branches.rooms"));
  EXPECT_THAT(Proved("a: {rooms: {is: boss}, count: {max: 0}}"), ElementsAre("a"));
  EXPECT_THAT(Proved("a: {rooms: {is: vault}, content: {is: pickup, per: dungeon, min: 9}},"
                     "b: {content: {is: pickup, max: 2}}"),
              ElementsAre("a", "b", "vaults_apart"));
}

TEST(Proof, DisjointBoundsOnARoomThatMustExist) {
  EXPECT_THAT(Proved("a: {rooms: {before: {is: boss, steps: 1}}, content: {is: pickup, min: 1}},"
                     "innocent: {crowding: {radius: 9, max: 7}}"),
              ElementsAre("a", "approach_is_bare"));
  EXPECT_THAT(Proved("a: {rooms: {is: boss}, exits: {is: door, min: 3}}"),
              ElementsAre("a", "one_way_to_boss"));
  EXPECT_THAT(Proved("a: {rooms: {is: shrine}, content: {is: enemy, min: 1}}"),
              ElementsAre("a", "safe_means_safe", "somewhere_to_rest"));
  EXPECT_THAT(Proved("a: {rooms: {is: shrine}, distance: {to: {is: boss}, max: 1}}"),
              ElementsAre("a", "safe_rooms_apart", "somewhere_to_rest"));
  EXPECT_THAT(Proved("a: {rooms: {progress: {min: 50}}, branch_ratio: {min: 61}}"),
              ElementsAre("a", "tight_second_half"));
  EXPECT_THAT(Proved("a: {rooms: {is: miniboss}, exits: {max: 1}}"), ElementsAre("a"));
}

TEST(Proof, WhatIsNearOneWayIsNearTheOther) {
  const auto with_far = [](int links) {
    return Proved(
        absl::StrCat("a: {rooms: {is: boss}, distance: {to: {is: hall}, max: 3}},"
                     "b: {rooms: {is: hall}, distance: {to: {is: dense}, min: ",
                     links, "}}"));
  };
  EXPECT_THAT(with_far(4), ElementsAre("a", "b"));
  EXPECT_THAT(with_far(3), IsEmpty());
}

TEST(Proof, NamesTheSettingsThatItRestsOnAndNoOthers) {
  const std::string locked = "a: {rooms: {is: boss}, exits: {is: locked, min: 1}}";
  EXPECT_THAT(Proved(locked, "locks.count=0"), ElementsAre("a", "locks.count"));
  EXPECT_THAT(Proved(locked, "locks.count={min: 0, max: 1}"), IsEmpty());
  EXPECT_THAT(Proved("a: {content: {is: key, per: dungeon, min: 4}}", "locks.count=3"),
              ElementsAre("a", "locks.count"));
  EXPECT_THAT(Proved("a: {content: {is: key, per: dungeon, max: 2}}", "locks.count=3"),
              ElementsAre("a", "locks.count"));
  EXPECT_THAT(Proved("a: {rooms: {is: shrine}, exits: {is: drop, min: 1}}", "branches.loops=0"),
              ElementsAre("a", "somewhere_to_rest", "branches.loops"));
  const std::string far = "a: {rooms: {is: exit}, distance: {to: {is: entry}, min: 13}}";
  EXPECT_THAT(Proved(far, "path.steps=12"), ElementsAre("a", "path.steps"));
  EXPECT_THAT(Proved(far, "path.steps=13"), IsEmpty());
  EXPECT_THAT(Proved("a: {tension: {min: 60}}, b: {tension: {max: 10}}"), ElementsAre("a", "b"));
}

TEST(Proof, DisjointBoundsOnARoomThatNeedNotExistAreNoConflict) {
  EXPECT_THAT(Proved("a: {rooms: {is: lair}, tension: {min: 60}},"
                     "b: {rooms: {is: lair}, tension: {max: 10}}"),
              IsEmpty());
}

std::string RandomRule(Random& random) {
  static const std::vector<std::string> kRooms = {"{}",
                                                  "{is: vault}",
                                                  "{is: safe}",
                                                  "{is: [vault, shrine]}",
                                                  "{is: dense}",
                                                  "{is: boss}",
                                                  "{not: dense}",
                                                  "{place: path}",
                                                  "{place: branch}",
                                                  "{progress: {min: 50}}",
                                                  "{is: exit}",
                                                  "{before: {is: boss, steps: 1}}",
                                                  "{after: {is: entry, steps: 2}}",
                                                  "{near: {is: dense, steps: 2}}"};
  static const std::vector<std::string> kMeasures = {
      "count: {",
      "count: {per: quadrant, ",
      "count: {per: cluster, ",
      "exits: {",
      "exits: {is: door, ",
      "content: {is: enemy, ",
      "content: {is: [enemy, pickup], per: dungeon, ",
      "reversals: {",
      "content: {is: pickup, per: quadrant, ",
      "distance: {to: {is: dense}, ",
      "branch_ratio: {",
      "distance: {to: {is: boss}, ",
      "distance: {to: {is: shrine}, ",
      "distance: {to: {is: entry}, ",
      "distance: {to: {place: path, progress: {min: 40}}, ",
      "exits: {is: locked, ",
      "exits: {is: drop, ",
      "content: {is: key, ",
      "content: {is: key, per: dungeon, ",
      "crowding: {radius: 12, ",
      "crowding: {radius: 20, "};
  const std::string& rooms = kRooms[random.Below(Count(kRooms))];
  const std::string& measure = kMeasures[random.Below(Count(kMeasures))];
  const char* bound = random.Chance(50) ? "min: " : "max: ";
  return absl::StrCat("{rooms: ", rooms, ", ", measure, bound,
                      random.Below(random.Chance(70) ? 4 : 60), "}}");
}

// A dungeon is its own counterexample: the rules that it happens to obey cannot be in conflict.
TEST(Proof, IsNeverFoundForRulesThatADungeonObeys) {
  Random random(1);
  int proved_before_filtering = 0;
  for (const std::string& name : Catalogue::BuiltIn().Names()) {
    if (TestRecipe(name).run) continue;  // Its floors are the other recipes.
    const char* longer = TestRecipe(name).path.flows.empty() ? "path.steps=18" : "branches.rooms=9";
    const LoadedRecipe bases[] = {
        OrFail(LoadRecipe({name})),
        OrFail(LoadRecipe({name, "", {"locks.count=0", "branches.loops=0"}})),
        OrFail(LoadRecipe({name, "", {"locks.count=2", longer}}))};
    for (int seed = 0; seed < 50; ++seed) {
      const LoadedRecipe& base = bases[seed % std::size(bases)];
      std::string text = "rules:\n";
      for (int i = 0; i < kMaxRules;) {
        const std::string rule = RandomRule(random);
        // On screens the loader itself refuses some of these.
        const bool of_links = absl::StrContains(rule, "turns") || absl::StrContains(rule, "exits");
        const bool screens = base.recipe.map.layout == Layout::kScreens;
        if (screens && of_links && absl::StrContains(rule, "min")) continue;
        absl::StrAppend(&text, "  r", i++, ": ", rule, "\n");
      }
      const Recipe all = OrFail(WithRules(base, text));
      const Dungeon dungeon = OrFail(Generate(base.recipe, absl::StrCat(seed)));
      Recipe obeyed = all;
      obeyed.rules.clear();
      // It speaks only for the flow that it was made from.
      std::erase_if(obeyed.path.flows, [&](const FlowChoice& choice) {
        return all.flows[choice.flow].name != dungeon.rooms.front().flow;
      });
      WorkMeter meter;
      const std::vector<RuleReport> reports = MeasureRules(all, dungeon, meter);
      for (int i = 0; i < Count(reports); ++i) {
        if (reports[i].fault.empty()) obeyed.rules.push_back(all.rules[i]);
      }
      proved_before_filtering += ProveConflict(all).has_value();
      ASSERT_EQ(RefuseProvedConflict(obeyed), absl::OkStatus()) << name << "\n" << text;
    }
  }
  EXPECT_GT(proved_before_filtering, 150);
}

TEST(Diagnose, ASoundRecipeGivesADungeonOnEverySeed) {
  const Diagnosis found = OrFail(Diagnose(TestRecipe("crypt"), 30));
  EXPECT_EQ(found.verdict, Verdict::kSound);
  EXPECT_EQ(found.seeds_tried, 30);
  EXPECT_EQ(found.seeds_failed, 0);
}

TEST(Diagnose, AProofNeedsNoSeeds) {
  const Diagnosis found =
      OrFail(Diagnose(CryptWith("a: {rooms: {is: vault}, count: {min: 5}}"), 30));
  EXPECT_EQ(found.verdict, Verdict::kConflictProved);
  EXPECT_EQ(found.seeds_tried, 0);
}

TEST(Diagnose, ARecipeThatFailsEverySeedWithNoProofIsSeenToConflict) {
  const Diagnosis found =
      OrFail(Diagnose(CryptWith("a: {rooms: {is: entry}, exits: {min: 30}}"), 1));
  EXPECT_EQ(found.verdict, Verdict::kConflictSeen);
  EXPECT_TRUE(absl::IsAborted(found.first_failure));
}

TEST(Diagnose, AHardRecipeGetsItsFailureRateAndItsCostliestRule) {
  // Few of the lengths that an attempt may roll put the miniboss so near.
  const Recipe recipe = TestRecipe(
      "crypt", {"path.steps={min: 8, max: 60}",
                "rules.soon={rooms: {is: entry}, distance: {to: {is: miniboss}, max: 4}}"});
  const Diagnosis found = OrFail(Diagnose(recipe, 15));
  EXPECT_EQ(found.verdict, Verdict::kHard);
  EXPECT_GT(found.seeds_failed, 0);
  EXPECT_EQ(found.strains.at(0).rule, "soon");
}

TEST(Diagnose, AMapTooSmallIsTheRecipesFault) {
  const auto found = Diagnose(TestRecipe("crypt", {"map={width: 12, height: 12}"}), 30);
  EXPECT_EQ(OrFail(found).verdict, Verdict::kRefused);
  EXPECT_THAT(MessageOf(found->first_failure), HasSubstr("too small"));
}

TEST(Diagnose, StopsWhenCancelled) {
  struct Impatient : Observer {
    bool Cancelled() override { return true; }
  } observer;
  EXPECT_TRUE(absl::IsCancelled(Diagnose(TestRecipe("crypt"), 30, &observer).status()));
}

}  // namespace
}  // namespace undercroft
