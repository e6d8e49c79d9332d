#include "core/gates/gate.h"

#include <gtest/gtest.h>

namespace undercroft {
namespace {

constexpr Heading kForward = Heading::kForward;
constexpr Heading kBack = Heading::kBack;
constexpr int kKey = 200;  // Past the first word of a set.

KeySet Only(int key) { return KeySet().set(key); }

TEST(Gate, AKeptKeyOpensAllItsDoorsForEver) {
  const Gate gate = {.needs = Only(kKey)};
  Holdings party;
  EXPECT_EQ(party.ObstacleAt(0, gate, kForward), Obstacle::kLocked);
  party.Take(kKey, KeyKind::kKept);
  party.Pass(0, gate);
  EXPECT_EQ(party.ObstacleAt(1, gate, kBack), Obstacle::kNone);
}

TEST(Gate, EachCopyOfASpentKeyOpensOneDoorWhichStaysOpen) {
  const Gate gate = {.price = Only(kKey)};
  Holdings party;
  party.Take(kKey, KeyKind::kSpent);
  party.Take(kKey, KeyKind::kSpent);
  party.Pass(7, gate);
  party.Pass(7, gate);
  EXPECT_EQ(party.CountOf(kKey), 1);
  party.Pass(3, gate);
  EXPECT_EQ(party.CountOf(kKey), 0);
  EXPECT_EQ(party.ObstacleAt(7, gate, kBack), Obstacle::kNone);
  EXPECT_EQ(party.ObstacleAt(5, gate, kForward), Obstacle::kLocked);
}

TEST(Gate, ASwitchOpensSomeDoorsAndShutsOthersEachTimeItIsThrown) {
  const Gate opened = {.needs = Only(kKey)};
  const Gate shut = {.shut_by = Only(kKey)};
  Holdings party;
  for (const bool on : {false, true, false}) {
    EXPECT_EQ(party.ObstacleAt(0, opened, kForward), on ? Obstacle::kNone : Obstacle::kLocked);
    EXPECT_EQ(party.ObstacleAt(1, shut, kForward), on ? Obstacle::kShut : Obstacle::kNone);
    party.Take(kKey, KeyKind::kSwitch);
  }
}

TEST(Gate, ABarredDoorOpensFromOneSideAndADropNeverFromBelow) {
  const Gate barred = {.barred = true, .opens = kBack};
  Holdings party;
  EXPECT_EQ(party.ObstacleAt(0, barred, kForward), Obstacle::kBarred);
  EXPECT_EQ(party.ObstacleAt(0, barred, kBack), Obstacle::kNone);
  party.Pass(0, barred);
  EXPECT_EQ(party.ObstacleAt(0, barred, kForward), Obstacle::kNone);
  party.Pass(1, {.drop = true});
  EXPECT_EQ(party.ObstacleAt(1, {.drop = true}, kBack), Obstacle::kDrop);
}

}  // namespace
}  // namespace undercroft
