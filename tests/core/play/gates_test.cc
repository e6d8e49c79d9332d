// Spent keys, switches and barred doors in play, and what views say of them.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/core/play/test_match.h"
#include "tests/support/lattice.h"

namespace undercroft::gated {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using enum EventKind;

ViewExit ExitOf(const TestMatch& match, ExitId exit) {
  const std::vector<ExitId>& seen = match.progress.seen_exits;
  return match.View().exits.at(std::ranges::find(seen, exit) - seen.begin());
}

TEST(SpentKeys, OpenOneDoorEachWhichThenStaysOpen) {
  TestMatch match(Make());
  match.Go({kCache, kEntry, kHall});
  EXPECT_THAT(match.View().spent_keys, ElementsAre(Tally{"small_key", 1}));
  EXPECT_THAT(
      ExitOf(match, kCellDoor).gates,
      ElementsAre(ViewGate{GateKind::kSpentLock, {{4, 2}}, Side::kSouth, GateState::kClosed}));
  EXPECT_THAT(KindsOf(match.Go({kGallery})),
              ElementsAre(kKeySpent, kUnlocked, kDiscovered, kEntered));
  EXPECT_TRUE(match.View().keys.empty());
  EXPECT_THAT(KindsOf(match.Go({kHall})), ElementsAre(kEntered));
  EXPECT_EQ(ExitOf(match, kGalleryDoor).gates.at(0).state, GateState::kOpen);
  EXPECT_EQ(ExitOf(match, kCellDoor).state, ExitState::kLocked);
  EXPECT_THAT(match.Go({kCell}).refusal->missing, ElementsAre("small_key"));
}

TEST(SpentKeys, ArePaidOnceByUnlockAndNotAtAllWhereACommandOpened) {
  TestMatch match(Make());
  match.Do(GrantCommand{GrantCommand::Of::kKey, {"small_key", 2}});
  match.Go({kHall});
  const Outcome unlocked = match.Do(UnlockAction{{kGalleryDoor}});
  EXPECT_THAT(KindsOf(unlocked), ElementsAre(kKeySpent, kUnlocked));
  EXPECT_EQ(unlocked.events[0].count, 1);
  EXPECT_EQ(match.Why(UnlockAction{{kGalleryDoor}}), RefusalReason::kNothingHere);
  match.Do(LinkCommand{LinkCommand::Change::kOpen, {kCellDoor}});
  EXPECT_FALSE(match.Go({kGallery, kHall, kCell}).refusal);
  EXPECT_THAT(match.View().spent_keys, ElementsAre(Tally{"small_key", 2}));
}

TEST(Switches, OpenSomeDoorsAndShutOthersAsOftenAsTheyAreThrown) {
  TestMatch match(Make());
  match.Go({kCache, kEntry, kHall, kGallery});
  EXPECT_EQ(match.Why(TakeAction{{kLever}}), RefusalReason::kNothingHere);
  EXPECT_THAT(match.Go({kExit}).refusal->message, HasSubstr("crystal on"));
  EXPECT_FALSE(match.Go({kShrine, kGallery}).refusal);
  EXPECT_THAT(KindsOf(match.Do(ThrowSwitchAction{{kLever}})), ElementsAre(kSwitchedOn));
  EXPECT_THAT(match.View().switches_on, ElementsAre("crystal"));
  EXPECT_THAT(match.View().keys, ElementsAre("iron_key"));
  EXPECT_TRUE(match.View().entities.back().lever);
  EXPECT_THAT(ExitOf(match, kShrineDoor).shut_by, ElementsAre("crystal"));
  EXPECT_THAT(
      ExitOf(match, -kShrineDoor).gates,
      ElementsAre(ViewGate{GateKind::kSwitchDoor, {{8, 2}}, Side::kNorth, GateState::kBlocked}));
  EXPECT_THAT(match.Go({kShrine}).refusal->message, HasSubstr("crystal off"));
  EXPECT_FALSE(match.Go({kExit, kGallery}).refusal);
  EXPECT_THAT(KindsOf(match.Do(ThrowSwitchAction{{kLever}})), ElementsAre(kSwitchedOff));
  EXPECT_EQ(match.Go({kExit}).refusal->reason, RefusalReason::kLocked);
}

TEST(Switches, HideARoomAgainBehindADoorThatWasOpen) {
  TestMatch match(Make());
  match.Go({kCache, kEntry, kHall, kGallery});
  match.Do(UnlockAction{{kShrineDoor}});
  match.Do(ThrowSwitchAction{{kLever}});
  EXPECT_EQ(match.Why(LookAction{{kShrineDoor}}), RefusalReason::kOutOfSight);
}

TEST(BarredDoors, OpenFromOneSideAndThenFromBoth) {
  TestMatch match(Make());
  EXPECT_EQ(match.Go({kCache, kCell}).refusal->reason, RefusalReason::kBarred);
  EXPECT_EQ(match.Why(UnlockAction{{kBar}}), RefusalReason::kBarred);
  EXPECT_EQ(ExitOf(match, kBar).state, ExitState::kBarred);
  match.Go({kEntry, kHall, kCell});
  EXPECT_THAT(
      ExitOf(match, -kBar).gates,
      ElementsAre(ViewGate{GateKind::kBarredDoor, {{2, 4}}, Side::kWest, GateState::kClosed}));
  EXPECT_THAT(KindsOf(match.Go({kCache})), ElementsAre(kUnlocked, kEntered));
  EXPECT_THAT(KindsOf(match.Go({kCell})), ElementsAre(kEntered));
}

TEST(Entities, ThatAreTakenOrRemovedLeaveTheOthersTheirIds) {
  TestMatch match(Make());
  match.Go({kHall});
  EXPECT_EQ(match.Why(TakeAction{{kRat}}), RefusalReason::kNothingHere);
  const Outcome taken = match.Do(TakeAction{{kCoin}});
  EXPECT_EQ(taken.events.at(0).entity, kCoin);
  EXPECT_EQ(taken.view_events.at(0).entity, 1);
  ASSERT_EQ(match.View().entities.size(), 1);
  EXPECT_EQ(match.View().entities[0].id, 2);
  EXPECT_EQ(match.Do(RemoveCommand{{2, 2}}, "").events.at(0).name, "rat");
  EXPECT_TRUE(match.View().entities.empty());
}

}  // namespace
}  // namespace undercroft::gated
