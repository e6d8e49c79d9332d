// What the rules say of a partial plan must hold for the dungeon that it becomes.
#include <gtest/gtest.h>

#include <map>

#include "absl/strings/str_cat.h"
#include "core/generate/generate.h"
#include "core/layout/grid/grid_sites.h"
#include "core/plan/passes.h"
#include "core/rules/dungeon_facts.h"
#include "tests/support/random_rules.h"
#include "tests/support/recipes.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

struct Verdicts {
  std::map<std::pair<int, int>, Match> matches;     // By rule and room.
  std::map<std::pair<int, int>, Reading> readings;  // By rule, and room or group.
};

Verdicts ReadAll(const Recipe& recipe, const Facts& facts) {
  Survey survey(recipe, facts, facts.rooms.count());
  Verdicts verdicts;
  for (int i = 0; i < Count(recipe.rules); ++i) {
    const Rule& rule = recipe.rules[i];
    std::vector<Reading> tallies(rule.per == Per::kRoom ? 0 : TallyCount(rule, facts));
    for (const RoomId room : facts.rooms.ids()) {
      const Match match = verdicts.matches[{i, room.index()}] = Matches(rule.rooms, survey, room);
      if (rule.per == Per::kRoom) {
        if (match == Match::kYes)
          verdicts.readings[{i, room.index()}] = ReadRoom(rule, survey, room);
      } else if (const int index = TallyOf(rule, facts, room); index >= 0) {
        const Reading share = ShareOf(rule, survey, room, match);
        Reading& tally = tallies[index];
        tally = {tally.lo + share.lo, tally.hi + share.hi, tally.now + share.now};
      }
    }
    for (int group = 0; group < (rule.per == Per::kDungeon ? 1 : Count(tallies)); ++group) {
      verdicts.readings[{i, group}] = ReadGroup(rule, survey, tallies, group);
    }
  }
  return verdicts;
}

// Repeats the first attempt for this seed, reading the rules before and after each pass.
std::vector<Verdicts> ReadWhilePlanning(const Recipe& recipe, const Seed& seed) {
  Effort effort = {.attempts = 1};
  const auto never = [] { return false; };
  Budget budget(effort, never);
  const RoomCounts counts = OrFail(PlaceLandmarks(recipe, seed.Stream("landmarks", 1), effort));
  WorkMeter meter;
  const Sites sites = OrFail(MakeGridSites(recipe, counts, seed.Stream("sites", 1), meter));
  budget.StartAttempt(sites.sites.count());
  Draft draft(recipe, counts, sites, budget);
  std::vector<Verdicts> stages = {ReadAll(recipe, draft.facts)};
  for (const auto& [name, pass] :
       {std::pair("critical_path", &LayCriticalPath), std::pair("branches", &GrowBranches),
        std::pair("locks", &PlaceLocks)}) {
    OrFail(pass(seed.Stream(name, 1), draft));
    stages.push_back(ReadAll(recipe, draft.facts));
  }
  AddLoops(seed.Stream("loops", 1), draft);
  stages.push_back(ReadAll(recipe, draft.facts));
  return stages;
}

TEST(Ranges, OnAPartialPlanContainTheFinalValue) {
  Random random(11);
  int compared = 0;
  int open_ranges = 0;
  for (int round = 0; round < 150; ++round) {
    const std::string rules = absl::StrCat("{a: ", RandomRule(random), ", b: ");
    const std::string text = absl::StrCat("{extends: crypt, super_rooms: {share: ", round % 2 * 40,
                                          "}, rules: ", rules, RandomRule(random), "}}");
    SCOPED_TRACE(text);
    const Recipe recipe = TestRecipe(text);
    const std::string seed = absl::StrCat(round);
    const absl::StatusOr<Dungeon> dungeon = Generate(recipe, seed, {.max_attempts = 1});
    if (!dungeon.ok()) continue;
    const Verdicts final = ReadAll(recipe, FactsOf(recipe, recipe.rules, *dungeon).facts);
    for (const Verdicts& stage : ReadWhilePlanning(recipe, Seed(seed))) {
      for (const auto& [key, match] : stage.matches) {
        ASSERT_TRUE(match == Match::kMaybe || match == final.matches.at(key))
            << recipe.rules[key.first].name << " in room " << key.second;
      }
      for (const auto& [key, range] : stage.readings) {
        const Reading value = final.readings.at(key);
        ASSERT_TRUE(range.lo <= value.now && value.now <= range.hi)
            << recipe.rules[key.first].name << " at " << key.second << ": " << value.now
            << " is not in " << range.lo << ".." << range.hi;
        open_ranges += range.lo < range.hi ? 1 : 0;
      }
    }
    ++compared;
  }
  EXPECT_GT(compared, 75);
  EXPECT_GT(open_ranges, 0);
}

}  // namespace
}  // namespace undercroft
