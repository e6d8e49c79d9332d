#include "core/generate/generate.h"

#include <gmock/gmock.h>

#include <set>

#include "absl/strings/str_cat.h"
#include "tests/support/recipes.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

using testing::HasSubstr;

class Recorder : public Observer {
 public:
  void PassEnded(const PassReport& report) override { reports.push_back(report); }
  bool Cancelled() override { return --polls_left < 0; }
  bool WantsDetails() const override { return true; }

  std::vector<PassReport> reports;
  int polls_left = kEndless;
};

class BuiltIn : public testing::TestWithParam<const char*> {
 protected:
  static Dungeon Make(std::vector<std::string> overrides, int seed) {
    return OrFail(Generate(TestRecipe(GetParam(), std::move(overrides)), absl::StrCat(seed)));
  }
};

INSTANTIATE_TEST_SUITE_P(Recipes, BuiltIn, testing::Values("crypt", "caverns", "ruins", "keep"),
                         [](const auto& test) { return test.param; });

TEST_P(BuiltIn, GivesADifferentDungeonForEachSeedMostlyAtTheFirstAttempt) {
  const Recipe recipe = TestRecipe(GetParam());
  std::set<std::string> maps;
  int attempts = 0;
  for (int seed = 0; seed < 500; ++seed) {
    Effort effort;
    maps.insert(OrFail(Generate(recipe, absl::StrCat(seed), {.effort = &effort})).tiles);
    attempts += effort.attempts;
  }
  EXPECT_EQ(maps.size(), 500U);
  EXPECT_LT(attempts, 525);
}

TEST_P(BuiltIn, TakesAnySizeThroughTwoKeys) {
  for (const auto& [steps, rooms] :
       {std::pair(8, 0), {8, 3}, {9, 60}, {13, 1}, {60, 0}, {140, 259}, {700, 1299}}) {
    for (int seed = 1; seed <= (steps < 100 ? 8 : 1); ++seed) {
      const Dungeon dungeon =
          Make({absl::StrCat("path.steps=", steps), absl::StrCat("branches.rooms=", rooms)}, seed);
      EXPECT_EQ(Count(dungeon.critical_path), steps + 1);
      EXPECT_EQ(Count(dungeon.rooms), steps + 1 + rooms);
    }
  }
}

TEST_P(BuiltIn, SolvesEightKeysOnThirtySteps) {
  for (int seed = 1; seed <= 10; ++seed) {
    EXPECT_EQ(Make({"locks.count=8", "path.steps=30"}, seed).solution.size(), 8U);
  }
}

TEST_P(BuiltIn, SaysWhenTheMapIsTooSmall) {
  for (const std::vector<std::string>& overrides : std::vector<std::vector<std::string>>{
           {"map.width=12", "map.height=12"},
           {"map.width=100", "map.height=100", "branches.rooms=300"}}) {
    const absl::Status status = Generate(TestRecipe(GetParam(), overrides), "1").status();
    EXPECT_TRUE(absl::IsInvalidArgument(status)) << status;
    EXPECT_THAT(MessageOf(status), HasSubstr("too small"));
  }
}

TEST_P(BuiltIn, ReportsEachPassInOrderWithoutChangingTheDungeon) {
  Recorder recorder;
  const Dungeon watched = OrFail(Generate(TestRecipe(GetParam()), "1", {.observer = &recorder}));
  EXPECT_EQ(watched.digest, Make({}, 1).digest);
  ASSERT_GE(recorder.reports.size(), kPassNames.size());
  const auto last_attempt = absl::MakeSpan(recorder.reports).last(kPassNames.size());
  for (int i = 0; i < Count(kPassNames); ++i) EXPECT_EQ(last_attempt[i].index, i);
  // The path comes with the side rooms of its splices.
  EXPECT_GE(last_attempt[2].rooms, Count(watched.critical_path));
  EXPECT_LT(last_attempt[2].rooms, last_attempt[3].rooms);
  EXPECT_EQ(last_attempt[3].rooms, Count(watched.rooms));
  EXPECT_EQ(last_attempt.back().entities, Count(watched.entities));
  EXPECT_EQ(last_attempt[7].snapshots.at(0).tiles, watched.tiles);
}

TEST(Generate, RefusesASeedOfNoBytesOrTooMany) {
  const Recipe recipe = TestRecipe("crypt");
  EXPECT_THAT(MessageOf(Generate(recipe, "").status()), HasSubstr("the seed is empty"));
  EXPECT_THAT(MessageOf(Generate(recipe, std::string(257, 'x')).status()), HasSubstr("256 bytes"));
  EXPECT_TRUE(Generate(recipe, std::string(256, 'x')).ok());
}

TEST(Generate, IsCancelledWhereverItIsAskedAndNeverGivesAnotherDungeon) {
  const Recipe recipe = TestRecipe("crypt", {"path.steps=60"});
  const std::string digest = OrFail(Generate(recipe, "1")).digest;
  for (int polls = 0;; ++polls) {
    Recorder recorder;
    recorder.polls_left = polls;
    const absl::StatusOr<Dungeon> dungeon = Generate(recipe, "1", {.observer = &recorder});
    if (absl::IsCancelled(dungeon.status())) continue;
    EXPECT_EQ(OrFail(dungeon).digest, digest);
    EXPECT_GT(polls, Count(kPassNames));
    break;
  }
}

TEST(Generate, AsksWhetherItIsCancelledWithinTheLoopsPassAndStopsThere) {
  constexpr int kLocksPass = 4;
  class Canceller : public Observer {
   public:
    void PassEnded(const PassReport& report) override { last_pass = report.index; }
    // The first question after a pass is the one that follows every pass.
    bool Cancelled() override { return last_pass == kLocksPass && ++questions > 1; }

    int last_pass = -1;
    int questions = 0;
  };
  const Recipe recipe = TestRecipe(
      "crypt", {"path.steps=700", "branches.rooms=1299",
                "rules.wide={rooms: {near: {is: boss, steps: 2000}}, exits: {max: 50}}"});
  Effort whole;
  OrFail(Generate(recipe, "1", {.effort = &whole}));
  Canceller canceller;
  Effort cut_short;
  EXPECT_TRUE(absl::IsCancelled(Generate(recipe, "1", {&canceller, &cut_short}).status()));
  EXPECT_EQ(canceller.last_pass, kLocksPass);
  EXPECT_LT(cut_short.moves, whole.moves);
}

// The observer is asked once for every few thousand steps of work, so its questions measure work.
TEST(Generate, DoesLittleMoreWorkForARuleThatReachesEverywhereAndAlwaysHolds) {
  class Counter : public Observer {
   public:
    bool Cancelled() override { return ++questions < 0; }
    int questions = 0;
  };
  const auto work = [](const std::string& rule) {
    Counter counter;
    const Recipe recipe =
        TestRecipe("crypt", {"path.steps=140", "branches.rooms=259", "rules.wide=" + rule});
    OrFail(Generate(recipe, "1", {.observer = &counter}));
    return counter.questions;
  };
  const int plain = work("{tension: {max: 100}}");
  for (const char* rule :
       {"{rooms: {not: boss}, distance: {to: {is: boss}, max: 2400}}",
        "{rooms: {near: {is: boss, steps: 2500}}, exits: {max: 50}}",
        "{crowding: {radius: 20000, max: 5000}}", "{walk_to_nearby: {radius: 20000, max: 2400}}"}) {
    EXPECT_LT(work(rule), 5 * plain) << rule;
  }
}

TEST(Generate, GivesUpAfterTheSameEffortEachTime) {
  const Recipe recipe =
      TestRecipe("crypt", {"rules.grand_entry={rooms: {is: entry}, exits: {min: 30}}"});
  Effort first;
  Effort second;
  const absl::Status status = Generate(recipe, "1", {.effort = &first}).status();
  EXPECT_TRUE(absl::IsAborted(status)) << status;
  EXPECT_THAT(MessageOf(status), HasSubstr("no dungeon found for this seed"));
  EXPECT_EQ(Generate(recipe, "1", {.effort = &second}).status(), status);
  EXPECT_EQ(first.moves, second.moves);
}

}  // namespace
}  // namespace undercroft
