// An added rule must steer the search to dungeons that luck would seldom give.
#include <gtest/gtest.h>

#include <cstdlib>
#include <string>

#include "absl/strings/str_cat.h"
#include "core/generate/generate.h"
#include "core/verify/rules.h"
#include "tests/support/random_rules.h"
#include "tests/support/recipes.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

struct Intent {
  const char* name;
  const char* rule;
  bool rare = true;  // Whether plain crypt meets it on under a third of its seeds.
  const char* corridors = "corridors.mode=straight";  // Straight ones hardly ever bend unasked.
  int seeds = 120;
};

void PrintTo(const Intent& intent, std::ostream* out) { *out << intent.rule; }

constexpr Intent kIntents[] = {
    {"three_vaults", "{rooms: {is: vault}, count: {min: 3, max: 3}}"},
    // About 92% come at the first attempt, which few seeds cannot tell from the mark.
    {.name = "shrine_in_each_quadrant",
     .rule = "{rooms: {is: shrine}, count: {per: quadrant, min: 1}}",
     .seeds = 1000},
    {"lairs_on_the_path", "{rooms: {is: lair, place: path}, count: {min: 2}}"},
    {"few_fights", "{rooms: {is: dense}, count: {max: 4}}"},
    {"two_pickups_a_vault", "{rooms: {is: vault}, content: {is: pickup, min: 2, max: 2}}", false},
    {"rich_vaults", "{rooms: {is: vault}, content: {is: pickup, min: 5}}"},
    {"miniboss_holds_a_key", "{rooms: {is: miniboss}, content: {is: key, min: 1}}"},
    {"few_enemies", "{content: {is: enemy, per: dungeon, max: 20}}"},
    {"bushy_start", "{rooms: {progress: {max: 25}}, branch_ratio: {min: 78}}"},
    {"tight_end", "{rooms: {progress: {min: 50}}, branch_ratio: {max: 20}}"},
    {"winding", "{reversals: {min: 7}}"},
    {"never_back", "{reversals: {max: 0}}"},
    {"fights_apart", "{rooms: {is: dense}, distance: {to: {is: dense}, min: 3}}"},
    {"rest_near_miniboss",
     "{rooms: {is: miniboss}, distance: {to: {is: shrine, place: branch}, max: 2}}"},
    {"vaults_locked", "{rooms: {is: vault}, exits: {is: locked, min: 1}}", false},
    {"miniboss_locked_in", "{rooms: {is: miniboss}, exits: {is: locked, min: 2}}"},
    {"vaults_hidden", "{rooms: {is: vault}, exits: {is: secret, min: 1}}"},
    {"halls_open", "{rooms: {is: hall}, exits: {is: open, min: 1}}"},
    {"halls_are_hubs", "{rooms: {is: hall}, exits: {min: 3}}"},
    {"no_late_dead_end", "{rooms: {progress: {min: 75}, not: exit}, exits: {min: 2}}", false},
    {"no_dead_end_after_halfway", "{rooms: {progress: {min: 50}, not: exit}, exits: {min: 2}}"},
    {"no_crossroads", "{exits: {max: 3}}"},
    {"doors_all_the_way", "{rooms: {place: path}, exits: {is: corridor, max: 0}}"},
    {"tense_vaults", "{rooms: {is: vault}, tension: {min: 70}}"},
    {"calm", "{tension: {max: 60}}"},
    {"entry_in_the_thick", "{rooms: {is: entry}, crowding: {radius: 20, min: 7}}"},
    {"roomy", "{crowding: {radius: 16, max: 3}}"},
    {"vaults_tease", "{rooms: {is: vault}, walk_to_nearby: {radius: 20, min: 10}}"},
    {"near_is_near", "{walk_to_nearby: {radius: 16, max: 5}}"},
    {"bent_approaches", "{rooms: {is: [vault, boss]}, turns: {window: 12, min: 2}}"},
    {"straight", "{turns: {window: 12, max: 0}}", true, "corridors.mode=flex"},
};

// UNDERCROFT_TEST_SEEDS=1000 runs the full check.
int SeedCount(int usual) {
  const char* text = std::getenv("UNDERCROFT_TEST_SEEDS");
  return text != nullptr ? std::stoi(text) : usual;
}

class Steering : public testing::TestWithParam<Intent> {};

TEST_P(Steering, MeetsARuleThatPlainCryptSeldomDoes) {
  const Recipe plain = TestRecipe("crypt", {GetParam().corridors});
  const Recipe ruled =
      TestRecipe("crypt", {GetParam().corridors, absl::StrCat("rules.added=", GetParam().rule)});
  const int seeds = SeedCount(GetParam().seeds);
  int lucky = 0;
  int at_once = 0;
  for (int seed = 1; seed <= seeds; ++seed) {
    std::vector<Fault> faults;
    CheckRules(ruled, OrFail(Generate(plain, absl::StrCat(seed))), faults);
    lucky += faults.empty() ? 1 : 0;
    Effort effort;
    OrFail(Generate(ruled, absl::StrCat(seed), {.effort = &effort}).status());
    at_once += effort.attempts == 1 ? 1 : 0;
  }
  RecordProperty("plain", lucky);
  RecordProperty("first_attempt", at_once);
  EXPECT_LT((GetParam().rare ? 3 : 1) * lucky, seeds);
  EXPECT_GE(10 * at_once, 9 * seeds);
}

INSTANTIATE_TEST_SUITE_P(EveryMeasure, Steering, testing::ValuesIn(kIntents),
                         [](const auto& test) { return test.param.name; });

TEST(ContentMinimums, TogetherChooseRoomsLargeEnoughForAll) {
  const Recipe recipe =
      TestRecipe("crypt", {"rules.a={rooms: {place: branch}, content: {is: pickup, min: 5}}",
                           "rules.b={rooms: {place: branch}, content: {is: hazard, min: 5}}"});
  int at_once = 0;
  for (int seed = 1; seed <= 40; ++seed) {
    at_once += Generate(recipe, absl::StrCat(seed), {.max_attempts = 1}).ok() ? 1 : 0;
  }
  EXPECT_GE(at_once, 34);
}

TEST(RandomRecipes, GiveASoundDungeonOrAClearRefusal) {
  constexpr std::array kBases = {"crypt", "caverns", "ruins", "keep"};
  Random random(5);
  const int rounds = 2 * SeedCount(120);
  int sound = 0;
  for (int round = 0; round < rounds; ++round) {
    std::vector<std::string> overrides;
    const auto sometimes = [&](const char* key, int min, int max) {
      if (random.Chance(30)) overrides.push_back(absl::StrCat(key, "=", random.Between(min, max)));
    };
    sometimes("path.steps", 8, 40);
    sometimes("branches.rooms", 0, 30);
    sometimes("branches.loops", 0, 4);
    sometimes("locks.count", 0, 7);
    sometimes("corridors.width", 1, 3);
    sometimes("corridors.noise", 0, 3);
    sometimes("super_rooms.share", 0, 100);
    for (int rule = random.Below(3); rule >= 0; --rule) {
      overrides.push_back(absl::StrCat("rules.added_", rule, "=", RandomRule(random)));
    }
    const Recipe recipe = TestRecipe(kBases[round % kBases.size()], overrides);
    // Generate verifies what it returns, and reports a dungeon that fails as INTERNAL.
    const absl::Status status = Generate(recipe, absl::StrCat(round), {.max_attempts = 4}).status();
    sound += status.ok() ? 1 : 0;
    EXPECT_TRUE(status.ok() || absl::IsAborted(status) || absl::IsInvalidArgument(status))
        << status << "\n"
        << recipe.name << " seed " << round << " " << testing::PrintToString(overrides);
  }
  EXPECT_GT(2 * sound, rounds);
}

}  // namespace
}  // namespace undercroft
