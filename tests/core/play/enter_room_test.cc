// The rules of play, on one small dungeon.
#include "core/play/enter_room.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <limits>
#include <set>
#include <string>
#include <vector>

#include "core/play/view.h"
#include "tests/core/play/test_match.h"
#include "tests/support/lattice.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using By = EnterAction::By;
using enum EventKind;
using enum InteractionOutcome;
using Reason = RefusalReason;

enum : OwnerId { kEntry = 1, kHall, kTrial, kExit, kCache, kCell };

// The key and the relic are in the cell; the altar that wants the relic is in the hall.
Dungeon SmallDungeon(Repeat repeat = Repeat::kOnce) {
  Lattice lattice(
      "#################"
      "#...#...#...#...#"
      "#...+...L...+...#"
      "#...#...#...#...#"
      "##S###+##########"
      "#...#...#########"
      "#...D...#########"
      "#...#...#########"
      "#################");
  lattice.AddRooms(
      {{"entry", 0}, {"hall", 2}, {"trial", 4}, {"exit", 5}, {"cache", 1}, {"cell", 3}});
  lattice.AddLink(kEntry, kHall);
  Link& locked = lattice.AddLink(kHall, kTrial);
  locked.keys = {"iron_key"};
  const OwnerId lock = locked.id;
  lattice.AddLink(kTrial, kExit);
  lattice.AddLink(kEntry, kCache).secret = true;
  lattice.AddLink(kHall, kCell);
  lattice.AddLink(kCache, kCell).kind = LinkKind::kDrop;

  Dungeon dungeon = lattice.Finish();
  dungeon.critical_path = {kEntry, kHall, kTrial, kExit};
  dungeon.entities = {{1, Category::kKey, "iron_key", kCell, {7, 7}},
                      {2, Category::kQuest, "altar", kHall, {6, 1}},
                      {3, Category::kQuest, "strongbox", kTrial, {10, 1}},
                      {4, Category::kQuest, "niche", kCell, {6, 7}}};
  dungeon.spawn_tiles = {{1, 1}, {2, 1}};
  dungeon.exit_point = {15, 2};
  dungeon.solution = {{"iron_key", kCell, {lock}}};
  dungeon.gameplay = {
      .quests = {{"fetch", "Bring the relic.", 2}},
      .skills = {{"lockpicking", "", 2}},
      .interactions = {
          {kHall,
           2,
           "fetch",
           2,
           "",
           {"relic"},
           {{EffectKind::kTakeItem, "relic"}, {EffectKind::kSignal, "dawn"}}},
          {kTrial, 3, "", 0, "lockpicking", {}, {{EffectKind::kGiveItem, "gem"}}, repeat},
          {kCell, 4, "fetch", 1, "", {}, {{EffectKind::kGiveItem, "relic"}}}}};
  return dungeon;
}

struct Match : TestMatch {
  explicit Match(Dungeon dungeon = SmallDungeon()) : TestMatch(std::move(dungeon)) {}
};

TEST(Moves, NeedALinkThatThePartyKnows) {
  constexpr int kHuge = std::numeric_limits<int>::max();
  Match match;
  for (const int room : std::vector<int>{kTrial, kCache, 0, -1, 7, 99, kHuge, -kHuge - 1}) {
    EXPECT_EQ(match.Why(EnterAction{By::kRoom, room}), Reason::kNoWay) << room;
  }
  for (const By by : {By::kPosition, By::kViewPosition}) {
    for (const Point at : {Point{2, 6}, {0, 4}, {-3, -3}, {kHuge, kHuge}, {-kHuge - 1, 0}}) {
      EXPECT_EQ(match.Why(EnterAction{by, 0, at}), Reason::kNoWay);
    }
  }
  EXPECT_EQ(match.Why(EnterAction{By::kViewExit, 2}), Reason::kNoWay);
  EXPECT_EQ(match.Why(EnterAction{By::kViewRoom, 2}), Reason::kNoWay);
  EXPECT_EQ(match.Why(EnterAction{By::kRoom, kEntry}), Reason::kAlreadyThere);
  EXPECT_EQ(match.Why(EnterAction{By::kRoom, kHall}, "bo"), Reason::kNotJoined);
  EXPECT_EQ(match.Why(InteractAction{}), Reason::kNothingHere);
  EXPECT_EQ(match.Why(EnterAction{By::kPosition, 0, {7, 3}}), std::nullopt);
  EXPECT_EQ(match.Why(EnterAction{By::kViewExit, 1}), Reason::kNoWay);  // It leaves another room.
}

TEST(Moves, ByAViewsTileCannotFeelOutAnUnseenRoom) {
  Match match;
  EXPECT_EQ(match.Why(EnterAction{By::kViewPosition, 0, {4, 0}}), Reason::kNoWay);
  EXPECT_EQ(match.Why(EnterAction{By::kViewPosition, 0, {3, 0}}), std::nullopt);
  EXPECT_EQ(match.Why(EnterAction{By::kViewPosition, 0, {7, 0}}),
            Reason::kNoWay);  // Behind the lock.
}

TEST(Locks, OpenWithAKeyThatAnyActorHasFound) {
  Match match;
  const Outcome barred = match.Go({kHall, kTrial});
  EXPECT_EQ(barred.refusal->reason, Reason::kLocked);
  EXPECT_THAT(barred.refusal->missing, ElementsAre("iron_key"));
  match.Do(JoinAction{"ada"}, "bo");
  EXPECT_THAT(KindsOf(match.Go({kCell}, "bo")),
              ElementsAre(kDiscovered, kEntered, kKeyFound, kQuestStarted, kItemGained));
  match.Do(LeaveAction{}, "bo");
  EXPECT_THAT(KindsOf(match.Go({kTrial})),
              ElementsAre(kUnlocked, kDiscovered, kEntered, kSkillUsed, kItemGained));
  EXPECT_THAT(KindsOf(match.Go({kExit})), ElementsAre(kDiscovered, kEntered, kExitReached));
}

TEST(Secrets, AreRockUntilFoundAndDropsGoOneWay) {
  Match match;
  EXPECT_EQ(match.View().map.tiles,
            "#####"
            "#...#"
            "#...+"
            "#...#"
            "#####");
  EXPECT_THAT(KindsOf(match.Do(SearchAction{})), ElementsAre(kSecretFound));
  EXPECT_EQ(match.View().map.tiles.substr(20), "##S##");
  EXPECT_THAT(KindsOf(match.Do(SearchAction{})), ElementsAre(kNothingFound));
  EXPECT_FALSE(match.Go({kCache, kCell}).refusal);
  EXPECT_EQ(match.Why(EnterAction{By::kRoom, kCache}), Reason::kOneWay);
}

TEST(Quests, GoInOrderAndNeverBarTheWay) {
  Match match;
  const Outcome early = match.Go({kHall});
  EXPECT_FALSE(early.refusal);
  EXPECT_EQ(early.interaction->outcome, kTooEarly);
  EXPECT_TRUE(match.View().quests.empty());
  match.Do(JoinAction{"ada"}, "bo");
  match.Go({kCell}, "bo");
  EXPECT_THAT(KindsOf(match.Do(InteractAction{})),
              ElementsAre(kItemLost, kSignal, kQuestCompleted));
  EXPECT_TRUE(match.progress.items.empty());
  EXPECT_TRUE(match.View().quests.at(0).completed);
  const Outcome again = match.Go({kHall}, "bo");
  EXPECT_THAT(KindsOf(again), ElementsAre(kEntered));
  EXPECT_EQ(again.interaction->outcome, kUsedUp);
}

TEST(Skills, ConsumeAChargeAsOftenAsTheRoomAllows) {
  for (const auto& [repeat, outcomes] :
       {std::pair(Repeat::kOnce, std::vector{kUsedUp, kUsedUp, kUsedUp}),
        {Repeat::kOncePerActor, {kUsedUp, kUsedUp, kDone}},
        {Repeat::kAlways, {kDone, kNoCharge, kDone}}}) {
    Match match(SmallDungeon(repeat));
    EXPECT_EQ(match.Go({kHall, kCell, kHall, kTrial}).interaction->outcome, kDone);
    EXPECT_EQ(CountOf(match.progress.actors[0].charges, "lockpicking"), 1);
    EXPECT_EQ(match.Do(InteractAction{}).interaction->outcome, outcomes[0]);
    EXPECT_EQ(match.Do(InteractAction{}).interaction->outcome, outcomes[1]);
    EXPECT_EQ(match.Do(JoinAction{"ada"}, "bo").interaction->outcome, outcomes[2]);
  }
}

TEST(Skills, AreNotSpentOnARoomThatNeedsAnItem) {
  Dungeon dungeon = SmallDungeon();
  dungeon.gameplay.interactions[1].needs = {"relic"};
  Match match(dungeon);
  const Outcome outcome = match.Go({kHall, kCell, kHall, kTrial});
  EXPECT_EQ(outcome.interaction->outcome, kNeedsItems);
  EXPECT_THAT(outcome.interaction->missing, ElementsAre("relic"));
  EXPECT_EQ(CountOf(match.progress.actors[0].charges, "lockpicking"), 2);
}

TEST(Actors, CannotRefillChargesByJoiningAgain) {
  Match match;
  EXPECT_EQ(match.Why(JoinAction{}), Reason::kAlreadyJoined);
  EXPECT_EQ(match.Why(JoinAction{"nobody"}, "bo"), Reason::kNotJoined);
  match.Do(JoinAction{"", {{"lockpicking", 0}}}, "bo");
  match.Do(LeaveAction{}, "bo");
  EXPECT_EQ(match.Why(SearchAction{}, "bo"), Reason::kNotJoined);
  EXPECT_EQ(match.View().actors.size(), 1);
  match.Do(JoinAction{"", {{"lockpicking", 9}}}, "bo");
  EXPECT_EQ(CountOf(match.progress.actors[1].charges, "lockpicking"), 0);
}

TEST(Actors, HaveLimits) {
  Match match;
  for (const auto& [actor, join] : {std::pair(std::string(), JoinAction{}),
                                    {std::string(65, 'a'), {}},
                                    {"bo", {"", {{"flying", 1}}}},
                                    {"bo", {"", {{"lockpicking", -1}}}},
                                    {"bo", {"", {{"lockpicking", 1}, {"lockpicking", 1}}}}}) {
    EXPECT_TRUE(IsInvalidArgument(EnterRoom(match.playable, actor, join, match.progress).status()));
  }
  for (int actor = 1; actor < kMaxActors; ++actor) match.Do(JoinAction{}, std::to_string(actor));
  EXPECT_EQ(match.Why(JoinAction{}, "late"), Reason::kPartyFull);
}

TEST(Actors, WhoJoinOneRoomGetATileEach) {
  for (const std::vector<OwnerId>& way : {std::vector<OwnerId>{}, {kHall}}) {
    Match match;
    const Point first = way.empty() ? Point{1, 1} : *match.Go(way).events.at(1).position;
    std::set<std::pair<int, int>> tiles = {{first.x, first.y}};
    std::string beside = "ada";
    for (const char* actor : {"bo", "cy", "di", "ed"}) {
      const Event joined = match.Do(JoinAction{beside}, actor).events.at(0);
      EXPECT_EQ(match.playable.OwnerAt(*joined.position), joined.room);
      EXPECT_NE(*joined.position, (Point{6, 1}));  // The altar's.
      EXPECT_TRUE(tiles.emplace(joined.position->x, joined.position->y).second) << actor;
      if (beside == "ada") match.Do(LeaveAction{});
      beside = actor;
    }
  }
}

TEST(ManualMoves, LeaveKeysAndInteractionsToTheGame) {
  Match match;
  match.Go({kHall});
  const Outcome entered = match.Do(EnterAction{.id = kCell, .manual = true});
  EXPECT_THAT(KindsOf(entered), ElementsAre(kDiscovered, kEntered));
  EXPECT_FALSE(entered.interaction);
  EXPECT_THAT(KindsOf(match.Do(JoinAction{"ada", {}, true}, "bo")), ElementsAre(kJoined));
  EXPECT_TRUE(match.View().keys.empty());
  EXPECT_EQ(match.View().entities.size(), 3);
  EXPECT_EQ(match.Go({kHall, kTrial}, "bo").refusal->reason, Reason::kLocked);

  EXPECT_EQ(match.Why(TakeAction{{1}}, "bo"), Reason::kNothingHere);  // It lies in another room.
  EXPECT_EQ(match.Why(TakeAction{{4}}), Reason::kNothingHere);
  EXPECT_EQ(match.Why(UseAction{{1}}), Reason::kNothingHere);
  EXPECT_EQ(match.Why(ThrowSwitchAction{{1}}), Reason::kNothingHere);
  EXPECT_THAT(KindsOf(match.Do(TakeAction{{2, 3}})), ElementsAre(kKeyFound));
  EXPECT_EQ(match.Why(TakeAction{{1}}), Reason::kNothingHere);
  EXPECT_THAT(KindsOf(match.Do(UseAction{{4}})), ElementsAre(kQuestStarted, kItemGained));
  EXPECT_FALSE(match.Do(EnterAction{.id = kTrial, .manual = true}, "bo").refusal);
  EXPECT_EQ(CountOf(match.progress.actors[1].charges, "lockpicking"), 2);
}

TEST(ManualMoves, LeaveAKeyForTheNextOrdinaryMove) {
  Match match;
  match.Go({kHall});
  match.Do(EnterAction{.id = kCell, .manual = true});
  EXPECT_THAT(KindsOf(match.Go({kHall, kCell})),
              ElementsAre(kEntered, kKeyFound, kQuestStarted, kItemGained));
}

TEST(Secrets, AreFoundNearATileOnlyWithinTheRadius) {
  constexpr int kHuge = std::numeric_limits<int>::max();
  for (const auto& [search, found] : {std::pair(SearchAction{Point{1, 3}}, kSecretFound),
                                      {{Point{1, 2}}, kNothingFound},
                                      {{Point{1, 2}, false, 2}, kSecretFound},
                                      {{Point{1, 1}, true}, kSecretFound},
                                      {{Point{0, -1}, true, 2}, kNothingFound},
                                      {{Point{kHuge, -kHuge}, true, kHuge}, kNothingFound}}) {
    EXPECT_THAT(KindsOf(Match().Do(search)), ElementsAre(found));
  }
}

TEST(Looks, ShowTheNextRoomAndEnterNothing) {
  Match match;
  match.Go({kHall});
  EXPECT_THAT(KindsOf(match.Do(LookAction{{11}})), ElementsAre(kDiscovered));
  EXPECT_EQ(match.View().rooms.at(2).role, "cell");
  EXPECT_FALSE(match.View().rooms[2].entered);
  EXPECT_TRUE(match.View().keys.empty());
  EXPECT_EQ(match.Why(LookAction{{8}}), Reason::kOutOfSight);
  EXPECT_EQ(match.Why(LookAction{{9}}), Reason::kNoWay);
  match.Go({kCell, kHall});
  EXPECT_EQ(match.Why(LookAction{{8}}), Reason::kOutOfSight);
  EXPECT_THAT(KindsOf(match.Do(UnlockAction{{8}})), ElementsAre(kUnlocked));
  EXPECT_THAT(KindsOf(match.Do(LookAction{{8}})), ElementsAre(kDiscovered));
  match.Go({kEntry});
  EXPECT_EQ(match.Why(LookAction{{10}}), Reason::kNoWay);  // The secret.
}

TEST(Commands, OpenASecretOrALockButNoDrop) {
  using enum LinkCommand::Change;
  Match match;
  const Outcome bombed = match.Do(LinkCommand{kOpen, {10}}, "");
  EXPECT_THAT(KindsOf(bombed), ElementsAre(kOpened, kOpened));
  EXPECT_EQ(bombed.view_events.size(), 1);
  EXPECT_EQ(match.View().map.tiles.substr(20), "##S##");
  EXPECT_TRUE(match.Do(LinkCommand{kOpen, {8}}).view_events.empty());
  match.Do(LinkCommand{kOpen, {12}});
  EXPECT_THAT(KindsOf(match.Go({kHall, kTrial})), testing::Not(testing::Contains(kUnlocked)));
  EXPECT_EQ(match.Go({kHall, kCell, kCache}).refusal->reason, Reason::kOneWay);
}

TEST(Commands, SealAWayFromBothEndsUntilItIsUnsealed) {
  using enum LinkCommand::Change;
  Match match;
  match.Do(JoinAction{}, "bo");
  match.Go({kHall});
  match.Do(LinkCommand{kSeal, {1, true}});
  EXPECT_EQ(match.Go({kEntry}).refusal->reason, Reason::kSealed);
  EXPECT_EQ(match.Go({kHall}, "bo").refusal->reason, Reason::kSealed);
  EXPECT_EQ(match.Why(LookAction{{7}}), Reason::kSealed);
  EXPECT_EQ(match.View().exits[0].state, ExitState::kSealed);
  match.Do(LinkCommand{kUnseal, {7}});
  EXPECT_FALSE(match.Go({kHall}, "bo").refusal);
  match.Do(LinkCommand{kSeal, {8}});
  match.Do(LinkCommand{kUnseal, {8}});
  EXPECT_EQ(match.Go({kTrial}).refusal->reason, Reason::kLocked);
  EXPECT_TRUE(match.Do(LinkCommand{kSeal, {10}}).view_events.empty());  // The secret.
  EXPECT_EQ(match.Go({kEntry, kCache}).refusal->reason, Reason::kNoWay);
}

TEST(Commands, GrantKeysItemsAndCharges) {
  using enum GrantCommand::Of;
  Match match;
  match.Do(GrantCommand{kKey, {"iron_key", 1}}, "");
  match.Do(GrantCommand{kItem, {"bomb", 3}}, "");
  EXPECT_EQ(match.Do(GrantCommand{kCharges, {"lockpicking", -5}}).events.at(0).count, 0);
  EXPECT_EQ(match.Go({kHall, kTrial}).interaction->outcome, kNoCharge);
  match.Do(GrantCommand{kCharges, {"lockpicking", 1}});
  EXPECT_EQ(match.Do(InteractAction{}).interaction->outcome, kDone);
  EXPECT_EQ(match.Why(GrantCommand{kCharges, {"lockpicking", 1}}, "bo"), Reason::kNotJoined);
  EXPECT_THAT(match.View().items, ElementsAre(Tally{"bomb", 3}, Tally{"gem", 1}));
  EXPECT_EQ(match.Do(GrantCommand{kItem, {"bomb", -9}}).events.at(0).count, 3);
  EXPECT_THAT(match.View().items, ElementsAre(Tally{"gem", 1}));
}

TEST(Commands, RevealRoomsAndPlaceActors) {
  Match match;
  EXPECT_THAT(KindsOf(match.Do(RevealCommand{{{kExit}, {kCache}, {kEntry}}}, "")),
              ElementsAre(kDiscovered, kDiscovered));
  EXPECT_TRUE(match.View().exit_point);
  EXPECT_EQ(match.Go({kCache}).refusal->reason, Reason::kNoWay);
  EXPECT_THAT(KindsOf(match.Do(PlaceCommand{{kCell}})), ElementsAre(kDiscovered, kPlaced));
  EXPECT_TRUE(match.View().keys.empty());
  EXPECT_THAT(KindsOf(match.Do(PlaceCommand{{2, true}})), ElementsAre(kPlaced, kExitReached));
}

TEST(Commands, RemoveAKeyOrAQuestsThingForGood) {
  Match match;
  EXPECT_TRUE(match.Do(RemoveCommand{{1}}, "").view_events.empty());
  match.Do(RemoveCommand{{4}}, "");
  EXPECT_EQ(match.Why(RemoveCommand{{4}}), Reason::kNothingHere);
  EXPECT_THAT(KindsOf(match.Go({kHall, kCell})), ElementsAre(kDiscovered, kEntered));
  EXPECT_EQ(match.Why(InteractAction{}), Reason::kNothingHere);
  EXPECT_EQ(match.Why(TakeAction{{1}}), Reason::kNothingHere);
  EXPECT_TRUE(match.View().keys.empty());
  EXPECT_FALSE(match.View().rooms.at(2).interaction);
}

TEST(Commands, ThatNameWhatIsNotThereAreErrors) {
  using enum GrantCommand::Of;
  constexpr int kLowest = std::numeric_limits<int>::min();
  Match match;
  const Progress before = match.progress;
  for (const auto& [action, message] : std::vector<std::pair<Action, std::string>>{
           {LinkCommand{.link = {kHall}}, "no link"},
           {LinkCommand{.link = {kLowest}}, "no link"},
           {LinkCommand{.link = {2, true}}, "no link"},
           {GrantCommand{kKey, {"gold_key", 1}}, "this dungeon has: iron_key"},
           {GrantCommand{kKey, {"iron_key", 257}}, "256 copies"},
           {GrantCommand{kItem, {"iron_key", 1}}, "no key's"},
           {GrantCommand{kItem, {"", 1}}, "1 to 64 bytes"},
           {GrantCommand{kItem, {"bomb", 0}}, "count"},
           {GrantCommand{kItem, {"bomb", kLowest}}, "count"},
           {GrantCommand{kCharges, {"flying", 1}}, "this dungeon has: lockpicking"},
           {RevealCommand{{{kHall}, {7}}}, "command.reveal"},
           {PlaceCommand{{2, true}}, "command.place_actor"},
           {RemoveCommand{{5}}, "command.remove_entity"},
           {RemoveCommand{{1, 1}}, "command.remove_entity"},
           {SearchAction{.radius = 2}, "search.radius"}}) {
    const absl::Status status = EnterRoom(match.playable, "ada", action, match.progress).status();
    EXPECT_TRUE(IsInvalidArgument(status)) << message;
    EXPECT_THAT(MessageOf(status), HasSubstr(message));
  }
  EXPECT_TRUE(match.progress == before);
  Progress none;
  EXPECT_EQ(OrFail(EnterRoom(match.playable, "", RevealCommand{}, none)).refusal->reason,
            Reason::kNotJoined);
}

TEST(Progress, FromAnotherDungeonIsRefused) {
  Match match;
  const Match other(SmallDungeon(Repeat::kAlways));
  EXPECT_TRUE(IsFailedPrecondition(
      EnterRoom(other.playable, "ada", SearchAction{}, match.progress).status()));
  EXPECT_TRUE(IsFailedPrecondition(GetPlayerView(other.playable, match.progress).status()));
}

TEST(Progress, ThatIsMalformedIsRefusedByField) {
  constexpr int kLowest = std::numeric_limits<int>::min();
  const std::vector<std::pair<std::string, std::function<void(Progress&)>>> breaks = {
      {"layout_digest", [](Progress& p) { p.layout_digest.clear(); }},
      {"revision", [](Progress& p) { p.revision = std::numeric_limits<int>::max(); }},
      {"seen_rooms", [](Progress& p) { p.seen_rooms.push_back(kHall); }},
      {"seen_rooms", [](Progress& p) { p.seen_rooms.push_back(7); }},
      {"seen_rooms", [](Progress& p) { p.seen_rooms.clear(); }},
      {"seen_exits", [](Progress& p) { p.seen_exits.pop_back(); }},
      {"seen_exits", [](Progress& p) { p.seen_exits[0] = kLowest; }},
      {"seen_exits", [](Progress& p) { p.seen_exits[0] = p.seen_exits[1]; }},
      {"seen_exits", [](Progress& p) { p.seen_exits[0] = 10; }},  // The secret.
      {"entered_rooms", [](Progress& p) { p.entered_rooms.push_back(kExit); }},
      {"walked_links", [](Progress& p) { p.walked_links.push_back(8); }},
      {"found_secrets", [](Progress& p) { p.found_secrets = {7}; }},
      {"used_rooms", [](Progress& p) { p.used_rooms = {kHall}; }},
      {"used_rooms", [](Progress& p) { p.used_rooms = {kEntry}; }},
      {"items", [](Progress& p) { p.items = {{"iron_key", 1}}; }},
      {"items", [](Progress& p) { p.items = {{"relic", 0}}; }},
      {"items", [](Progress& p) { p.items = {{std::string(65, 'a'), 1}}; }},
      {"keys_left", [](Progress& p) { p.keys_left = {7 * 17 + 7}; }},  // In a room not entered.
      {"keys_left", [](Progress& p) { p.keys_left = {kLowest}; }},
      {"gone_entities", [](Progress& p) { p.gone_entities = {17 * 9}; }},
      {"unlocked_links", [](Progress& p) { p.unlocked_links = {7}; }},
      {"opened_links", [](Progress& p) { p.opened_links = {10}; }},
      {"sealed_links", [](Progress& p) { p.sealed_links = {kHall}; }},
      {"granted_keys", [](Progress& p) { p.granted_keys = {{"relic", 1}}; }},
      {"granted_keys", [](Progress& p) { p.granted_keys = {{"iron_key", 257}}; }},
      {"switches_on", [](Progress& p) { p.switches_on = {"iron_key"}; }},
      {"actors", [](Progress& p) { p.actors.push_back(p.actors[0]); }},
      {"actors.room", [](Progress& p) { p.actors[0].room = kExit; }},
      {"actors.charges", [](Progress& p) { p.actors[0].charges.clear(); }},
      {"actors.used_rooms", [](Progress& p) { p.actors[0].used_rooms = {99}; }},
  };
  Match match;
  match.Go({kHall});
  for (const auto& [field, damage] : breaks) {
    Progress progress = match.progress;
    damage(progress);
    const absl::Status status = EnterRoom(match.playable, "ada", SearchAction{}, progress).status();
    EXPECT_TRUE(IsInvalidArgument(status)) << field;
    EXPECT_THAT(MessageOf(status), HasSubstr("progress." + field + " must"));
    EXPECT_EQ(GetPlayerView(match.playable, progress).status(), status);
  }
}

TEST(SavedDungeons, AreVerifiedBeforeTheyArePlayed) {
  Dungeon broken = SmallDungeon();
  broken.entities[0] = {1, Category::kKey, "iron_key", kTrial, {11, 3}};
  EXPECT_THAT(MessageOf(Playable::Open(broken).status()), HasSubstr("iron_key"));
  Dungeon edited = Match().playable.dungeon();
  edited.gameplay.skills[0].charges = 9;
  EXPECT_THAT(MessageOf(Playable::Open(edited).status()), HasSubstr("digest"));
}

}  // namespace
}  // namespace undercroft
