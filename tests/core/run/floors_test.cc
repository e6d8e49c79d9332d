#include "core/generate/floors.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/model/digest.h"
#include "core/verify/rules.h"
#include "core/verify/run.h"
#include "core/verify/verify.h"
#include "tests/support/recipes.h"
#include "tests/support/runs.h"
#include "tests/support/seeds.h"

namespace undercroft {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr absl::string_view kOneAmulet = "run.rules.one={content: {is: amulet, min: 1, max: 1}}";

std::vector<std::string> Messages(const std::vector<Fault>& faults) {
  std::vector<std::string> messages;
  messages.reserve(faults.size());
  for (const Fault& fault : faults) messages.push_back(fault.guarantee + ": " + fault.message);
  return messages;
}

std::vector<std::string> FaultsOf(const Recipe& recipe, const std::vector<Dungeon>& floors) {
  std::vector<Fault> faults = CheckRun(floors);
  WorkMeter meter;
  CheckRunRules(recipe, floors, faults, meter);
  for (const Dungeon& floor : floors) {
    for (const Fault& fault : CheckGuarantees(floor)) faults.push_back(fault);
    CheckRules(recipe, floor, faults);
  }
  return Messages(faults);
}

TEST(Floors, DifferAndMeetAtTheStairs) {
  const Recipe recipe = TestRecipe(kSmallFloor, {"run.floors=100"});
  const std::vector<Dungeon> floors = FloorsOf(recipe, "1");
  ASSERT_EQ(floors.size(), 100U);
  EXPECT_EQ(floors[0].origin, Point());
  std::set<std::string> layouts = {floors[0].layout_digest};
  for (size_t i = 1; i < floors.size(); ++i) {
    EXPECT_EQ(floors[i - 1].origin + floors[i - 1].exit_point,
              floors[i].origin + floors[i].entry_point.value());
    layouts.insert(floors[i].layout_digest);
  }
  EXPECT_EQ(layouts.size(), 100U);
  EXPECT_THAT(FaultsOf(recipe, floors), IsEmpty());
}

TEST(Floors, AreTheSameAloneAsInTheRun) {
  const Recipe recipe = TestRecipe("descent");
  const std::vector<Dungeon> floors = FloorsOf(recipe, "7");
  EXPECT_EQ(OrFail(Generate(recipe, "7")).digest, floors[0].digest);
  const Recipe again = TestRecipe("descent");
  for (size_t i = floors.size() - 1; i > 0; --i) {
    EXPECT_EQ(OrFail(GenerateFloor(again, "7", StairsDownFrom(floors[i - 1]))).digest,
              floors[i].digest);
  }
}

TEST(Floors, AnEditMovesNothingAboveIt) {
  const Recipe recipe = TestRecipe("descent");
  const Recipe edited = TestRecipe("descent", {"run.floors.4.path.steps=20"});
  ASSERT_NE(recipe.fingerprint, edited.fingerprint);
  for (const std::string& seed : SweepSeeds(3)) {
    const std::vector<Dungeon> before = FloorsOf(recipe, seed);
    const std::vector<Dungeon> after = FloorsOf(edited, seed);
    for (int i = 0; i < 3; ++i) EXPECT_EQ(before[i].digest, after[i].digest);
    EXPECT_NE(before[3].layout_digest, after[3].layout_digest);
  }
}

TEST(Floors, ARecipeWithNoRunIsItsUsualDungeon) {
  const Recipe recipe = TestRecipe("crypt");
  const std::vector<Dungeon> floors = FloorsOf(recipe, "1");
  ASSERT_EQ(floors.size(), 1U);
  EXPECT_EQ(floors[0].digest, OrFail(Generate(recipe, "1")).digest);
  EXPECT_EQ(floors[0].floors, 0);
  EXPECT_THAT(FaultsOf(recipe, floors), IsEmpty());
  EXPECT_EQ(FloorsOf(TestRecipe("crypt", {"run.floors=2"}), "1")[0].layout_digest,
            floors[0].layout_digest);

  // As a client that does not know the field would send it back.
  Dungeon older = floors[0];
  older.entry_point.reset();
  EXPECT_EQ(ComputeDigests(older).digest, floors[0].digest);
  EXPECT_THAT(CheckGuarantees(older), IsEmpty());
}

TEST(Floors, AFailureNamesItsFloor) {
  const Recipe recipe =
      TestRecipe(kSmallFloor, {"run.floors=[{}, {map: {width: 12, height: 12}}, {}]"});
  EXPECT_THAT(MessageOf(GenerateRun(recipe, "1").status()), testing::StartsWith("floor 2: "));
  EXPECT_TRUE(GenerateFloors(recipe, "1", 1).ok());
  for (const int floor : {-1, 0, 4}) {
    EXPECT_THAT(MessageOf(GenerateFloors(recipe, "1", floor).status()),
                HasSubstr("the run has floors 1 to 3"));
  }
}

TEST(Verifying, FindsWhatIsWrongWithARun) {
  const Recipe recipe = TestRecipe(kSmallFloor, {"run.floors=3", std::string(kOneAmulet)});
  const std::vector<Dungeon> sound = FloorsOf(recipe, "1");
  ASSERT_THAT(FaultsOf(recipe, sound), IsEmpty());
  const auto broken = [&](auto change) {
    std::vector<Dungeon> floors = sound;
    change(floors);
    return FaultsOf(recipe, floors);
  };
  using Floors = std::vector<Dungeon>;
  EXPECT_THAT(broken([](Floors& run) { ++run[2].origin.x; }),
              ElementsAre(HasSubstr("run: the stairs do not meet: floor 2")));
  EXPECT_THAT(broken([](Floors& run) { run.pop_back(); }),
              Contains("run: it ends at floor 2 of 3"));
  EXPECT_THAT(broken([](Floors& run) { run.erase(run.begin()); }),
              Contains("run: it starts at floor 2"));
  EXPECT_THAT(broken([](Floors& run) { std::swap(run[1], run[2]); }),
              Contains("run: floor 3 follows floor 1"));
  EXPECT_THAT(broken([&](Floors& run) { run[1] = FloorsOf(recipe, "2")[1]; }),
              Contains(HasSubstr("its seed differs")));
  EXPECT_THAT(broken([](Floors& run) {
                for (Dungeon& floor : run) {
                  std::erase_if(floor.entities,
                                [](const Entity& it) { return it.name == "amulet"; });
                }
              }),
              Contains("rules: one: the total is 0 on floors 1 to 3, below the minimum of 1"));
}

TEST(Verifying, FindsWhatIsWrongWithAFloor) {
  const Dungeon sound = FloorsOf(TestRecipe(kSmallFloor, {"run.floors=2"}), "1")[1];
  const auto broken = [&](auto change) {
    Dungeon floor = sound;
    change(floor);
    EXPECT_NE(ComputeDigests(floor).digest, sound.digest);
    return Messages(CheckGuarantees(floor));
  };
  EXPECT_THAT(broken([](Dungeon& floor) { floor.floor = 3; }), Contains(HasSubstr("floor 3 of 2")));
  EXPECT_THAT(broken([](Dungeon& floor) { floor.origin.y = kEndless; }),
              Contains(HasSubstr("its origin")));
  EXPECT_THAT(broken([](Dungeon& floor) { floor.entry_point = {-1, 0}; }),
              Contains(HasSubstr("the entry point is off the map")));
  EXPECT_THAT(broken([](Dungeon& floor) { floor.entry_point = floor.exit_point; }),
              Contains(HasSubstr("entities: the entry point")));
}

TEST(Verifying, AFloorMustLeadBackToItsEntry) {
  const std::string jump = absl::StrCat(kSmallFloor, R"(
flows:
  jump:
    rooms: {top: entry, ledge: room, foot: room, end: exit}
    links: [[top, ledge], {from: ledge, to: foot, kind: drop}, [foot, end]]
)");
  Dungeon dungeon = OrFail(Generate(TestRecipe(jump, {"path.flow=jump"}), "1"));
  dungeon.floor = dungeon.floors = 1;
  EXPECT_THAT(Messages(CheckGuarantees(dungeon)), ElementsAre(HasSubstr("cut off from the entry")));
}

TEST(Descent, ChangesGrowsHarderAndHasOneBossAndOneArtefact) {
  const Recipe recipe = TestRecipe("descent");
  std::vector<int> spent(FloorCount(recipe));
  ASSERT_GE(spent.size(), 5U);
  std::set<int> artefact_floors;
  for (const std::string& seed : SweepSeeds(15)) {
    SCOPED_TRACE(seed);
    const std::vector<Dungeon> floors = FloorsOf(recipe, seed);
    EXPECT_THAT(FaultsOf(recipe, floors), IsEmpty());
    int artefacts = 0;
    std::set<std::set<std::string>> looks;
    for (const Dungeon& floor : floors) {
      const int bosses = floor.floor == floor.floors ? 1 : 0;
      EXPECT_EQ(CountRole(floor, "boss"), bosses);
      EXPECT_EQ(CountNamed(floor, "ashen_king"), bosses);
      artefacts += CountNamed(floor, "first_flame");
      if (CountNamed(floor, "first_flame") > 0) artefact_floors.insert(floor.floor);
      for (const Room& room : floor.rooms) spent[floor.floor - 1] += room.encounter.spent;
      std::set<std::string> terrains;
      for (const Terrain& terrain : floor.terrains) terrains.insert(terrain.name);
      looks.insert(terrains);
    }
    EXPECT_EQ(artefacts, 1);
    EXPECT_EQ(looks.size(), floors.size());
  }
  EXPECT_THAT(artefact_floors, ElementsAre(3, 4, 5));
  EXPECT_TRUE(std::ranges::is_sorted(spent)) << testing::PrintToString(spent);
}

}  // namespace
}  // namespace undercroft
