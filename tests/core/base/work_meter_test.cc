#include "core/base/work_meter.h"

#include <gtest/gtest.h>

#include <cstdint>

#include "core/base/random.h"

namespace undercroft {
namespace {

// How many single steps go by before the first question.
int64_t StepsToAQuestion() {
  WorkMeter meter([] { return true; });
  while (meter.steps() < 1'000'000 && meter.Spend()) {
  }
  return meter.steps();
}

TEST(WorkMeter, AsksOnceForEachFewThousandStepsHoweverTheyAreSpent) {
  const int64_t interval = StepsToAQuestion();
  ASSERT_GE(interval, 1'000);
  ASSERT_LE(interval, 10'000);
  int questions = 0;
  WorkMeter meter([&] {
    ++questions;
    return false;
  });
  Random random(1);
  int64_t total = 0;
  int64_t unasked = 0;
  for (int i = 0; i < 5'000; ++i) {
    const int steps = random.Chance(2) ? random.Below(30'000) : random.Below(200);
    const int before = questions;
    ASSERT_TRUE(meter.Spend(steps));
    total += steps;
    unasked += steps;
    ASSERT_EQ(questions - before, unasked >= interval ? 1 : 0);
    if (unasked >= interval) unasked = 0;
  }
  EXPECT_EQ(meter.steps(), total);
}

TEST(WorkMeter, StaysCancelledAndAsksNoMore) {
  int questions = 0;
  WorkMeter meter([&] { return ++questions == 2; });
  EXPECT_FALSE(meter.Ask());
  EXPECT_FALSE(meter.cancelled());
  EXPECT_TRUE(meter.Ask());
  EXPECT_FALSE(meter.Spend());
  EXPECT_FALSE(meter.Spend(1'000'000));
  EXPECT_TRUE(meter.cancelled());
  EXPECT_EQ(questions, 2);
}

TEST(WorkMeter, WithNobodyToAskCountsPastThirtyTwoBits) {
  WorkMeter meter;
  EXPECT_TRUE(meter.Spend(int64_t{1} << 40));
  EXPECT_FALSE(meter.Ask());
  EXPECT_EQ(meter.steps(), int64_t{1} << 40);
}

}  // namespace
}  // namespace undercroft
