// Costly dungeons are refused at once, or their check can be cancelled.

#include <cstdint>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "core/base/limits.h"
#include "core/base/work_meter.h"
#include "core/verify/checks.h"
#include "tests/core/verify/samples.h"

namespace undercroft {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::Not;

// Cancels at the first question, the second, and so on, `least_questions` times at least.
void ExpectStopsWhenAsked(absl::FunctionRef<void(WorkMeter&)> check, int least_questions) {
  constexpr int kMostLateSteps = 10'000;  // Each loop that is left may first try to pay once.
  int all_questions = 0;
  WorkMeter patient([&] {
    ++all_questions;
    return false;
  });
  check(patient);
  ASSERT_GE(all_questions, least_questions);
  for (int last = 1; last <= all_questions; ++last) {
    int questions = 0;
    int64_t steps_when_cancelled = 0;
    WorkMeter meter([&] {
      steps_when_cancelled = meter.steps();
      return ++questions == last;
    });
    check(meter);
    EXPECT_TRUE(meter.cancelled());
    EXPECT_LT(meter.steps() - steps_when_cancelled, kMostLateSteps) << "question " << last;
  }
}

void ExpectStopsWhenAsked(const Dungeon& dungeon, int least_questions) {
  const auto check = [&](WorkMeter& meter) {
    const std::vector<Fault> faults = CheckGuarantees(dungeon, meter);
    if (meter.cancelled()) {
      EXPECT_THAT(faults, ElementsAre(Field(&Fault::guarantee, "cancelled")));
    } else {
      EXPECT_THAT(faults, Not(HasFault("cancelled", "")));
    }
  };
  ExpectStopsWhenAsked(check, least_questions);
}

TEST(Cancelling, StopsTheCheckOfASoundDungeon) {
  const Recipe recipe = TestRecipe("crypt", {"rules=null", "path.steps=80", "branches.rooms=120"});
  ExpectStopsWhenAsked(OrFail(Generate(recipe, "1")), 3);
}

TEST(Cancelling, StopsTheCheckOfAMapFullOfGates) {
  constexpr int kSide = 100;
  Dungeon dungeon = BareGraph(2);
  Link& link = AddLink(dungeon, 1, 2, LinkKind::kDrop);
  link.secret = true;
  dungeon.width = dungeon.height = kSide;
  dungeon.owner_runs = {link.id, kSide * kSide};
  dungeon.tiles.clear();
  for (int tile = 0; tile < kSide * kSide; ++tile) dungeon.tiles += "+SD"[tile % 3];
  ExpectStopsWhenAsked(dungeon, 40);
}

TEST(Cancelling, StopsTheWalksFromEachDropAndKey) {
  constexpr int kRooms = 200;
  Dungeon dungeon = BareGraph(kRooms);
  for (OwnerId room = 1; room < kRooms; ++room) {
    const std::string key = absl::StrCat("key", room);
    Link& link = AddLink(dungeon, room, room + 1, LinkKind::kDrop);
    link.keys = {key};
    AddKey(dungeon, key, room);
    dungeon.solution.push_back({key, room, {link.id}});
  }
  // Alone, since the faults of a graph with no tiles would fill the list and end the walks.
  const auto check = [&](WorkMeter& meter) {
    std::vector<Fault> faults;
    verification::CheckSolvable(dungeon, {1, kRooms}, meter, {"solvable", faults});
    EXPECT_THAT(faults, testing::IsEmpty());
  };
  ExpectStopsWhenAsked(check, 40);
}

TEST(Limits, CountPairsOfTilesAndPathPointsPastThirtyTwoBits) {
  Dungeon dungeon = BareGraph(2);
  Link& link = AddLink(dungeon, 1, 2);
  link.path.resize(2048);
  dungeon.owner_runs = {INT32_MIN, 1, link.id, 1 << 21};
  EXPECT_THAT(std::string(CheckLimits(dungeon).message()),
              AllOf(HasSubstr("4294967296 pairs"), HasSubstr("limit")));
}

}  // namespace
}  // namespace undercroft
