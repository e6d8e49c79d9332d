// A dungeon held against a recipe that it does not keep.
#include "core/verify/settings.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "core/generate/generate.h"
#include "tests/support/recipes.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::vector<std::string> FaultsWith(const std::vector<std::string>& overrides,
                                    const Dungeon& dungeon) {
  std::vector<Fault> faults;
  CheckSettings(TestRecipe("crypt", overrides), dungeon, faults);
  std::vector<std::string> messages;
  messages.reserve(faults.size());
  for (const Fault& fault : faults) messages.push_back(fault.message);
  return messages;
}

TEST(Settings, ThatADungeonDoesNotKeepAreNamed) {
  const Dungeon dungeon = OrFail(Generate(TestRecipe("crypt"), "1"));
  EXPECT_THAT(FaultsWith({}, dungeon), IsEmpty());
  for (const auto& [setting, named] : std::vector<std::pair<std::string, std::string>>{
           {"roles.boss.size=40", "roles.boss.size"},
           {"roles.exit.size.width=3", "roles.exit.size"},
           {"roles.exit.size.height=3", "roles.exit.size"},
           {"path.landmarks.miniboss={progress: 10}", "path.landmarks"},
           {"path.landmarks.boss={before_exit: 2}", "path.landmarks"},
           {"play.spawn_tiles=1", "play.spawn_tiles"},
           {"path.steps=60", "path.steps"},
           {"branches.rooms=500", "branches.rooms"},
           {"branches.loops=100", "branches.loops"},
           {"locks.count=30", "locks.count"},
           {"map.width=999", "map.width"},
           {"map.height=999", "map.height"}}) {
    EXPECT_THAT(FaultsWith({setting}, dungeon), Contains(HasSubstr(named))) << setting;
  }
  EXPECT_THAT(FaultsWith({R"(prefabs.pen.map="##+##\n#...#\n#...#\n#...#\n#####")",
                          "roles.exit={shapes: [], prefabs: [pen]}"},
                         dungeon),
              Contains(HasSubstr("roles.exit.prefabs")));
}

TEST(Settings, IncludeWhatEnemiesCost) {
  Dungeon dungeon = OrFail(Generate(TestRecipe("crypt"), "1"));
  --std::ranges::find(dungeon.rooms, "boss", &Room::role)->encounter.spent;
  EXPECT_THAT(FaultsWith({}, dungeon), Contains(HasSubstr("its encounter spent")));
}

TEST(Settings, LetTheFirstVersionsLandmarksStandWhereItPartedThem) {
  Dungeon dungeon = OrFail(Generate(TestRecipe("crypt"), "1"));
  dungeon.generator_version = 1;
  EXPECT_THAT(FaultsWith({"path.landmarks.boss={before_exit: 2}"}, dungeon), IsEmpty());
  EXPECT_THAT(FaultsWith({"path.landmarks.miniboss={progress: 10}"}, dungeon),
              Contains(HasSubstr("path.landmarks")));
}

}  // namespace
}  // namespace undercroft
