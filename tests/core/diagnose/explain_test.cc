#include "core/formats/recipe/check/explain.h"

#include <gmock/gmock.h>

#include <map>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/formats/recipe/check/suspects.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// A small dungeon, so that failing is cheap. What is added starts on line 3.
std::string Crypt(const std::string& added) {
  return "extends: crypt\nbranches: {rooms: 10}\n" + added;
}

constexpr const char* kHub = "rules:\n  hub: {rooms: {is: entry}, exits: {min: 30}}\n";

std::vector<std::string> PlacesOf(const Explanation& explanation) {
  std::vector<std::string> places;
  places.reserve(explanation.causes.size());
  for (const RecipePart& cause : explanation.causes) places.push_back(PlaceOf(cause));
  return places;
}

// Also checks each change as a user would apply it.
Explanation Explained(const std::string& text, const Overrides& overrides = {}) {
  Explanation explanation = OrFail(Explain(OrFail(LoadRecipe({"", text, overrides}))));
  for (const Overrides& change : explanation.changes) {
    RecipeSource source = {"", text, overrides};
    source.overrides.insert(source.overrides.end(), change.begin(), change.end());
    const LoadedRecipe changed = OrFail(LoadRecipe(source));
    for (int seed = 1; seed <= kSeedsForAChange; ++seed) {
      EXPECT_EQ(Generate(changed.recipe, absl::StrCat(seed)).status(), absl::OkStatus());
    }
    EXPECT_THAT(explanation.text, HasSubstr(change.front()));
  }
  return explanation;
}

TEST(Explain, AProofHasItsLinesWhatIsInheritedAndTheNearestBounds) {
  const Explanation found =
      Explained("extends: crypt\nrules:\n  St. Many: {rooms: {is: vault}, count: {min: 7}}");
  EXPECT_TRUE(found.proved);
  EXPECT_THAT(PlacesOf(found),
              ElementsAre("recipe_yaml:3: rules.St. Many",
                          testing::MatchesRegex("built-in base/grammar.yaml:[0-9]+: "
                                                "rules.vaults_apart \\(inherited\\)")));
  ASSERT_THAT(found.changes, testing::SizeIs(2));
  EXPECT_THAT(found.changes[0],
              ElementsAre(testing::MatchesRegex("rules.\"St. Many\".count.min=[34]")));
  EXPECT_THAT(found.changes[1], ElementsAre(HasSubstr("rules.vaults_apart.count.max=")));
}

TEST(Explain, NamesOnlyTheRulesThatConflict) {
  // The entry and the boss are too far apart for one shrine to be near both.
  const Explanation found = Explained(Crypt(R"(rules:
  single: {rooms: {is: shrine}, count: {max: 1}}
  innocent: {rooms: {is: lair}, count: {max: 3}}
  near: {rooms: {is: [entry, boss]}, distance: {to: {is: shrine}, max: 2}}
locks: {nest_chance: 10})"));
  EXPECT_FALSE(found.proved);
  EXPECT_THAT(PlacesOf(found),
              ElementsAre("recipe_yaml:6: rules.near", "recipe_yaml:4: rules.single"));
  EXPECT_THAT(found.text, HasSubstr("not proved"));
  EXPECT_THAT(found.changes, Not(IsEmpty()));
}

TEST(Explain, ASettingIsASuspectAndItsNeighboursAreNot) {
  const Explanation found =
      Explained(Crypt("corridors: {noise: 1}\nmap:\n  width: 30\n  spacing: 4"), {"map.height=30"});
  EXPECT_THAT(PlacesOf(found), Not(IsEmpty()));
  EXPECT_THAT(PlacesOf(found), testing::IsSubsetOf({"override \"map.height=30\": map.height",
                                                    "recipe_yaml:5: map.width"}));
  EXPECT_THAT(found.changes,
              ElementsAre(ElementsAre(HasSubstr("map.width="), HasSubstr("map.height="))));
}

TEST(Explain, AnInheritedCountIsASuspectToo) {
  const Explanation found = Explained(Crypt(R"(roles: {entry: {shapes: [], prefabs: [slot]}}
prefabs: {slot: {map: "#####\n#####\n+...+\n#####\n#####\n"}})"));
  EXPECT_THAT(PlacesOf(found),
              ElementsAre("recipe_yaml:3: roles.entry.prefabs", "recipe_yaml:3: roles.entry.shapes",
                          testing::EndsWith("play.spawn_tiles (inherited)")));
}

TEST(Explain, FindsTheCauseInARecipeThatInheritsNothing) {
  const Explanation found = Explained(R"(roles: {entry: {}, exit: {}, room: {}, study: {}}
path: {steps: 3}
arc: {all: {production: any}}
branches: {rooms: 2, production: any}
productions: {any: {plain: {rooms: room}}}
quests:
  read: {steps: [{thing: book, rooms: {is: entry, place: branch}}]})");
  EXPECT_THAT(PlacesOf(found), ElementsAre("recipe_yaml:7: quests.read"));
  EXPECT_THAT(found.changes, ElementsAre(ElementsAre("quests.read=null")));
}

TEST(Explain, ALargeMapIsNotBlamed) {
  const Explanation found = Explained(Crypt(kHub) + "map: {width: 150, height: 150}");
  EXPECT_THAT(PlacesOf(found), ElementsAre("recipe_yaml:4: rules.hub"));
  EXPECT_THAT(found.changes, ElementsAre(ElementsAre(HasSubstr("rules.hub.exits.min="))));
}

TEST(Explain, AChangeEndsASecondConflictToo) {
  const Explanation found = Explained(Crypt(kHub) + "  none: {rooms: {is: boss}, count: {max: 0}}");
  EXPECT_THAT(PlacesOf(found), ElementsAre("recipe_yaml:5: rules.none"));
  EXPECT_THAT(found.changes, Contains(ElementsAre("rules.none=null", HasSubstr("rules.hub"))));
}

TEST(Explain, ARecipeThatIsOnlyHardIsExplainedAndAnEasyOneIsNot) {
  // Few of the lengths that an attempt may roll put the miniboss so near.
  const Explanation hard = Explained(Crypt(R"(path: {steps: {min: 8, max: 40}}
rules: {soon: {rooms: {is: entry}, distance: {to: {is: miniboss}, max: 4}}})"));
  EXPECT_THAT(PlacesOf(hard), Contains("recipe_yaml:4: rules.soon"));
  EXPECT_THAT(hard.changes, Not(IsEmpty()));

  const Explanation easy = Explained(Crypt(""));
  EXPECT_THAT(easy.causes, IsEmpty());
  EXPECT_THAT(easy.text, HasSubstr("another seed"));
}

TEST(Explain, NoRuleIsNamedWhenTheTrialsRunOutFirst) {
  const LoadedRecipe loaded = OrFail(LoadRecipe({.text = Crypt(kHub)}));
  Trials trials(nullptr, {});
  trials.Allow(1);
  EXPECT_EQ(FindRules(loaded, {}, {.seeds = 1, .attempts = 2}, trials), std::nullopt);
}

struct Countdown : Observer {
  bool Cancelled() override { return --left < 0; }
  Work left = 0;
};

TEST(Explain, CostsAFewFailedSearchesAndGoesOnWhereItWasCancelled) {
  const LoadedRecipe loaded = OrFail(LoadRecipe({.text = Crypt(kHub)}));
  const Work search = OrFail(TrySeed(loaded.recipe, 1, 0, nullptr)).work;
  Countdown clock;
  clock.left = 12 * search;
  const Explanation whole = OrFail(Explain(loaded, {.observer = &clock}));
  const Work needed = 12 * search - clock.left;

  std::map<std::string, TestResult> kept;
  const auto cache = [&](const std::string& key, auto run) -> absl::StatusOr<TestResult> {
    if (kept.contains(key)) return kept[key];
    absl::StatusOr<TestResult> result = run();
    if (result.ok()) kept[key] = *result;
    return result;
  };
  clock.left = needed * 3 / 4;
  EXPECT_TRUE(absl::IsCancelled(Explain(loaded, {&clock, cache}).status()));
  clock.left = needed * 3 / 4;
  EXPECT_EQ(OrFail(Explain(loaded, {&clock, cache})).text, whole.text);
}

}  // namespace
}  // namespace undercroft
