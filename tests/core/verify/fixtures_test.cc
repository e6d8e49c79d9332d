// Dungeons and recipes of a release, which every later one must open whole.

#include <algorithm>
#include <filesystem>
#include <set>

#include "core/base/limits.h"
#include "core/formats/export/export.h"
#include "core/formats/messages/dungeon.h"
#include "core/formats/recipe/load.h"
#include "core/generate/floors.h"
#include "core/model/digest.h"
#include "core/verify/rules.h"
#include "core/verify/run.h"
#include "tests/core/verify/samples.h"
#include "tests/support/fixtures.h"
#include "tests/support/seeds.h"

namespace undercroft {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::FieldsAre;
using ::testing::IsEmpty;
using ::testing::Not;

// The floors in these files of the folder `dungeons`.
std::vector<Dungeon> OpenAll(const std::vector<fs::path>& names) {
  std::vector<Dungeon> floors;
  for (const fs::path& name : names) {
    const v1::SavedRun run = OrFail(ParseSavedRun(BytesOf("tests/fixtures/dungeons" / name)));
    for (const v1::Dungeon& floor : run.floors()) floors.push_back(OrFail(FromMessage(floor)));
  }
  return floors;
}

Dungeon Open(const fs::path& name) { return OpenAll({name}).at(0); }

// Calls `check` with each saved dungeon, and each floor of a saved run.
void ForEachDungeon(auto check) {
  for (const fs::path& path : Fixtures("dungeons")) {
    SCOPED_TRACE(path.string());
    for (const Dungeon& dungeon : OpenAll({path.filename()})) check(dungeon, path);
  }
}

// The run "gen2-tower" as JSON, and as a binary file for each floor.
std::vector<std::vector<Dungeon>> Towers() {
  return {OpenAll({"gen2-tower.json"}),
          OpenAll({"gen2-tower-1.binpb", "gen2-tower-2.binpb", "gen2-tower-3.binpb"})};
}

// The names of the terrains that some tile has.
std::set<std::string> TerrainsOnTiles(const Dungeon& dungeon) {
  std::set<std::string> names;
  for (size_t i = 0; i < dungeon.terrain_runs.size(); i += 2) {
    const int number = dungeon.terrain_runs[i];
    if (number != 0) names.insert(dungeon.terrains.at(number - 1).name);
  }
  return names;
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

// Those of each floor and of the whole run, and stairs that do not meet.
std::vector<Fault> BrokenRules(const Recipe& recipe, const std::vector<Dungeon>& floors) {
  std::vector<Fault> faults = CheckRun(floors);
  if (!faults.empty()) return faults;
  WorkMeter meter;
  for (const Dungeon& floor : floors) CheckRules(recipe, floor, faults, meter);
  CheckRunRules(recipe, floors, faults, meter);
  return faults;
}

TEST(SavedDungeons, KeepTheirGuaranteesAndDigests) {
  ForEachDungeon([](const Dungeon& dungeon, const fs::path&) {
    EXPECT_THAT(CheckGuarantees(dungeon), IsEmpty());
    EXPECT_EQ(ComputeDigests(dungeon).digest, dungeon.digest);
    EXPECT_EQ(ComputeDigests(dungeon).layout_digest, dungeon.layout_digest);
  });
}

TEST(SavedDungeons, LoseNothingWhenSavedAgain) {
  for (const fs::path& path : Fixtures("dungeons")) {
    v1::SavedRun again;
    for (const Dungeon& floor : OpenAll({path.filename()})) ToMessage(floor, *again.add_floors());
    // The binary form also holds any field that this release no longer knows.
    EXPECT_TRUE(again.SerializeAsString() ==
                OrFail(ParseSavedRun(BytesOf(path))).SerializeAsString())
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
  ForEachDungeon([&](const Dungeon& dungeon, const fs::path&) {
    for (const auto& [format, mark] : formats) {
      const std::string file =
          OrFail(Export(dungeon, {.format = format, .cell_pixels = kCellPixels}));
      EXPECT_NE(file.find(mark), std::string::npos) << "no " << mark;
    }
  });
}

// These recipes inherit nothing, so no change to a built-in one can excuse a fault.
TEST(SavedDungeons, KeepTheRulesOfTheirSavedRecipes) {
  for (const fs::path name : {"v1-keep.binpb", "0.1.0-mine.json", "gen2-barrow.json",
                              "gen2-fort.binpb", "gen2-sluice.json"}) {
    EXPECT_THAT(BrokenRules(Load(name.stem()), Open(name)), IsEmpty()) << name;
  }
}

TEST(SavedDungeons, ComeAgainFromTheirSeedsUntilTheGeneratorAndSoTheFingerprintChanges) {
  ForEachDungeon([](const Dungeon& saved, const fs::path& path) {
    if (path.filename().string().starts_with("v1-")) return;  // From before the first release.
    const Recipe recipe = Load(saved.recipe, saved.overrides);
    if (saved.generator_version == kGeneratorVersion) {
      EXPECT_EQ(recipe.fingerprint, saved.fingerprint);
      EXPECT_EQ(OrFail(GenerateFloors(recipe, saved.seed, std::max(saved.floor, 1))).back().digest,
                saved.digest);
    } else {
      EXPECT_NE(recipe.fingerprint, saved.fingerprint);
    }
  });
}

TEST(SavedDungeons, KeepTheirKindsOfKeysAndDoors) {
  for (const char* name : {"gen2-sluice.json", "gen2-sluice.binpb"}) {
    SCOPED_TRACE(name);
    const Dungeon dungeon = Open(name);
    EXPECT_THAT(dungeon.keys,
                ElementsAre(FieldsAre("crank", KeyKind::kKept), FieldsAre("token", KeyKind::kSpent),
                            FieldsAre("valve", KeyKind::kSwitch)));
    EXPECT_THAT(dungeon.links, Contains(Field(&Link::shut_by, ElementsAre("valve"))).Times(1));
    EXPECT_THAT(dungeon.links, Contains(Field(&Link::opens_from, 7)).Times(1));
    EXPECT_THAT(dungeon.solution, Contains(Field(&SolutionStep::key, "token")).Times(2));
    EXPECT_THAT(dungeon.entities,
                Contains(Field(&Entity::properties, Properties{{"metal", "brass"}})).Times(2));
  }
}

TEST(SavedDungeons, KeepTheirFlowsAndWhichRoomsBarTheWay) {
  for (const std::string form : {".json", ".binpb"}) {
    SCOPED_TRACE(form);
    const Dungeon drawn = Open("gen2-sluice" + form);
    EXPECT_THAT(drawn.rooms, Contains(Field(&Room::flow, "sluice")).Times(8));
    EXPECT_THAT(drawn.rooms,
                Contains(AllOf(Field(&Room::name, "tank"), Field(&Room::bars_way, true))));
    const Dungeon spliced = Open("gen2-barrow" + form);
    EXPECT_THAT(spliced.rooms,
                Contains(AllOf(Field(&Room::flow, "detour"), Field(&Room::name, "niche"))));
    EXPECT_THAT(spliced.rooms,
                Contains(AllOf(Field(&Room::role, "miniboss"), Field(&Room::bars_way, false))));
  }
}

TEST(SavedDungeons, KeepTheirTerrain) {
  for (const std::string form : {".json", ".binpb"}) {
    SCOPED_TRACE(form);
    const Dungeon sluice = Open("gen2-sluice" + form);
    EXPECT_THAT(TerrainsOnTiles(sluice),
                ElementsAre("algae", "door", "pipe", "planks", "race", "scenery", "silt", "tiles"));
    EXPECT_THAT(sluice.terrains,
                Contains(Terrain{"race", tile::kChasm, "#2a5d8f", {{"current", "strong"}}}));
    EXPECT_THAT(TerrainsOnTiles(Open("gen2-barrow" + form)), ElementsAre("bog", "peat"));
    const Dungeon fort = Open("gen2-fort" + form);
    EXPECT_THAT(TerrainsOnTiles(fort), ElementsAre("ashlar", "ditch"));
    EXPECT_EQ(fort.terrains.at(0).tile, tile::kRock);
  }
}

TEST(SavedRuns, KeepTheirFloorsAndStairs) {
  for (const std::vector<Dungeon>& floors : Towers()) {
    ASSERT_THAT(floors, ElementsAre(Field(&Dungeon::floor, 1), Field(&Dungeon::floor, 2),
                                    Field(&Dungeon::floor, 3)));
    EXPECT_EQ(floors[0].floors, 3);
    EXPECT_EQ(floors[0].entry_point, (Point{3, 3}));
    EXPECT_EQ(floors[2].entry_point, (Point{12, 3}));
    EXPECT_EQ(floors[2].origin, (Point{-3, 18}));
  }
}

TEST(SavedRuns, VerifyAsAWhole) {
  for (const char* name : {"gen2-tower", "gen2-printed-tower"}) {
    const Recipe recipe = Load(name);
    for (const std::vector<Dungeon>& floors : Towers()) {
      EXPECT_THAT(BrokenRules(recipe, floors), IsEmpty()) << name;
    }
  }
}

TEST(SavedRuns, ComeAgainFromTheirPrintedRecipeUntilTheGeneratorChanges) {
  const std::vector<Dungeon> saved = OpenAll({"gen2-tower.json"});
  if (saved[0].generator_version != kGeneratorVersion) return;
  const std::vector<Dungeon> made = OrFail(GenerateRun(Load("gen2-printed-tower"), saved[0].seed));
  EXPECT_TRUE(std::ranges::equal(made, saved, {}, &Dungeon::digest, &Dungeon::digest));
}

TEST(SavedRecipes, MakeDungeonsThatKeepTheirRules) {
  for (const fs::path& path : Fixtures("recipes")) {
    if (fs::is_directory(path)) continue;
    const Recipe recipe = Load(path.stem());
    for (const std::string& seed : SweepSeeds(2)) {
      SCOPED_TRACE(path.string() + ", seed " + seed);
      const std::vector<Dungeon> floors = OrFail(GenerateRun(recipe, seed));
      EXPECT_GT(floors[0].rooms.size(), 8);
      for (const Dungeon& floor : floors) EXPECT_THAT(CheckGuarantees(floor), IsEmpty());
      EXPECT_THAT(BrokenRules(recipe, floors), IsEmpty());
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

TEST(SavedRecipes, GiveTheKeysPrefabsFeaturesAndFloorsThatTheyDemand) {
  const Dungeon sluice = OrFail(Generate(Load("gen2-sluice"), "1"));
  EXPECT_THAT(sluice.keys,
              ElementsAre(FieldsAre("crank", KeyKind::kKept), FieldsAre("token", KeyKind::kSpent),
                          FieldsAre("valve", KeyKind::kSwitch)));
  EXPECT_THAT(sluice.links, Contains(Field(&Link::shut_by, ElementsAre("valve"))));
  EXPECT_THAT(sluice.links, Contains(Field(&Link::opens_from, Not(0))));
  EXPECT_THAT(sluice.rooms, Contains(Field(&Room::prefab, "pump_room")).Times(1));
  EXPECT_THAT(TerrainsOnTiles(sluice),
              testing::IsSupersetOf({"algae", "door", "planks", "race", "scenery", "tiles"}));

  const Dungeon barrow = OrFail(Generate(Load("gen2-barrow"), "1"));
  EXPECT_THAT(barrow.rooms, Contains(Field(&Room::role, "warden")));
  EXPECT_THAT(barrow.solution, Contains(Field(&SolutionStep::key, "torc")));
  EXPECT_THAT(TerrainsOnTiles(barrow), Contains("bog"));
  EXPECT_THAT(TerrainsOnTiles(OrFail(Generate(Load("gen2-fort"), "1"))),
              testing::IsSupersetOf({"ashlar", "ditch"}));

  const std::vector<Dungeon> tower = OrFail(GenerateRun(Load("gen2-tower"), "2"));
  ASSERT_EQ(tower.size(), 3);
  EXPECT_EQ(tower[0].entry_point, (Point{3, 3}));
  EXPECT_THAT(tower[1].rooms, testing::Each(Field(&Room::bounds, Field(&Rect::width, 5))));
  EXPECT_THAT(tower[1].keys, ElementsAre(FieldsAre("coin", KeyKind::kSpent)));
  EXPECT_THAT(tower[2].entities, Contains(Field(&Entity::name, "crown")).Times(1));
  EXPECT_EQ(OrFail(GenerateRun(Load("gen2-undercrypt"), "1")).size(), 2);
}

}  // namespace
}  // namespace undercroft
