// Dungeons and recipes of a release, which every later one must open whole.

#include <filesystem>

#include "core/base/limits.h"
#include "core/formats/export/export.h"
#include "core/formats/messages/dungeon.h"
#include "core/formats/recipe/load.h"
#include "core/model/digest.h"
#include "core/verify/rules.h"
#include "tests/core/verify/samples.h"
#include "tests/support/fixtures.h"
#include "tests/support/seeds.h"

namespace undercroft {
namespace {

namespace fs = std::filesystem;
using ::testing::Contains;
using ::testing::Field;
using ::testing::IsEmpty;
using ::testing::Not;

Dungeon Open(const fs::path& path) {
  return OrFail(FromMessage(OrFail(ParseSavedDungeon(BytesOf(path)))));
}

// A recipe of the fixtures, by its file's stem, or else a built-in one.
Recipe Load(const std::string& name, const std::vector<std::string>& overrides = {}) {
  RecipeSource source = {.name = name};
  for (const fs::path& path : Fixtures("recipes")) {
    if (path.stem() == name) source = OrFail(RecipeFromArgument(path));
  }
  source.overrides = overrides;
  return OrFail(LoadRecipe(source)).recipe;
}

std::vector<Fault> BrokenRules(const Recipe& recipe, const Dungeon& dungeon) {
  std::vector<Fault> faults;
  CheckRules(recipe, dungeon, faults);
  return faults;
}

TEST(SavedDungeons, KeepTheirGuaranteesAndDigests) {
  for (const fs::path& path : Fixtures("dungeons")) {
    SCOPED_TRACE(path.string());
    const Dungeon dungeon = Open(path);
    EXPECT_THAT(CheckGuarantees(dungeon), IsEmpty());
    EXPECT_EQ(ComputeDigests(dungeon).digest, dungeon.digest);
    EXPECT_EQ(ComputeDigests(dungeon).layout_digest, dungeon.layout_digest);
  }
}

TEST(SavedDungeons, LoseNothingWhenSavedAgain) {
  for (const fs::path& path : Fixtures("dungeons")) {
    v1::Dungeon again;
    ToMessage(Open(path), again);
    // The binary form also holds any field that this release no longer knows.
    EXPECT_TRUE(again.SerializeAsString() ==
                OrFail(ParseSavedDungeon(BytesOf(path))).SerializeAsString())
        << path;
  }
}

TEST(SavedDungeons, Export) {
  constexpr int kCellPixels = 4;  // Painting is slow under the sanitizers.
  const std::pair<ExportFormat, const char*> formats[] = {{ExportFormat::kAscii, "#."},
                                                          {ExportFormat::kPng, "IEND"},
                                                          {ExportFormat::kSvg, "</svg>"},
                                                          {ExportFormat::kTmj, "\"tilesets\""},
                                                          {ExportFormat::kDd2vtt, "\"portals\""}};
  for (const fs::path& path : Fixtures("dungeons")) {
    const Dungeon dungeon = Open(path);
    for (const auto& [format, mark] : formats) {
      const std::string file =
          OrFail(Export(dungeon, {.format = format, .cell_pixels = kCellPixels}));
      EXPECT_NE(file.find(mark), std::string::npos) << path << " has no " << mark;
    }
  }
}

// These recipes inherit nothing, so no change to a built-in one can excuse a fault.
TEST(SavedDungeons, KeepTheRulesOfTheirSavedRecipes) {
  for (const fs::path name : {"v1-keep.binpb", "0.1.0-mine.json"}) {
    const Dungeon dungeon = Open("tests/fixtures/dungeons" / name);
    EXPECT_THAT(BrokenRules(Load(name.stem()), dungeon), IsEmpty()) << name;
  }
}

TEST(SavedDungeons, ComeAgainFromTheirSeedsUntilTheGeneratorAndSoTheFingerprintChanges) {
  for (const fs::path& path : Fixtures("dungeons")) {
    if (path.filename().string().starts_with("v1-")) continue;  // From before the first release.
    SCOPED_TRACE(path.string());
    const Dungeon saved = Open(path);
    const Recipe recipe = Load(saved.recipe, saved.overrides);
    if (saved.generator_version == kGeneratorVersion) {
      EXPECT_EQ(recipe.fingerprint, saved.fingerprint);
      EXPECT_EQ(OrFail(Generate(recipe, saved.seed)).digest, saved.digest);
    } else {
      EXPECT_NE(recipe.fingerprint, saved.fingerprint);
    }
  }
}

TEST(SavedRecipes, MakeDungeonsThatKeepTheirRules) {
  for (const fs::path& path : Fixtures("recipes")) {
    if (fs::is_directory(path)) continue;
    const Recipe recipe = Load(path.stem());
    for (const std::string& seed : SweepSeeds(2)) {
      SCOPED_TRACE(path.string() + ", seed " + seed);
      const Dungeon dungeon = OrFail(Generate(recipe, seed));
      EXPECT_GT(dungeon.rooms.size(), 8);
      EXPECT_THAT(CheckGuarantees(dungeon), IsEmpty());
      EXPECT_THAT(BrokenRules(recipe, dungeon), IsEmpty());
    }
  }
}

// These hold on every seed of every generator, because the recipe demands them.
TEST(SavedRecipes, GiveWhatTheyAddAndNothingThatTheyRemove) {
  const Recipe recipe = Load("0.1.0-abbey");
  for (const std::string& seed : SweepSeeds(3)) {
    SCOPED_TRACE("seed " + seed);
    const Dungeon dungeon = OrFail(Generate(recipe, seed));
    EXPECT_THAT(dungeon.rooms, Contains(Field(&Room::prefab, "desks")).Times(1));
    EXPECT_THAT(dungeon.solution, Contains(Field(&SolutionStep::key, "abbots_key")));
    EXPECT_THAT(dungeon.entities, Contains(Field(&Entity::name, "candle")).Times(testing::Ge(2)));
    EXPECT_THAT(dungeon.gameplay.quests, Contains(Field(&Quest::name, "the_lost_psalter")));
    EXPECT_THAT(dungeon.gameplay.skills, Contains(Field(&Skill::name, "prayer")));

    EXPECT_THAT(dungeon.rooms, Not(Contains(Field(&Room::role, "trial"))));
    EXPECT_THAT(dungeon.entities, Not(Contains(Field(&Entity::name, "gold"))));
    EXPECT_THAT(dungeon.gameplay.quests, Not(Contains(Field(&Quest::name, "the_silent_bell"))));
    EXPECT_THAT(dungeon.gameplay.skills, Not(Contains(Field(&Skill::name, "turn_undead"))));
  }
}

}  // namespace
}  // namespace undercroft
