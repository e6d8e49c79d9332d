// Play across the floors of a run.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "client/cli/play/game.h"
#include "client/cli/play/screen.h"
#include "core/base/id.h"
#include "core/formats/messages/geometry.h"
#include "tests/play/bot.h"
#include "tests/support/seeds.h"

namespace undercroft {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr v1::StairsDirection kDown = v1::STAIRS_DIRECTION_DOWN;
constexpr v1::StairsDirection kUp = v1::STAIRS_DIRECTION_UP;
constexpr int kMostActions = 20'000;

// The second floor has other skills, items and keys than the first and the third.
v1::EnterRoomRequest ThreeFloors() {
  v1::EnterRoomRequest source;
  source.mutable_spec()->set_seed("1");
  source.mutable_spec()->set_recipe_yaml(
      "{extends: crypt, run: {floors: [{}, {extends: ruins, keys: {moon: {}}}, {}]}}");
  return source;
}

v1::Dungeon FloorOf(const v1::EnterRoomRequest& source, int floor) {
  v1::DungeonSpec spec = source.spec();
  spec.set_floor(floor);
  return OrFail(LocalClient().Generate(spec));
}

v1::EnterRoomResponse TakeStairs(MatchServer& match, v1::StairsDirection direction) {
  match.request.mutable_take_stairs()->set_direction(direction);
  match.request.mutable_take_stairs()->set_manual(true);
  return match.Send();
}

// Puts everyone in the room of the stairs, and leaves the last of them as the actor.
void Gather(MatchServer& match, const v1::Dungeon& floor, v1::StairsDirection direction) {
  const v1::PlayerView view = match.patched;
  for (const v1::Actor& actor : view.actors()) {
    match.request.set_actor(actor.name());
    match.request.mutable_command()->mutable_place_actor()->set_id(
        direction == kDown ? *floor.critical_path().rbegin() : floor.critical_path(0));
    ASSERT_FALSE(match.Send().has_refusal());
  }
}

v1::EnterRoomResponse Leap(MatchServer& match, v1::StairsDirection direction) {
  Gather(match, FloorOf(match.request, match.patched.floor()), direction);
  return TakeStairs(match, direction);
}

void Grant(MatchServer& match, v1::Tally* (v1::Command::*kind)(), const std::string& name,
           int count) {
  v1::Tally& tally = *(match.request.mutable_command()->*kind)();
  tally.set_name(name);
  tally.set_count(count);
  ASSERT_FALSE(match.Send().has_refusal());
}

std::map<std::string, int> Counts(const google::protobuf::RepeatedPtrField<v1::Tally>& tallies) {
  std::map<std::string, int> counts;
  for (const v1::Tally& tally : tallies) counts[tally.name()] = tally.count();
  return counts;
}

// Without what goes with the party.
std::string FloorIn(v1::PlayerView view) {
  view.clear_revision();
  view.clear_items();
  for (v1::Actor& actor : *view.mutable_actors()) actor.clear_charges();
  return view.DebugString();
}

absl::Status ErrorOf(const MatchServer& match) {
  return LocalClient().EnterRoom(match.request).status();
}

TEST(Descent, IsFinishedWithEveryQuestByABotThatSeesOnlyViewsAndThenClimbsBackOut) {
  for (const std::string& seed : SweepSeeds(3)) {
    SCOPED_TRACE("seed " + seed);
    MatchServer match = WithDeltas(SourceOf("descent", seed));
    std::map<int, int> completed;
    std::vector<int> exits_reached;
    for (Bot bot; bot.Choose(match.patched, match.request);) {
      const v1::EnterRoomResponse reply = match.Send();
      ASSERT_FALSE(reply.has_refusal()) << reply.refusal().message();
      ASSERT_LT(reply.progress().revision(), kMostActions);
      for (const v1::Event& event : reply.view_events()) {
        const int floor = match.patched.floor();
        if (event.kind() == v1::EVENT_KIND_QUEST_COMPLETED) ++completed[floor];
        if (event.kind() == v1::EVENT_KIND_EXIT_REACHED) exits_reached.push_back(floor);
      }
    }
    EXPECT_THAT(exits_reached, ElementsAre(1, 2, 3, 4, 5, 6));
    int quests = 0;
    for (int floor = 1; floor <= 6; ++floor) {
      const int count = FloorOf(match.request, floor).gameplay().quests_size();
      EXPECT_EQ(completed[floor], count) << "floor " << floor;
      quests += count;
    }
    EXPECT_GT(quests, 0);
    while (match.patched.floor() > 1) {
      ASSERT_TRUE(Bot::HeadForStairs(match.patched, kUp, match.request)) << match.patched.floor();
      ASSERT_FALSE(match.Send().has_refusal());
      ASSERT_LT(match.patched.revision(), kMostActions);
    }
    EXPECT_EQ(match.patched.SerializeAsString(), match.View().SerializeAsString());
  }
}

TEST(Stairs, LeaveEachFloorAsItWas) {
  MatchServer match = WithDeltas(ThreeFloors());
  std::map<int, std::string> left;
  Bot bot;
  while (bot.Choose(match.patched, match.request)) {
    if (match.request.has_take_stairs()) left[match.patched.floor()] = FloorIn(match.patched);
    ASSERT_FALSE(match.Send().has_refusal());
  }
  ASSERT_EQ(match.patched.floor(), 3);
  EXPECT_FALSE(match.patched.stairs_down());
  for (const int floor : {2, 1}) {
    ASSERT_FALSE(Leap(match, kUp).has_refusal());
    EXPECT_EQ(FloorIn(match.patched), left[floor]);
    EXPECT_EQ(FloorIn(match.View()), left[floor]);
    EXPECT_FALSE(match.patched.keys().empty());
    EXPECT_FALSE(match.patched.quests().empty());
  }
}

TEST(Stairs, TakeItemsAndChargesAlongAndLeaveKeys) {
  MatchServer match = WithDeltas(ThreeFloors());
  const v1::Dungeon first = FloorOf(match.request, 1);
  const v1::Dungeon second = FloorOf(match.request, 2);
  for (const v1::Skill& skill : first.gameplay().skills()) {
    Grant(match, &v1::Command::mutable_grant_charges, skill.name(), 7);
  }
  Grant(match, &v1::Command::mutable_grant_key, first.solution(0).key(), 1);
  Grant(match, &v1::Command::mutable_grant_item, "moon", 2);  // A key's name on the next floor.
  std::map<std::string, int> charges = Counts(match.patched.actors(0).charges());
  const std::map<std::string, int> brought = charges;
  for (const v1::Skill& skill : second.gameplay().skills()) {
    charges.emplace(skill.name(), skill.charges());
  }
  ASSERT_GT(charges.size(), brought.size());
  ASSERT_GT(Count(charges), second.gameplay().skills_size());

  ASSERT_FALSE(Leap(match, kDown).has_refusal());
  EXPECT_THAT(Counts(match.patched.items()), ElementsAre(testing::Pair("moon", 2)));
  EXPECT_EQ(Counts(match.patched.actors(0).charges()), charges);
  EXPECT_TRUE(match.patched.keys().empty());

  Grant(match, &v1::Command::mutable_grant_item, "moon", -1);
  for (auto& [skill, count] : charges) {
    Grant(match, &v1::Command::mutable_grant_charges, skill, -1);
    --count;
  }
  ASSERT_FALSE(Leap(match, kUp).has_refusal());
  EXPECT_THAT(Counts(match.patched.items()), ElementsAre(testing::Pair("moon", 1)));
  EXPECT_EQ(Counts(match.patched.actors(0).charges()), charges);
  EXPECT_THAT(match.patched.keys(), ElementsAre(first.solution(0).key()));
}

TEST(Stairs, AreTakenByTheWholePartyWhichArrivesOnThemAndRoundThem) {
  MatchServer match = WithDeltas(ThreeFloors());
  for (const char* name : {"gone", "bo", "cy"}) match.Join(name);
  match.request.set_actor("gone");
  match.request.mutable_leave();
  match.Send();
  const v1::Dungeon first = FloorOf(match.request, 1);
  EXPECT_EQ(TakeStairs(match, kDown).refusal().reason(), v1::REFUSAL_REASON_NOT_JOINED);
  match.request.set_actor("bo");
  for (const v1::StairsDirection direction : {kDown, kUp}) {
    EXPECT_EQ(TakeStairs(match, direction).refusal().reason(), v1::REFUSAL_REASON_NO_STAIRS);
  }
  match.request.mutable_command()->mutable_place_actor()->set_id(*first.critical_path().rbegin());
  const v1::Progress before = match.Send().progress();
  const v1::EnterRoomResponse apart = TakeStairs(match, kDown);
  EXPECT_EQ(apart.refusal().reason(), v1::REFUSAL_REASON_PARTY_APART);
  EXPECT_THAT(apart.refusal().missing(), ElementsAre("ada", "cy"));
  EXPECT_EQ(apart.progress().SerializeAsString(), before.SerializeAsString());

  for (const v1::StairsDirection direction : {kDown, kUp}) {
    const v1::EnterRoomResponse reply = Leap(match, direction);
    ASSERT_FALSE(reply.has_refusal());
    EXPECT_EQ(reply.events(0).kind(), v1::EVENT_KIND_FLOOR_CHANGED);
    EXPECT_EQ(reply.events(0).count(), direction == kDown ? 2 : 1);
    std::vector<Point> tiles;
    for (const v1::Event& event : reply.view_events()) {
      if (event.kind() != v1::EVENT_KIND_ARRIVED) continue;
      const Point at = FromMessage(event.position());
      EXPECT_EQ(std::ranges::count(tiles, at), 0);
      EXPECT_EQ(RoomAt(match.patched, at), match.patched.actors(Count(tiles)).room());
      tiles.push_back(at);
    }
    ASSERT_EQ(Count(tiles), 3);
    EXPECT_EQ(tiles[2], FromMessage(direction == kDown ? match.patched.entry_point()
                                                       : match.patched.exit_point()));
  }
  Leap(match, kDown);
  EXPECT_FALSE(match.Join("gone").has_refusal());
  EXPECT_EQ(match.patched.actors_size(), 4);
}

TEST(Stairs, LeadNowhereFromTheLastFloorOrAPlainDungeonOrAboveWhereThePartyBegan) {
  v1::EnterRoomRequest last = ThreeFloors();
  last.mutable_spec()->set_floor(3);
  for (const v1::EnterRoomRequest& source : {last, SourceOf("crypt", "1")}) {
    MatchServer match = WithDeltas(source);
    EXPECT_EQ(match.patched.floor(), source.spec().floor());
    EXPECT_EQ(match.patched.has_entry_point(), source.spec().floor() != 0);
    for (const v1::StairsDirection direction : {kUp, kDown}) {
      EXPECT_EQ(Leap(match, direction).refusal().reason(), v1::REFUSAL_REASON_NO_STAIRS);
    }
    EXPECT_FALSE(match.patched.stairs_down());
  }
}

TEST(Stairs, AreNotInTheViewUntilTheirRoomIs) {
  MatchServer match = WithDeltas(ThreeFloors());
  EXPECT_FALSE(match.View().stairs_down());
  Gather(match, FloorOf(match.request, 1), kDown);
  EXPECT_TRUE(match.View().stairs_down());
}

TEST(SavedRuns, PlayAsTheirSpecDoes) {
  MatchServer by_spec = WithDeltas(ThreeFloors());
  MatchServer saved = by_spec;
  *saved.request.mutable_dungeon() = FloorOf(by_spec.request, 1);
  Bot bot;
  for (Bot same; bot.Choose(by_spec.patched, by_spec.request);) {
    ASSERT_TRUE(same.Choose(saved.patched, saved.request));
    if (saved.request.has_take_stairs()) {
      *saved.request.mutable_destination() = FloorOf(by_spec.request, saved.patched.floor() + 1);
    }
    ASSERT_EQ(by_spec.Send().SerializeAsString(), saved.Send().SerializeAsString());
    if (saved.request.has_destination()) {
      saved.request.mutable_dungeon()->Swap(saved.request.mutable_destination());
      saved.request.clear_destination();
    }
  }
  EXPECT_EQ(saved.patched.floor(), 3);
}

TEST(SavedRuns, NeedTheFloorThatTheStairsLeadTo) {
  v1::EnterRoomRequest source = ThreeFloors();
  MatchServer match = WithDeltas(source);
  Gather(match, FloorOf(source, 1), kDown);
  match.request.mutable_take_stairs();
  EXPECT_THAT(MessageOf(ErrorOf(match)), HasSubstr("take_stairs needs a direction"));
  match.request.mutable_take_stairs()->set_direction(kDown);
  *match.request.mutable_destination() = FloorOf(source, 2);
  EXPECT_THAT(MessageOf(ErrorOf(match)), HasSubstr("only for take_stairs on a saved dungeon"));

  *match.request.mutable_dungeon() = FloorOf(source, 1);
  OrFail(ErrorOf(match));
  match.request.mutable_destination()->mutable_rows(0)->at(0) = '.';
  EXPECT_THAT(MessageOf(ErrorOf(match)), HasSubstr("destination: the dungeon cannot be played"));
  *match.request.mutable_destination() = FloorOf(source, 3);
  EXPECT_THAT(MessageOf(ErrorOf(match)), HasSubstr("floor 3 follows floor 1"));
  source.mutable_spec()->set_seed("2");
  *match.request.mutable_destination() = FloorOf(source, 2);
  EXPECT_THAT(MessageOf(ErrorOf(match)), HasSubstr("another run"));
  match.request.clear_destination();
  EXPECT_THAT(MessageOf(ErrorOf(match)), HasSubstr("needs the destination"));
}

TEST(ProgressOfARun, IsRefusedOnAnotherFloorOrWhereItContradictsItself) {
  MatchServer sound = WithDeltas(ThreeFloors());
  Leap(sound, kDown);
  sound.request.mutable_take_stairs()->set_direction(kUp);
  OrFail(ErrorOf(sound));
  using Damage = std::function<void(v1::EnterRoomRequest&, v1::Progress & left)>;
  for (const auto& [damage, message] : std::vector<std::pair<Damage, std::string>>{
           {[](auto& request, auto&) { request.mutable_spec()->set_floor(1); },
            "it is on floor 2, and this is floor 1"},
           {[](auto& request, auto&) { request.mutable_spec()->set_recipe_yaml("extends: crypt"); },
            "no floor of a run"},
           {[](auto& request, auto&) { request.mutable_progress()->set_floor(-1); }, "on floor -1"},
           {[](auto&, auto& left) { left.set_floor(2); }, "other_floors must list"},
           {[](auto&, auto& left) { left.set_floor(4); }, "other_floors must list"},
           {[](auto&, auto& left) { left.add_other_floors(); }, "other_floors must have no"},
           {[](auto&, auto& left) { left.add_seen_rooms(9999); },
            "floor 1 of other_floors: progress.seen_rooms"},
           {[](auto&, auto& left) { left.mutable_entered_rooms()->RemoveLast(); }, "actors.room"},
           {[](auto&, auto& left) { left.set_layout_digest("other"); }, "another dungeon"}}) {
    MatchServer match = sound;
    damage(match.request, *match.request.mutable_progress()->mutable_other_floors(0));
    EXPECT_THAT(MessageOf(ErrorOf(match)), HasSubstr(message));
  }
}

TEST(ProgressOfARun, ServesAClientThatDropsItsFloor) {
  MatchServer match = WithDeltas(ThreeFloors());
  Bot bot;
  while (bot.Choose(match.patched, match.request) && !match.request.has_take_stairs()) {
    match.request.mutable_progress()->clear_floor();
    const v1::EnterRoomResponse reply = match.Send();
    ASSERT_TRUE(reply.has_view_delta());
    ASSERT_EQ(reply.view_delta().floor(), 0);
  }
  EXPECT_TRUE(match.patched.has_exit_point());
}

TEST(ProgressOfARun, GivesNoDeltaFromALaterOneOrAnotherPartys) {
  MatchServer match = WithDeltas(ThreeFloors());
  MatchServer other = match;
  v1::GetPlayerViewRequest request = match.ViewRequest();
  *request.mutable_since() = Leap(match, kDown).progress();
  EXPECT_THAT(MessageOf(LocalClient().GetPlayerView(request).status()), HasSubstr("earlier"));
  request = match.ViewRequest();
  *request.mutable_since() = other.Join("bo").progress();
  EXPECT_THAT(MessageOf(LocalClient().GetPlayerView(request).status()), HasSubstr("same match"));
}

// Steps straight to a tile of a room that has nothing in the way.
void WalkTo(Game& game, Point goal) {
  const int floor = game.view().floor();
  for (int left = 100; left > 0 && game.view().floor() == floor && game.position() != goal;
       --left) {
    OrFail(game.Step(*std::ranges::min_element(
        kSides, {}, [&](Side side) { return Manhattan(game.position() + Outward(side), goal); })));
  }
}

TEST(Terminal, TakesTheStairsOfASpecOrASavedRunByKeyAndByStep) {
  v1::EnterRoomRequest by_spec;
  by_spec.mutable_spec()->set_seed("1");
  by_spec.mutable_spec()->set_recipe_yaml(R"(
shapes: {yard: {}}
roles: {entry: {shapes: [yard]}, exit: {shapes: [yard]}, room: {shapes: [yard]}}
productions: {onward: {only: {rooms: [room]}}}
arc: {whole: {production: onward}}
path: {steps: 4}
branches: {rooms: 0, production: onward}
run: {floors: 2}
)");
  v1::EnterRoomRequest saved;
  *saved.mutable_dungeon() = FloorOf(by_spec, 1);
  const auto walk_to_exit = [](Game& game) {
    for (int left = 10; left > 0 && !game.view().has_exit_point(); --left) {
      const std::vector<const v1::ViewExit*> exits = game.Exits();
      OrFail(game.TakeExit(std::ranges::find(exits, 0, &v1::ViewExit::leads_to) - exits.begin()));
    }
    WalkTo(game, FromMessage(game.view().exit_point()));
  };
  for (Game game : {Game(LocalClient(), by_spec),
                    Game(LocalClient(), saved, {saved.dungeon(), FloorOf(by_spec, 2)})}) {
    OrFail(game.Join());
    OrFail(game.TakeStairs(kDown));
    EXPECT_THAT(game.log().back(), HasSubstr("no stairs lead down"));
    walk_to_exit(game);
    ASSERT_EQ(game.view().floor(), 2);
    OrFail(game.TakeStairs(kUp));
    ASSERT_EQ(game.view().floor(), 1);
    EXPECT_FALSE(game.finished());
    OrFail(game.TakeStairs(kDown));
    walk_to_exit(game);
    EXPECT_THAT(DrawSummary(game), testing::Contains(HasSubstr("<")));
    EXPECT_THAT(Verdict(game), HasSubstr("You found the way out, on floor 2. Rooms entered: 10."));
  }
  Game alone(LocalClient(), saved, {saved.dungeon()});
  OrFail(alone.Join());
  walk_to_exit(alone);
  EXPECT_TRUE(alone.finished());
}

}  // namespace
}  // namespace undercroft
