// How the text of a run becomes the recipes of its floors.
#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/formats/recipe/check/explain.h"
#include "core/formats/recipe/load.h"
#include "core/recipe/run.h"
#include "core/verify/run.h"
#include "tests/support/recipes.h"
#include "tests/support/runs.h"
#include "tests/support/seeds.h"

namespace undercroft {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

std::string Small(absl::string_view run) { return absl::StrCat(kSmallFloor, "run: ", run, "\n"); }

std::string Refusal(const std::string& text, std::vector<std::string> overrides = {}) {
  return MessageOf(LoadRecipe({.text = text, .overrides = std::move(overrides)}).status());
}

template <typename Read>
auto ByFloor(const Recipe& recipe, Read read) {
  std::vector<decltype(read(recipe))> values;
  for (const RunFloor& floor : recipe.run->floors) values.push_back(read(*floor.recipe));
  return values;
}

int Nesting(const Recipe& floor) { return floor.locks.nest_chance; }
Layout LayoutOf(const Recipe& floor) { return floor.map.layout; }

TEST(Floors, StartFromTheRecipeOrFromWhatTheyExtend) {
  const std::string text = R"(
extends: crypt
locks: {nest_chance: 11}
run:
  floors: [{}, {extends: keep}, {locks: {nest_chance: 33}}, {like: 2, locks: {nest_chance: 44}}]
)";
  EXPECT_THAT(ByFloor(TestRecipe(text), Nesting), ElementsAre(11, 80, 33, 44));
  EXPECT_THAT(ByFloor(TestRecipe(text), LayoutOf),
              ElementsAre(Layout::kGrid, Layout::kClusters, Layout::kGrid, Layout::kClusters));
  EXPECT_THAT(ByFloor(TestRecipe(text, {"locks.nest_chance=5"}), Nesting), Each(5));
  EXPECT_THAT(ByFloor(TestRecipe(text, {"run.floors.2.locks.nest_chance=5"}), Nesting),
              ElementsAre(11, 5, 33, 44));
  EXPECT_EQ(TestRecipe(text, {"run=null"}).run, nullptr);
}

TEST(Floors, ARecipeThatExtendsARunChangesThemAll) {
  EXPECT_THAT(ByFloor(TestRecipe("{extends: descent, locks: {nest_chance: 5}}"), Nesting), Each(5));
}

TEST(Floors, AChangeToAnEntryIsMadeWhereThereIsOne) {
  const auto weight = [](const Recipe& floor) {
    for (const TableEntry& entry : floor.population.bestiary) {
      if (floor.entity_kinds[entry.kind].name == "goblin") return entry.weight;
    }
    return -1;
  };
  const std::string text = "{extends: crypt, run: {floors: [{}, {extends: caverns}]}}";
  EXPECT_THAT(ByFloor(TestRecipe(text, {"bestiary.goblin.weight=3"}), weight), ElementsAre(-1, 3));
  EXPECT_THAT(ByFloor(TestRecipe(text, {"bestiary.goblin={weight: 3}"}), weight), Each(3));
  EXPECT_EQ(Refusal(text, {"bestiary.troll=null"}), "");
  EXPECT_THAT(Refusal(text, {"bestiary.trol=null"}), HasSubstr("nothing to remove"));
}

TEST(Floors, AFileThatChangesTheLastBossAddsItToNoOtherFloor) {
  const Recipe recipe = TestRecipe(R"(
extends: descent
bestiary: {ashen_king: {cost: 31}, bat_swarm_of_mine: {cost: 1}}
loot: {first_flame: {description: Mine.}}
features: {moat: {chance: 50}}
quests: {the_cold_lamp: {description: Mine.}}
)");
  std::vector<int> kings;
  int flames = 0;
  for (const Dungeon& floor : FloorsOf(recipe, "1")) {
    kings.push_back(CountNamed(floor, "ashen_king"));
    flames += CountNamed(floor, "first_flame");
  }
  EXPECT_THAT(kings, ElementsAre(0, 0, 0, 0, 0, 1));
  EXPECT_EQ(flames, 1);
  const auto has_new_enemy = [](const Recipe& floor) {
    return static_cast<int>(
        std::ranges::count(floor.entity_kinds, "bat_swarm_of_mine", &EntityKind::name));
  };
  EXPECT_THAT(ByFloor(recipe, has_new_enemy), Each(1));
}

TEST(Floors, AllTakeAFileThatOneOfThemExtendsAlready) {
  const auto file = [](absl::string_view name, absl::string_view text) {
    return absl::StrCat("%FILE ", text.size(), " ", name, "\n", text);
  };
  const Recipe recipe = TestRecipe(
      file("top.yaml", "extends: [run.yaml, orb.yaml]\n") +
      file("run.yaml", "{extends: crypt, run: {floors: [{}, {extends: [keep, orb.yaml]}]}}\n") +
      file("orb.yaml", "loot: {orb: {}}\n"));
  const auto has_orb = [](const Recipe& floor) {
    return static_cast<int>(std::ranges::count(floor.entity_kinds, "orb", &EntityKind::name));
  };
  EXPECT_THAT(ByFloor(recipe, has_orb), Each(1));
}

TEST(Floors, AnOverrideMayListThemOverABuiltInRecipe) {
  EXPECT_THAT(
      ByFloor(TestRecipe("crypt", {"run.floors=[{extends: keep}, {extends: caverns}]"}), LayoutOf),
      ElementsAre(Layout::kClusters, Layout::kGrid));
}

TEST(Floors, MayExtendFilesAndStillPrintAsOneText) {
  const std::string folder = testing::TempDir() + "floor_files/";
  std::filesystem::create_directories(folder);
  std::ofstream(folder + "run.yaml") << "extends: crypt\nrun: {floors: [{}, {extends: deep.yaml}]}";
  std::ofstream(folder + "deep.yaml") << "extends: caverns\nlocks: {nest_chance: 7}";
  const std::string packed = OrFail(ReadRecipeFile(folder + "run.yaml"));
  const LoadedRecipe loaded = OrFail(LoadRecipe({.text = packed}));
  EXPECT_THAT(ByFloor(loaded.recipe, Nesting), ElementsAre(40, 7));
  EXPECT_EQ(TestRecipe(PrintRecipe(loaded, RecipeFormat::kYaml)).fingerprint,
            loaded.recipe.fingerprint);
}

TEST(Printing, GivesTheSameRunAgainWithinTheLimitsOfAText) {
  std::string varied = "extends: crypt\nrun:\n  floors:\n";
  for (int floor = 0; floor < 16; ++floor) {
    const char* const bases[] = {"crypt", "keep", "temple", "caverns"};
    absl::StrAppend(&varied, "    - {extends: ", bases[floor % 4],
                    ", content: {players: ", floor + 1, "}}\n");
  }
  for (const std::string& text :
       {std::string("extends: descent"), varied, Small("{floors: 100}"),
        Small("{floors: [{loot: {coin: null}}, {}, {}, {path: {steps: 4}}, {}], rules: {one: "
              "{floors: {min: 2}, content: {is: [coin, amulet], min: 1}}}}")}) {
    const LoadedRecipe loaded = OrFail(LoadRecipe({.text = text}));
    for (const RecipeFormat format : {RecipeFormat::kYaml, RecipeFormat::kJson}) {
      const Recipe again = TestRecipe(PrintRecipe(loaded, format));
      EXPECT_EQ(again.fingerprint, loaded.recipe.fingerprint) << text;
      EXPECT_EQ(OrFail(GenerateFloors(again, "1", 4)).back().digest,
                OrFail(GenerateFloors(loaded.recipe, "1", 4)).back().digest);
    }
  }
}

TEST(Fingerprint, CoversEveryFloorAndRuleButNoProse) {
  const auto of = [](absl::string_view run) { return TestRecipe(Small(run)).fingerprint; };
  const std::string plain = of("{floors: 2}");
  EXPECT_EQ(of("{floors: [{description: Top}, {like: 1}]}"), plain);
  EXPECT_NE(of("{floors: 3}"), plain);
  EXPECT_NE(of("{floors: [{}, {path: {steps: 5}}]}"), plain);
  EXPECT_NE(of("{floors: 2, rules: {a: {count: {min: 1}}}}"), plain);
  EXPECT_NE(of("{floors: 1}"), TestRecipe(kSmallFloor).fingerprint);
}

TEST(Rules, BringTheirArtefactToAFloorThatExtendsAnotherRecipe) {
  const Recipe recipe = TestRecipe(R"(
extends: crypt
loot: {amulet: {weight: 0}}
run:
  floors: [{}, {extends: caverns}, {extends: ruins}]
  rules: {one_amulet: {floors: {min: 2}, content: {is: amulet, min: 1, max: 1}}}
)");
  for (const std::string& seed : SweepSeeds(6)) {
    const std::vector<Dungeon> floors = FloorsOf(recipe, seed);
    EXPECT_EQ(CountNamed(floors[0], "amulet"), 0);
    EXPECT_EQ(CountNamed(floors[1], "amulet") + CountNamed(floors[2], "amulet"), 1);
  }
}

TEST(Rules, LendTheirArtefactAsOverridesHaveLeftIt) {
  const std::string text = R"(
extends: crypt
loot: {amulet: {weight: 0}}
run:
  floors: [{extends: caverns}, {extends: ruins}]
  rules: {one: {floors: 2, content: {is: amulet, min: 1, max: 1}}}
)";
  for (const char* first : {"{}", "{extends: caverns}"}) {
    for (const std::string scope : {"", "run.floors.2."}) {
      const Recipe recipe =
          TestRecipe(text, {absl::StrCat("run.floors=[", first, ", {extends: ruins}]"),
                            scope + "loot.amulet.properties.worth=9"});
      const std::vector<Dungeon> floors = FloorsOf(recipe, "1");
      EXPECT_EQ(CountNamed(floors[0], "amulet"), 0);
      const auto amulet = std::ranges::find(floors[1].entities, "amulet", &Entity::name);
      ASSERT_NE(amulet, floors[1].entities.end());
      EXPECT_EQ(amulet->properties.size(), 1U) << first << scope;
    }
  }
  EXPECT_THAT(Refusal(text, {"loot.amulet=null"}), HasSubstr("unknown entity"));
}

TEST(Rules, OnOtherThingsLeaveEachOtherAPlace) {
  const std::string shops = "shops: {rooms: {is: shop}, count: {min: 2, max: 2}}, ";
  const std::string rare = "rare: {rooms: {is: shop}, count: {max: 1}}, ";
  const std::string amulet = "amulet: {content: {is: amulet, min: 1, max: 1}}, ";
  for (const std::string& rules : std::vector<std::string>{
           shops + "sold: {floors: {min: 4}, rooms: {is: shop}, content: {is: amulet, min: 1}}",
           shops + "sold: {rooms: {is: shop}, content: {is: amulet, min: 4, max: 4}}",
           rare + "sold: {rooms: {is: shop}, content: {is: amulet, min: 1}}",
           shops + "late: {floors: {max: 3}, rooms: {is: [shop, inn]}, count: {max: 0}}",
           shops + "inns: {rooms: {is: inn}, count: {min: 3}}, "
                   "few: {rooms: {is: [shop, inn]}, count: {max: 5}}",
           amulet + "poor: {floors: {max: 4}, content: {is: pickup, max: 0}}"}) {
    const Recipe recipe =
        TestRecipe(Small("{floors: 5, rules: {" + rules + "}}"), {"roles.inn={}"});
    for (const std::string& seed : SweepSeeds(8)) {
      const absl::StatusOr<std::vector<Dungeon>> floors = GenerateRun(recipe, seed);
      ASSERT_EQ(floors.status(), absl::OkStatus()) << rules << ", seed " << seed;
      std::vector<Fault> faults;
      WorkMeter meter;
      CheckRunRules(recipe, *floors, faults, meter);
      EXPECT_TRUE(faults.empty()) << rules << ", seed " << seed;
    }
  }
}

TEST(Rules, NeedNotEveryFloorToKnowTheirNames) {
  const Recipe recipe = TestRecipe(R"(
extends: crypt
run:
  floors: [{}, {extends: caverns}]
  rules:
    few: {content: {is: skeleton, max: 4}}
    leaders: {rooms: {not: [lair]}, content: {is: [necromancer, goblin_shaman], min: 6}}
)");
  const std::vector<Dungeon> floors = FloorsOf(recipe, "1");
  EXPECT_LE(CountNamed(floors[0], "skeleton"), 4);
  EXPECT_GE(CountNamed(floors[0], "necromancer") + CountNamed(floors[1], "goblin_shaman"), 6);
}

TEST(Refusals, NameTheirCause) {
  for (const auto& [run, why] : std::vector<std::pair<std::string, std::string>>{
           {"{}", "run: needs \"floors\""},
           {"5", "run: expected a map"},
           {"{floor: 2}", "did you mean \"floors\""},
           {"{floors: 0}", "from 1 to 100"},
           {"{floors: 101}", "from 1 to 100"},
           {"{floors: []}", "from 1 to 100"},
           {"{floors: {extends: keep}}", "a list with an entry for each floor"},
           {"{floors: [crypt]}", "such as {} or {extends: caverns}"},
           {"{floors: [{}, {path: {stepz: 3}}]}", "did you mean \"steps\"? (on floor 2)"},
           {"{floors: [{}, {path: {steps: 0}}]}", "(on floor 2)"},
           {"{floors: [{}, {run: {floors: 2}}]}", "belongs at the top"},
           {"{floors: [{}, {extends: descent}]}", "a floor is one dungeon"},
           {"{floors: [{}, {like: 2}]}", "an earlier floor"},
           {"{floors: [{}, {like: 1, extends: keep}]}", "not both"},
           {"{floors: 2, rules: {a: {exits: {max: 2}}}}", "unknown key \"exits\""},
           {"{floors: 2, rules: {a: {count: {per: quadrant, max: 2}}}}", "per"},
           {"{floors: 2, rules: {a: {rooms: {is: shop}}}}", "needs one of count and content"},
           {"{floors: 2, rules: {a: {count: {}}}}", "needs min, max or both"},
           {"{floors: 2, rules: {a: {floors: 3, count: {min: 1}}}}", "the run ends at floor 2"},
           {"{floors: 2, rules: {a: {content: {is: amulett, max: 1}}}}", "did you mean \"amulet\""},
           {"{floors: [{}, {extends: keep}], rules: {a: {rooms: {is: shop}, count: {min: 1}}}}",
            "floor 2 may get a share"},
           {"{floors: [{rules: {a: {count: {min: 1}}}}], rules: {a: {count: {min: 1}}}}",
            "rename one"},
           {"{floors: 2, rules: {a: {content: {is: coin, min: 3}}, b: {content: {is: pickup, max: "
            "2}}}}",
            "together: a wants at least 3 on floors 1 to 2; b wants at most 2"},
           {"{floors: 2, rules: {a: {rooms: {is: shop}, content: {is: coin, min: 1}}, b: {rooms: "
            "{is: shop}, count: {max: 0}}}}",
            "together: a wants at least 1 on floors 1 to 2; b wants exactly 0"},
           {"{floors: 4, rules: {a: {floors: {max: 2}, count: {min: 9}}, b: {count: {max: 8}}, c: "
            "{count: {min: 2}}}}",
            "together: a wants at least 9 on floors 1 to 2; b wants at most 8 on floors 1 to 4"}}) {
    EXPECT_THAT(Refusal(Small(run)), AllOf(HasSubstr("recipe_yaml:10: "), HasSubstr(why))) << run;
  }
  EXPECT_THAT(Refusal(Small("{floors: [{extends: keep}]}")), HasSubstr("none takes this"));
  EXPECT_THAT(Refusal(Small("{floors: 2}"), {"run.floors.3.path.steps=5"}), HasSubstr("1 to 2"));
  EXPECT_THAT(Refusal("extends: crypt", {"run.floors.1.path.steps=5"}), HasSubstr("no `run`"));
}

TEST(Refusals, FloorsThatAreTooLargeTogether) {
  std::string floors;
  for (int i = 1; i <= 100; ++i) absl::StrAppend(&floors, "{locks: {nest_chance: ", i, "}}, ");
  std::string table;
  for (int i = 0; i < 1000; ++i)
    absl::StrAppend(&table, "p", i, ": {group: {min: 1, max: 2}, weight: 1}, ");
  const std::string run = Small("{floors: [" + floors + "]}");
  EXPECT_EQ(Refusal(run), "");
  EXPECT_THAT(Refusal(run + "props: {" + table + "}"), HasSubstr("limit of 400000 values"));
  const std::string later = "extends: run.yaml\nprops: {" + table + "}";
  EXPECT_THAT(Refusal(absl::StrCat("%FILE ", later.size(), " later.yaml\n", later, "%FILE ",
                                   run.size(), " run.yaml\n", run)),
              AllOf(HasSubstr("later.yaml"), HasSubstr("limit of 400000 values")));
}

TEST(Refusals, AFlowWithNoWayBackUp) {
  EXPECT_THAT(Refusal(absl::StrCat(Small("{floors: [{}, {path: {flow: jump}}]}"), R"(
flows:
  jump:
    rooms: {top: entry, ledge: room, foot: room, end: exit}
    links: [[top, ledge], {from: ledge, to: foot, kind: drop}, [foot, end]]
)")),
              AllOf(HasSubstr("flows.jump: a party can be cut off from the entry"),
                    HasSubstr("(on floor 2)")));
}

TEST(Conflicts, NameTheRunsRuleAndOfferChangesThatLoad) {
  const std::string text = R"(
extends: crypt
run:
  floors: 2
  rules:
    rich: {floors: 2, rooms: {is: vault}, count: {min: 6}}
)";
  const LoadedRecipe loaded = OrFail(LoadRecipe({.text = text}));
  const Explanation explanation = OrFail(Explain(LoadedFloor(loaded, "1", 2)));
  EXPECT_TRUE(explanation.proved);
  EXPECT_THAT(explanation.text,
              AllOf(HasSubstr("recipe_yaml:6: run.rules.rich: "), HasSubstr("the share of floor 2"),
                    HasSubstr("vaults_apart")));
  EXPECT_THAT(explanation.changes, Contains(ElementsAre("run.rules.rich=null")));
  EXPECT_THAT(explanation.changes, Contains(ElementsAre(HasSubstr("run.floors.2.rules."))));
  for (const Overrides& change : explanation.changes) {
    EXPECT_TRUE(GenerateRun(TestRecipe(text, change), "1").ok()) << change[0];
  }
}

}  // namespace
}  // namespace undercroft
