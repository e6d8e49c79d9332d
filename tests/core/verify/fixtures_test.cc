// Files that a release wrote, which every later one must open. They are added to, never remade.

#include <filesystem>
#include <fstream>
#include <sstream>

#include "core/formats/export/export.h"
#include "core/formats/messages/dungeon.h"
#include "core/formats/recipe/load.h"
#include "core/model/digest.h"
#include "core/verify/rules.h"
#include "tests/core/verify/samples.h"

namespace undercroft {
namespace {

namespace fs = std::filesystem;

void ForEachFixture(const std::string& folder, const std::function<void(const fs::path&)>& check) {
  int count = 0;
  for (const fs::path& path : fs::directory_iterator("tests/fixtures/" + folder)) {
    SCOPED_TRACE(path.string());
    check(path);
    ++count;
  }
  EXPECT_GE(count, 3);
}

Dungeon Open(const fs::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return OrFail(FromMessage(OrFail(ParseSavedDungeon(bytes.str()))));
}

Recipe Load(const fs::path& path) {
  return OrFail(LoadRecipe(OrFail(RecipeFromArgument(path)))).recipe;
}

TEST(Fixtures, SavedDungeonsKeepTheirGuaranteesAndDigests) {
  ForEachFixture("dungeons", [](const fs::path& path) {
    const Dungeon dungeon = Open(path);
    EXPECT_THAT(CheckGuarantees(dungeon), testing::IsEmpty());
    EXPECT_EQ(ComputeDigests(dungeon).digest, dungeon.digest);
    EXPECT_EQ(ComputeDigests(dungeon).layout_digest, dungeon.layout_digest);
    EXPECT_THAT(OrFail(Export(dungeon, {ExportFormat::kSvg})), testing::HasSubstr("</svg>"));
  });
}

TEST(Fixtures, SavedRecipesStillMakeDungeons) {
  ForEachFixture("recipes", [](const fs::path& path) {
    EXPECT_GT(OrFail(Generate(Load(path), "1")).rooms.size(), 8);
  });
}

TEST(Fixtures, ASavedDungeonKeepsTheRulesOfItsSavedRecipe) {
  std::vector<Fault> faults;
  CheckRules(Load("tests/fixtures/recipes/v1-keep.json"),
             Open("tests/fixtures/dungeons/v1-keep.binpb"), faults);
  EXPECT_THAT(faults, testing::IsEmpty());
}

}  // namespace
}  // namespace undercroft
