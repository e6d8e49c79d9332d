// What the rules say of a partial plan must hold for the dungeon that it becomes.
#include <gtest/gtest.h>

#include <map>

#include "absl/strings/str_cat.h"
#include "core/generate/generate.h"
#include "core/layout/grid/grid_sites.h"
#include "core/layout/landscape.h"
#include "core/layout/needs.h"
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
  WorkMeter meter;
  const RuleReader reader(recipe, facts, facts.rooms.count(), meter);
  Verdicts verdicts;
  for (int i = 0; i < Count(recipe.rules); ++i) {
    const Rule& rule = recipe.rules[i];
    std::vector<GroupTally> tallies(facts.map.GroupCount(rule.per, /*rooms=*/0));
    for (const RoomId room : facts.rooms.ids()) {
      const Match match = verdicts.matches[{i, room.index()}] = Matches(rule.rooms, reader, room);
      if (rule.per == Per::kRoom) {
        if (match == Match::kYes)
          verdicts.readings[{i, room.index()}] = ReadRoom(rule, reader, room);
      } else if (const int group = GroupOf(rule, facts, room); group >= 0) {
        Reading& tally = tallies[group].Of(facts.OnPath(room));
        tally = tally + ShareOf(rule, reader, room, match);
      }
    }
    for (int group = 0; group < Count(tallies); ++group) {
      verdicts.readings[{i, group}] = ReadGroup(rule, facts, tallies[group]);
    }
  }
  return verdicts;
}

// Repeats the first attempt for this seed, reading the rules before and after each pass.
std::vector<Verdicts> ReadWhilePlanning(const Recipe& recipe, const Seed& seed) {
  Effort effort = {.attempts = 1};
  WorkMeter meter;
  Budget budget(effort, meter);
  RoomCounts counts = OrFail(PlaceLandmarks(recipe, seed.Stream("landmarks", 1), effort));
  counts.drawn_landmarks = RollDrawnLandmarks(recipe, counts, seed.Stream("drawings", 0));
  counts.landscape = RollLandscape(recipe, seed);
  Sites sites = OrFail(MakeGridSites(recipe, counts, seed.Stream("sites", 1), meter));
  MarkBridges(sites);
  budget.StartAttempt(sites.sites.count());
  Draft draft(recipe, counts, sites, budget, TacticsAfter(0, /*late=*/false));
  std::vector<Verdicts> stages = {ReadAll(recipe, draft.facts())};
  for (const auto& [name, pass] :
       {std::pair("critical_path", &LayCriticalPath), std::pair("branches", &GrowBranches),
        std::pair("locks", &PlaceLocks)}) {
    OrFail(pass(seed.Stream(name, 1), draft));
    stages.push_back(ReadAll(recipe, draft.facts()));
  }
  AddLoops(seed.Stream("loops", 1), draft);
  stages.push_back(ReadAll(recipe, draft.facts()));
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
