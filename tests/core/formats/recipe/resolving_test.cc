// `extends`, overrides, files, printing and the fingerprint.
#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>

#include "absl/strings/str_cat.h"
#include "core/formats/recipe/files.h"
#include "tests/core/formats/recipe/loading.h"

namespace undercroft {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Not;
using testing::StartsWith;

const Rule* RuleNamed(const Recipe& recipe, const std::string& name) {
  const auto rule = std::ranges::find(recipe.rules, name, &Rule::name);
  return rule == recipe.rules.end() ? nullptr : &*rule;
}

TEST(Extends, MapsMergeAndNullRemoves) {
  const Recipe recipe =
      Load(Small() + "roles: {boss: {tension: 3}}\nrules: {vaults_apart: ~}").recipe;
  EXPECT_EQ((*std::ranges::find(recipe.roles, "boss", &Role::name)).tension, 3);
  EXPECT_THAT((*std::ranges::find(recipe.roles, "boss", &Role::name)).tags, ElementsAre("dense"));
  EXPECT_EQ(RuleNamed(recipe, "vaults_apart"), nullptr);
  EXPECT_NE(RuleNamed(recipe, "safe_means_safe"), nullptr);
}

TEST(Extends, ARuleARangeAndAListReplaceTheOldOneWhole) {
  const Recipe recipe =
      Load(Small() + "rules: {vaults_apart: {count: {min: 2}}}\nlocks: {keys: [bell]}").recipe;
  const Rule& rule = *RuleNamed(recipe, "vaults_apart");
  EXPECT_EQ(rule.per, Per::kDungeon);
  EXPECT_EQ(rule.bounds, (Bounds{2, kEndless}));
  EXPECT_TRUE(rule.rooms.is.none());
  EXPECT_EQ(recipe.locks.keys.size(), 1);
  EXPECT_THAT(Refusal(Small(), {"path.steps={min: 9, max: 11}", "path.steps={min: 10}"}),
              HasSubstr("needs \"max\""));
}

TEST(Extends, ASectionWithAllItsLinesCommentedOutRemovesNothing) {
  EXPECT_EQ(FingerprintOf(Small() + "rules:\n# a: b\n"), FingerprintOf(Small()));
}

TEST(Overrides, ChangeOneKeyAndApplyInOrder) {
  const std::vector<std::string> overrides = {"path.steps=9", " path.steps.max = 30",
                                              "rules.vaults_apart.count.max=2",
                                              R"(roles."a.b=c".tension=7)"};
  const Recipe recipe = Load(Small(), overrides).recipe;
  EXPECT_EQ(recipe.path.steps, (Bounds{9, 30}));
  EXPECT_EQ(RuleNamed(recipe, "vaults_apart")->per, Per::kQuadrant);
  EXPECT_EQ(RuleNamed(recipe, "vaults_apart")->bounds.max, 2);
  EXPECT_THAT(recipe.labels, Contains("a.b=c"));
  EXPECT_EQ(recipe.overrides, overrides);
}

TEST(Overrides, AMistakeNamesTheOverride) {
  for (const std::string override :
       {"path.step=9", "path.steps", "path.steps=", "path..steps=9", "=9", "path.steps=[",
        "path.steps.a=1", "extends=keep", "locks.keys.a=b"}) {
    EXPECT_THAT(Refusal(Small(), {override}), StartsWith("override \"" + override + "\": "));
  }
}

TEST(Fingerprint, IgnoresNamesDescriptionsAndKeyOrder) {
  EXPECT_EQ(
      FingerprintOf(Small() + "roles: {a: {tension: 1, tags: safe}, b: {}}"),
      FingerprintOf("name: other\nroles: {b: {description: B}, a: {tags: [safe], tension: +1}}\n"
                    "description: Other.\n" +
                    Small()));
  EXPECT_EQ(FingerprintOf(Small(), {"map.width=99"}), FingerprintOf(Small() + "map: {width: 99}"));
}

TEST(Fingerprint, CoversAllElse) {
  for (const char* change : {"path.steps=13", "content.depth=2", "rules.vaults_apart=null",
                             "roles.description={}", "roles.hall.properties.description=x"}) {
    EXPECT_NE(FingerprintOf(Small(), {change}), FingerprintOf(Small())) << change;
  }
}

TEST(Printing, AResolvedRecipeLoadsAgainAsItself) {
  std::vector<RecipeSource> sources = {{.text = Small() + R"(roles:
  "<script>\"&' ": {properties: {"null": "null", "010": 010, "a: b": "a\tb\e\\", "é": " x\n\n", b: "a\n b\n"}}
)"}};
  for (const std::string& name : Catalogue::BuiltIn().Names()) sources.push_back({name});
  for (const RecipeSource& source : sources) {
    const LoadedRecipe loaded = OrFail(LoadRecipe(source));
    for (const RecipeFormat format : {RecipeFormat::kYaml, RecipeFormat::kJson}) {
      const std::string text = PrintRecipe(loaded, format);
      EXPECT_EQ(FingerprintOf(text), loaded.recipe.fingerprint) << text;
      EXPECT_EQ(PrintRecipe(Load(text), format), text);
    }
  }
}

TEST(Printing, JsonKeepsRulesInTheirOwnWords) {
  EXPECT_THAT(
      PrintRecipe(Load(Small()), RecipeFormat::kJson),
      AllOf(HasSubstr(R"("rooms": {"is": "vault"}, "count": {"per": "quadrant", "max": 1})"),
            Not(HasSubstr("extends"))));
}

TEST(Schema, TheCheckedInCopyIsCurrent) {
  EXPECT_TRUE(OrFail(ReadText("docs/recipe.schema.json")) == RecipeSchema())
      << "run: build/bin/undercroft recipes --schema -o docs/recipe.schema.json";
}

TEST(Catalogue, ListsRecipesButNotFragments) {
  EXPECT_THAT(Catalogue::BuiltIn().Names(),
              ElementsAre("caverns", "crypt", "descent", "keep", "ruins", "temple"));
  EXPECT_EQ(OrFail(LoadRecipe({})).recipe.name, "crypt");
  const absl::Status status = LoadRecipe({.name = "base/grammar"}).status();
  EXPECT_TRUE(absl::IsNotFound(status));
  EXPECT_THAT(MessageOf(status), HasSubstr("known: caverns, crypt, descent, keep, ruins"));
  EXPECT_TRUE(absl::IsInvalidArgument(LoadRecipe({"crypt", Small()}).status()));
}

TEST(WithRules, ReplacesTheRulesAndNothingElse) {
  const LoadedRecipe base = Load(Small());
  const Recipe recipe = OrFail(WithRules(base, "rules: {big: {count: {min: 30}}}"));
  ASSERT_EQ(recipe.rules.size(), 1);
  EXPECT_EQ(recipe.labels, base.recipe.labels);
  EXPECT_THAT(MessageOf(WithRules(base, "rules: {}\nmap: {}").status()),
              HasSubstr(":2: map: only"));
  EXPECT_THAT(MessageOf(WithRules(base, "rules:").status()), HasSubstr("no rules"));
}

class Files : public testing::Test {
 protected:
  Files() {
    std::string pattern = testing::TempDir() + "recipes-XXXXXX";
    folder_ = mkdtemp(pattern.data());
  }
  ~Files() override { fs::remove_all(folder_); }

  std::string Write(const std::string& name, const std::string& text) const {
    const fs::path path = fs::path(folder_) / name;
    fs::create_directories(path.parent_path());
    std::ofstream(path) << text;
    return path.string();
  }
  std::string Packed(const std::string& text) const {
    return OrFail(ReadRecipeFile(Write("main.yaml", text)));
  }

  std::string folder_;
};

TEST_F(Files, AreReadBeforeSendingAndMergedLeftToRight) {
  Write("small.yml", Small() + "name: small\nmap: {width: 90, height: 90}");
  Write("parts/wide.yaml", "extends: [../small.yml, base/grammar]\nmap: {width: 200}");
  Write("loose.json", R"({"extends": "small", "rules": {"vaults_apart": null}})");
  const std::string packed = Packed("extends: [parts/wide.yaml, loose]\nmap: {height: 70}");
  fs::remove_all(folder_);
  const Recipe recipe = Load(packed).recipe;
  EXPECT_EQ(recipe.name, "main");
  EXPECT_EQ(recipe.map.width, 200);
  EXPECT_EQ(recipe.map.height, 70);
  EXPECT_EQ(RuleNamed(recipe, "vaults_apart"), nullptr);
}

TEST_F(Files, KeepTheirNamesAndLinesInErrors) {
  const std::string parent = Write("parent.yaml", Small() + "\r\nmap: {width: wide}");
  EXPECT_THAT(Refusal(Packed("extends: parent.yaml")), StartsWith(parent + ":4: map.width: "));
  EXPECT_THAT(Refusal(Packed("\nextends: gone.yaml")),
              HasSubstr("main.yaml:2: extends: there is no file"));
  EXPECT_THAT(Refusal(Packed("extends: cript")), HasSubstr("did you mean \"crypt\"?"));
  EXPECT_THAT(MessageOf(ReadRecipeFile(folder_ + "/gone.yaml").status()),
              HasSubstr("No such file"));
  EXPECT_THAT(MessageOf(ReadRecipeFile(folder_).status()), HasSubstr("Is a directory"));
}

TEST_F(Files, AreNeverOpenedForARequest) {
  const std::string path = Write("private.yaml", Small());
  EXPECT_THAT(Refusal("extends: " + path), HasSubstr("the service opens none"));
  EXPECT_THAT(Refusal(Pack({{folder_ + "/a.yaml", "extends: private.yaml"}})),
              HasSubstr("no file"));
  EXPECT_TRUE(absl::IsNotFound(LoadRecipe({.name = path}).status()));
}

TEST_F(Files, ACycleOrAnEndlessChainIsRefused) {
  Write("other.yaml", "extends: ./main.yaml");
  EXPECT_THAT(Refusal(Packed("extends: other.yaml")),
              HasSubstr("other.yaml:1: extends: a cycle: "));
  for (int i = 0; i < 40; ++i)
    Write(absl::StrCat(i, ".yaml"), absl::StrCat("extends: ", i + 1, ".yaml"));
  EXPECT_THAT(MessageOf(ReadRecipeFile(folder_ + "/0.yaml").status()), HasSubstr("32 files"));
}

TEST_F(Files, BuiltInTextsDoNotCountTowardsTheLimit) {
  Write("1.yaml", "extends: crypt");
  for (int i = 2; i < kMaxRecipeFiles; ++i) {
    Write(std::to_string(i) + ".yaml", "extends: " + std::to_string(i - 1) + ".yaml");
  }
  EXPECT_EQ(Refusal(Packed("extends: " + std::to_string(kMaxRecipeFiles - 1) + ".yaml")),
            "(not refused)");
}

TEST_F(Files, AChanceDropsTheBuiltInExceptionsToItInEitherOrder) {
  Write("mine.yaml", "roles: {hall: {loot: {chance: 0}}}");
  for (const std::string order : {"[mine.yaml, crypt]", "[crypt, mine.yaml]"}) {
    const Recipe recipe = Load(Packed("extends: " + order)).recipe;
    const RolePopulation& hall = std::ranges::find(recipe.roles, "hall", &Role::name)->population;
    EXPECT_EQ(hall.loot.chances.usual, 0) << order;
    EXPECT_FALSE(hall.loot.chances.dead_end.has_value()) << order;
    EXPECT_EQ(hall.enemy_chances.key, 100) << order;
  }
}

TEST_F(Files, AdditionsGiveWayToAFileThatIsMergedBeforeThem) {
  const auto under_crypt = [&](const std::string& mine) {
    Write("mine.yaml", mine);
    return Load(Packed("extends: [mine.yaml, crypt]"));
  };
  const auto at = [](const LoadedRecipe& loaded, const std::vector<std::string>& keys) {
    const Node* node = loaded.resolved.get();
    for (const std::string& key : keys) node = node == nullptr ? nullptr : node->Find(key);
    return node == nullptr ? "(none)" : node->text;
  };
  const LoadedRecipe named = under_crypt(R"(
productions: {escalation: {hub: {rooms: hall}}}
quests: {the_cold_lamp: {text: Mine., steps: [{thing: wick}]}}
flows: {two_routes: {rooms: {a: hall}, links: [[in, a], [a, out]]}}
)");
  EXPECT_EQ(at(named, {"productions", "escalation", "hub", "flow"}), "(none)");
  EXPECT_EQ(at(named, {"quests", "the_cold_lamp", "text"}), "Mine.");
  EXPECT_EQ(at(named, {"productions", "buildup", "two_routes", "flow"}), "(none)");
  EXPECT_EQ(at(named, {"productions", "buildup", "lock_first", "flow"}), "lock_first");

  const LoadedRecipe clashing = under_crypt("props: {vigil_lamp: {}}");
  EXPECT_EQ(at(clashing, {"quests", "the_cold_lamp"}), "(none)");
  EXPECT_EQ(at(clashing, {"productions", "escalation", "hub", "flow"}), "hub");

  const LoadedRecipe removing = under_crypt(R"(
extends: [base/grammar, base/cycles]
flows: {hub: null}
productions: {side_trip: {treasure: null, guarded_treasure: {weight: 0}}}
)");
  EXPECT_EQ(at(removing, {"productions", "escalation", "hub"}), "(none)");
  EXPECT_EQ(at(removing, {"productions", "side_trip", "treasure"}), "(none)");
  EXPECT_EQ(at(removing, {"productions", "side_trip", "guarded_treasure", "weight"}), "0");
  EXPECT_EQ(at(removing, {"productions", "buildup", "lock_first", "flow"}), "lock_first");
}

TEST_F(Files, AUsersTempleWinsOverTheBuiltInOne) {
  EXPECT_EQ(Load(Packed("extends: temple")).recipe.map.layout, Layout::kScreens);
  Write("temple.yaml", "extends: ruins");
  EXPECT_EQ(Load(Packed("extends: temple")).recipe.map.layout, Layout::kClusters);
  const Catalogue catalogue = OrFail(Catalogue::WithDirectory(folder_));
  for (const char* name : {"temple", "main"}) {
    EXPECT_EQ(OrFail(LoadRecipe({name}, catalogue)).recipe.map.layout, Layout::kClusters);
  }
}

TEST_F(Files, AUsersTempleMayExtendTheBuiltInOneWhichKeepsItsFragments) {
  const std::string path = Write("temple.yaml", "extends: temple\ncontent: {depth: 9}");
  Write("base/screens.yaml", "content: {players: 7}");
  const Catalogue catalogue = OrFail(Catalogue::WithDirectory(folder_));
  for (const Recipe& recipe : {Load(OrFail(ReadRecipeFile(path))).recipe,
                               OrFail(LoadRecipe({"temple"}, catalogue)).recipe}) {
    EXPECT_EQ(recipe.population.depth, 9);
    EXPECT_EQ(recipe.population.players, 1);
    EXPECT_FALSE(recipe.architecture.prefabs.empty());
  }
}

TEST_F(Files, ADirectoryAddsRecipesAndFragments) {
  Write("parts/wide.yaml", "map: {width: 200}");
  Write("mine.yaml", "extends: [crypt, parts/wide]");
  Write("deep.JSON", R"({"extends": "mine.yaml", "content": {"depth": 9}})");
  Write("notes.txt", "Not a recipe.");
  Write("..data/mine.yaml", "Not a recipe.");
  const Catalogue catalogue = OrFail(Catalogue::WithDirectory(folder_ + "/"));
  EXPECT_THAT(catalogue.Names(), IsSupersetOf({"crypt", "deep", "mine"}));
  EXPECT_EQ(OrFail(LoadRecipe({.name = "deep"}, catalogue)).recipe.map.width, 200);
  EXPECT_EQ(OrFail(LoadRecipe({.text = "extends: deep"}, catalogue)).recipe.population.depth, 9);
}

TEST_F(Files, ABadDirectoryIsRefusedWhole) {
  const auto refusal = [&] { return MessageOf(Catalogue::WithDirectory(folder_).status()); };
  const std::string path = Write("mine.yaml", "extends: crypt\nmaps: {}");
  EXPECT_THAT(refusal(), StartsWith(path + ":2: maps: "));
  Write("crypt.yaml", Small());
  EXPECT_THAT(refusal(), HasSubstr("\"crypt\" is taken by built-in crypt.yaml"));
  fs::remove_all(folder_);
  EXPECT_THAT(refusal(), HasSubstr("No such file"));
}

}  // namespace
}  // namespace undercroft
