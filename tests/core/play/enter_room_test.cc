// The rules of play, on one small dungeon.
#include "core/play/enter_room.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "core/play/view.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using By = EnterAction::By;
using enum EventKind;
using enum InteractionOutcome;
using enum RefusalReason;

enum : OwnerId { kEntry = 1, kHall, kTrial, kExit, kCache, kCell };

// The key and the relic are in the cell; the altar that wants the relic is in the hall.
Dungeon SmallDungeon(Repeat repeat = Repeat::kOnce) {
  Dungeon dungeon = {.width = 17, .height = 9};
  dungeon.tiles =
      "#################"
      "#...#...#...#...#"
      "#...+...L...+...#"
      "#...#...#...#...#"
      "##S###+##########"
      "#...#...#########"
      "#...D...#########"
      "#...#...#########"
      "#################";
  std::vector<OwnerId> owners(dungeon.tiles.size());
  const auto add_room = [&](const char* role, Point center, int order) {
    const Rect bounds = Rect::Spanning(center, center).Grown(1);
    dungeon.rooms.push_back({Count(dungeon.rooms) + 1, role, {}, bounds, center, order});
    for (int index = 0; index < 9; ++index) {
      owners[(bounds.y + index / 3) * dungeon.width + bounds.x + index % 3] = Count(dungeon.rooms);
    }
  };
  const auto add_link = [&](OwnerId from, OwnerId to, Point gate) -> Link& {
    const OwnerId id = Count(dungeon.rooms) + Count(dungeon.links) + 1;
    owners[gate.y * dungeon.width + gate.x] = id;
    return dungeon.links.emplace_back(
        Link{id, from, to, LinkKind::kDoor, false, {}, {gate}, {gate}, 1});
  };
  add_room("entry", {2, 2}, 0);
  add_room("hall", {6, 2}, 2);
  add_room("trial", {10, 2}, 4);
  add_room("exit", {14, 2}, 5);
  add_room("cache", {2, 6}, 1);
  add_room("cell", {6, 6}, 3);
  add_link(kEntry, kHall, {4, 2});
  const OwnerId lock = add_link(kHall, kTrial, {8, 2}).id;
  dungeon.links.back().keys = {"iron_key"};
  add_link(kTrial, kExit, {12, 2});
  add_link(kEntry, kCache, {2, 4}).secret = true;
  add_link(kHall, kCell, {6, 4});
  add_link(kCache, kCell, {4, 6}).kind = LinkKind::kDrop;
  for (const OwnerId owner : owners)
    dungeon.owner_runs.insert(dungeon.owner_runs.end(), {owner, 1});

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

std::vector<EventKind> KindsOf(const Outcome& outcome) {
  std::vector<EventKind> kinds;
  kinds.reserve(outcome.events.size());
  for (const Event& event : outcome.events) kinds.push_back(event.kind);
  return kinds;
}

struct Match {
  explicit Match(Dungeon dungeon = SmallDungeon())
      : playable(OrFail(Playable::Open(std::move(dungeon)))) {
    Do(JoinAction{});
  }

  Outcome Do(const Action& action, const std::string& actor = "ada") {
    const Progress before = progress;
    Outcome outcome = OrFail(EnterRoom(playable, actor, action, progress));
    if (outcome.refusal) {
      EXPECT_TRUE(progress == before);
      EXPECT_TRUE(outcome.events.empty());
    } else {
      EXPECT_EQ(progress.revision, before.revision + 1);
    }
    return outcome;
  }
  Outcome Go(const std::vector<OwnerId>& rooms, const std::string& actor = "ada") {
    Outcome outcome;
    for (const OwnerId room : rooms) outcome = Do(EnterAction{By::kRoom, room}, actor);
    return outcome;
  }
  std::optional<RefusalReason> Why(const Action& action, const std::string& actor = "ada") {
    const Outcome outcome = Do(action, actor);
    return outcome.refusal ? std::optional(outcome.refusal->reason) : std::nullopt;
  }
  PlayerView View() const { return OrFail(GetPlayerView(playable, progress)); }

  Playable playable;
  Progress progress;
};

TEST(Moves, NeedALinkThatThePartyKnows) {
  constexpr int kHuge = std::numeric_limits<int>::max();
  Match match;
  for (const int room : std::vector<int>{kTrial, kCache, 0, -1, 7, 99, kHuge, -kHuge - 1}) {
    EXPECT_EQ(match.Why(EnterAction{By::kRoom, room}), kNoWay) << room;
  }
  for (const By by : {By::kPosition, By::kViewPosition}) {
    for (const Point at : {Point{2, 6}, {0, 4}, {-3, -3}, {kHuge, kHuge}, {-kHuge - 1, 0}}) {
      EXPECT_EQ(match.Why(EnterAction{by, 0, at}), kNoWay);
    }
  }
  EXPECT_EQ(match.Why(EnterAction{By::kViewExit, 2}), kNoWay);
  EXPECT_EQ(match.Why(EnterAction{By::kViewRoom, 2}), kNoWay);
  EXPECT_EQ(match.Why(EnterAction{By::kRoom, kEntry}), kAlreadyThere);
  EXPECT_EQ(match.Why(EnterAction{By::kRoom, kHall}, "bo"), kNotJoined);
  EXPECT_EQ(match.Why(InteractAction{}), kNothingHere);
  EXPECT_EQ(match.Why(EnterAction{By::kPosition, 0, {7, 3}}), std::nullopt);
  EXPECT_EQ(match.Why(EnterAction{By::kViewExit, 1}), kNoWay);  // It leaves another room.
}

TEST(Moves, ByAViewsTileCannotFeelOutAnUnseenRoom) {
  Match match;
  EXPECT_EQ(match.Why(EnterAction{By::kViewPosition, 0, {4, 0}}), kNoWay);
  EXPECT_EQ(match.Why(EnterAction{By::kViewPosition, 0, {3, 0}}), std::nullopt);
  EXPECT_EQ(match.Why(EnterAction{By::kViewPosition, 0, {7, 0}}), kNoWay);  // Behind the lock.
}

TEST(Locks, OpenWithAKeyThatAnyActorHasFound) {
  Match match;
  const Outcome barred = match.Go({kHall, kTrial});
  EXPECT_EQ(barred.refusal->reason, kLocked);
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
  EXPECT_EQ(match.Why(EnterAction{By::kRoom, kCache}), kOneWay);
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
  EXPECT_EQ(match.Why(JoinAction{}), kAlreadyJoined);
  EXPECT_EQ(match.Why(JoinAction{"nobody"}, "bo"), kNotJoined);
  match.Do(JoinAction{"", {{"lockpicking", 0}}}, "bo");
  match.Do(LeaveAction{}, "bo");
  EXPECT_EQ(match.Why(SearchAction{}, "bo"), kNotJoined);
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
  EXPECT_EQ(match.Why(JoinAction{}, "late"), kPartyFull);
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
