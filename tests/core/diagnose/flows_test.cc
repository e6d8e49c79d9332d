// Proofs and warnings for recipes with flows.
#include <gmock/gmock.h>

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/base/random.h"
#include "core/diagnose/prove.h"
#include "core/diagnose/unused.h"
#include "core/generate/generate.h"
#include "core/verify/rules.h"
#include "tests/support/random_rules.h"
#include "tests/support/recipes.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kTomb = R"(
roles: {entry: {}, exit: {}, hall: {}, shrine: {}, vault: {}, boss: {}, chamber: {}}
keys: {boss_key: {}}
productions: {passage: {one: {rooms: chamber}}}
path: {flow: tomb}
flows:
  tomb:
    rooms:
      {gate: entry, hub: hall, chapel: {role: shrine, holds: boss_key}, pit: vault, lair: boss,
       stairs: exit}
    links:
      - [gate, hub]
      - {from: hub, to: chapel, through: {rooms: {min: 1, max: 3}, production: passage}}
      - {from: chapel, to: gate, opens_from: chapel}
      - {from: hub, to: pit, kind: drop}
      - {from: pit, to: lair, opens_from: pit, keys: boss_key}
      - [pit, chapel]
      - {from: hub, to: lair, keys: boss_key, through: {rooms: {min: 0, max: 1}, production: passage}}
      - [lair, stairs]
)";

std::string ProofAgainst(const std::string& rule) {
  return std::string(RefuseProvedConflict(TestRecipe(kTomb, {"rules.it=" + rule})).message());
}

TEST(DrawnConflicts, NameTheRuleAndTheRoom) {
  for (const auto& [rule, reason] : std::vector<std::pair<std::string, std::string>>{
           {"{count: {max: 5}}", "6 such rooms are drawn"},
           {"{rooms: {is: vault}, count: {max: 0}}", "1 such room is drawn"},
           {"{rooms: {is: hall}, exits: {max: 3}}", "`exits` of hub is 4"},
           {"{rooms: {is: hall}, exits: {is: drop, max: 0}}", "`exits` of hub is 1"},
           {"{rooms: {before: {is: boss, steps: 2}}, exits: {max: 2}}", "`exits` of hub is 4"},
           {"{rooms: {place: branch}, content: {is: key, max: 0}}", "chapel holds 1"},
           {"{rooms: {is: shrine}, distance: {to: {is: boss}, min: 3}}",
            "chapel is at most 2 from lair"}}) {
    EXPECT_THAT(ProofAgainst(rule),
                HasSubstr("the rule it cannot hold (proved): in the flow tomb, " + reason));
  }
}

TEST(DrawnConflicts, LeaveWhatSomeLengthOfAStretchAllows) {
  // The hub is next to the boss only where the stretch is empty.
  EXPECT_EQ(ProofAgainst("{rooms: {before: {is: boss, steps: 1}}, exits: {max: 2}}"), "");
  EXPECT_EQ(ProofAgainst("{rooms: {is: hall}, distance: {to: {is: boss}, min: 2}}"), "");
}

TEST(DrawnConflicts, CountsBesideAFlowSayNothingOfWhatItDraws) {
  const Recipe recipe = TestRecipe(
      kTomb, {"branches={rooms: 0, loops: 0}", "locks.count=0",
              "rules={a: {rooms: {place: branch}, count: {min: 2}}, "
              "b: {rooms: {is: entry}, exits: {is: locked, min: 1}}, c: {rooms: {is: hall}, count: "
              "{min: 1}}, d: {rooms: {is: hall}, exits: {is: drop, min: 1}}}"});
  EXPECT_EQ(RefuseProvedConflict(recipe), absl::OkStatus());
}

TEST(DrawnConflicts, NoDungeonKeepsARuleThatIsProvedImpossible) {
  const std::string text = absl::StrCat("extends: crypt\nrules: null\nbranches: {rooms: 2}", kTomb);
  const Recipe free = TestRecipe(text);
  std::vector<Dungeon> dungeons;
  for (int seed = 1; seed <= 8; ++seed)
    dungeons.push_back(OrFail(Generate(free, absl::StrCat(seed))));
  Random random(1);
  int proved = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const std::string rule = RandomRule(random);
    const Recipe recipe = TestRecipe(text, {"rules.it=" + rule});
    if (!ProveConflict(recipe)) continue;
    ++proved;
    for (const Dungeon& dungeon : dungeons) {
      WorkMeter meter;
      EXPECT_NE(MeasureRules(recipe, dungeon, meter).at(0).fault, "") << rule;
    }
  }
  EXPECT_GE(proved, 3);
}

TEST(DrawnWarnings, AreOfUnusedFlowsAndNotOfDrawnRoles) {
  std::vector<std::string> keys;
  const Recipe recipe =
      TestRecipe(kTomb, {"flows.spare={rooms: {a: entry, z: exit}, links: [[a, z]]}"});
  for (const Warning& warning : FindUnused(recipe, {})) {
    keys.push_back(absl::StrJoin(warning.key, "."));
  }
  EXPECT_THAT(keys, ElementsAre("flows.spare"));
}

}  // namespace
}  // namespace undercroft
