// Matches that a release played, which every later one must replay and carry on. A recording's
// lines are a request and its reply in turn. tests/fixtures/README.md says how to add one.
#include <gmock/gmock.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/message_differencer.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>

#include "client/cli/arguments.h"
#include "core/base/limits.h"
#include "tests/play/bot.h"
#include "tests/support/fixtures.h"

namespace undercroft {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;

template <typename Message>
Message Parsed(const std::string& json) {
  Message message;
  EXPECT_TRUE(google::protobuf::util::JsonStringToMessage(json, &message).ok()) << json;
  return message;
}

// A later release may add fields, but must keep every value that was recorded.
void ExpectSameView(const v1::PlayerView& recorded, const v1::PlayerView& view) {
  std::string differences;
  google::protobuf::util::MessageDifferencer differencer;
  differencer.set_scope(google::protobuf::util::MessageDifferencer::PARTIAL);
  differencer.ReportDifferencesToString(&differences);
  EXPECT_TRUE(differencer.Compare(recorded, view)) << differences;
}

// The floor that the party is on, or the first that was saved if nobody has joined.
const v1::Dungeon& FloorOf(const v1::SavedRun& saved, const v1::Progress& progress) {
  return saved.floors(std::max(progress.floor() - saved.floors(0).floor(), 0));
}

// Gives the request the saved floors that its action needs.
void AttachFloors(const v1::SavedRun& saved, v1::EnterRoomRequest& request) {
  *request.mutable_dungeon() = FloorOf(saved, request.progress());
  request.clear_destination();
  if (!request.has_take_stairs()) return;
  const int step = request.take_stairs().direction() == v1::STAIRS_DIRECTION_DOWN ? 1 : -1;
  *request.mutable_destination() =
      saved.floors().at(request.dungeon().floor() + step - saved.floors(0).floor());
}

void ExpectAllDone(const v1::PlayerView& view, const v1::Dungeon& dungeon) {
  EXPECT_EQ(view.floor(), dungeon.floor());
  EXPECT_EQ(std::ranges::count_if(view.rooms(), &v1::ViewRoom::entered), dungeon.rooms_size());
  EXPECT_EQ(std::ranges::count_if(view.quests(), &v1::ViewQuest::completed),
            dungeon.gameplay().quests_size());
}

// Lifts any seals, and plays every floor that was saved.
void PlayToTheEnd(MatchServer match, const v1::SavedRun& saved) {
  constexpr int kMostActions = 5000;
  v1::EnterRoomRequest& request = match.request;
  request.set_actor("ada");
  for (int seals = request.progress().sealed_links_size(); seals > 0; --seals) {
    request.mutable_command()->mutable_unseal_link()->set_id(request.progress().sealed_links(0));
    ASSERT_FALSE(match.Send().has_refusal());
    ASSERT_EQ(request.progress().sealed_links_size(), seals - 1);
  }
  const v1::Dungeon& last = *saved.floors().rbegin();
  v1::PlayerView view = match.View();
  for (Bot bot; bot.Choose(view, request); view = match.View()) {
    if (request.has_take_stairs()) {
      if (view.floor() == last.floor()) break;
      ExpectAllDone(view, FloorOf(saved, request.progress()));
    }
    if (request.has_dungeon()) AttachFloors(saved, request);
    const v1::EnterRoomResponse reply = match.Send();
    ASSERT_FALSE(reply.has_refusal()) << reply.refusal().message();
    ASSERT_LT(reply.progress().revision(), kMostActions);
    if (request.has_destination()) *request.mutable_dungeon() = request.destination();
  }
  ExpectAllDone(view, last);
}

// A match that stopped part-way, on its saved dungeon.
MatchServer Resume(const fs::path& folder, const v1::SavedRun& saved) {
  MatchServer match;
  EXPECT_TRUE(
      match.request.mutable_progress()->ParseFromString(BytesOf(folder / "progress.binpb")));
  AttachFloors(saved, match.request);
  return match;
}

// Calls `check` with each match that stopped part-way, its saved floors, and its folder.
void ForEachUnfinishedMatch(auto check) {
  int count = 0;
  for (const fs::path& folder : Fixtures("playthroughs")) {
    if (!fs::exists(folder / "progress.binpb")) continue;
    SCOPED_TRACE(folder.string());
    const v1::SavedRun saved = OrFail(ReadRunFile(folder / "dungeon.json"));
    const MatchServer match = Resume(folder, saved);
    const v1::Dungeon& dungeon = match.request.dungeon();
    ASSERT_TRUE(match.request.progress().entered_rooms_size() < dungeon.rooms_size() ||
                dungeon.floor() < dungeon.floors());
    check(match, saved, folder);
    ++count;
  }
  EXPECT_GE(count, 4);
}

TEST(Recordings, ReplayToTheSameReplies) {
  int replayed = 0;
  for (const fs::path& folder : Fixtures("playthroughs")) {
    const v1::SavedRun saved = OrFail(ReadRunFile(folder / "dungeon.json"));
    std::ifstream lines(folder / "playthrough.jsonl");
    v1::Progress progress;
    for (std::string asked, answered;
         std::getline(lines, asked) && std::getline(lines, answered);) {
      auto request = Parsed<v1::EnterRoomRequest>(asked);
      const auto recorded = Parsed<v1::EnterRoomResponse>(answered);
      *request.mutable_progress() = progress;
      AttachFloors(saved, request);
      ASSERT_EQ(OrFail(LocalClient().EnterRoom(request)).DebugString(), recorded.DebugString())
          << folder << ": " << asked;
      progress = recorded.progress();
      ++replayed;
    }
  }
  EXPECT_GT(replayed, 100);
}

TEST(UnfinishedMatches, GoOnAgainstTheirSavedDungeon) {
  ForEachUnfinishedMatch(
      [](const MatchServer& match, const v1::SavedRun& saved, const fs::path& folder) {
        ExpectSameView(Parsed<v1::PlayerView>(BytesOf(folder / "view.json")), match.View());
        PlayToTheEnd(match, saved);
      });
}

TEST(UnfinishedMatches, GoOnAgainstTheirSpecOrAreToldThatTheGeneratorHasChanged) {
  ForEachUnfinishedMatch([](MatchServer match, const v1::SavedRun& saved, const fs::path& folder) {
    *match.request.mutable_spec() = Parsed<v1::DungeonSpec>(BytesOf(folder / "spec.json"));
    if (saved.floors(0).generator_version() == kGeneratorVersion) {
      ExpectSameView(Parsed<v1::PlayerView>(BytesOf(folder / "view.json")), match.View());
      PlayToTheEnd(match, saved);
    } else {
      match.request.set_actor("ada");
      match.request.mutable_search();
      EXPECT_TRUE(IsFailedPrecondition(LocalClient().EnterRoom(match.request).status()));
    }
  });
}

TEST(UnfinishedMatches, TakeBackAnActorWithTheChargesThatItLeftWith) {
  ForEachUnfinishedMatch([](MatchServer match, const v1::SavedRun&, const fs::path&) {
    v1::Actor expected = match.request.progress().actors(1);
    ASSERT_EQ(expected.room(), 0);
    ASSERT_GT(expected.charges_size(), 0);
    expected.set_room(match.request.dungeon().critical_path(0));
    EXPECT_EQ(match.Join(expected.name()).progress().actors(1).DebugString(),
              expected.DebugString());
  });
}

TEST(UnfinishedMatches, KeepTheirKeysSwitchesAndWhatCommandsDid) {
  const fs::path folder = "tests/fixtures/playthroughs/gen2-sluice";
  const MatchServer match = Resume(folder, OrFail(ReadRunFile(folder / "dungeon.json")));
  const v1::Progress& progress = match.request.progress();
  EXPECT_THAT(progress.unlocked_links(), ElementsAre(13));
  EXPECT_THAT(progress.sealed_links(), ElementsAre(10));
  EXPECT_THAT(progress.opened_links(), ElementsAre(17));
  EXPECT_EQ(progress.keys_left_size(), 1);
  EXPECT_EQ(progress.gone_entities_size(), 1);
  EXPECT_EQ(progress.granted_keys_size(), 1);

  const v1::PlayerView view = match.View();
  EXPECT_THAT(view.switches_on(), ElementsAre("valve"));
  EXPECT_THAT(view.keys(), ElementsAre("crank", "token"));
  ASSERT_EQ(view.spent_keys_size(), 1);
  EXPECT_EQ(view.spent_keys(0).count(), 1);  // Two were found, and one was paid.
  EXPECT_EQ(std::ranges::count(view.entities(), "crank", &v1::ViewEntity::name), 1);
}

TEST(UnfinishedMatches, KeepTheFloorsAboveAndBelowAsTheyWereLeft) {
  const fs::path folder = "tests/fixtures/playthroughs/gen2-tower";
  const v1::SavedRun saved = OrFail(ReadRunFile(folder / "dungeon.json"));
  const auto progress_after_stairs = [&](v1::StairsDirection direction, int room) {
    MatchServer match = Resume(folder, saved);
    EXPECT_EQ(match.View().floor(), 2);
    match.request.set_actor("ada");
    match.request.mutable_command()->mutable_place_actor()->set_id(room);
    match.Send();
    match.request.mutable_take_stairs()->set_direction(direction);
    AttachFloors(saved, match.request);
    return match.Send().progress();
  };
  const auto& path = saved.floors(1).critical_path();

  const v1::Progress above = progress_after_stairs(v1::STAIRS_DIRECTION_UP, *path.begin());
  EXPECT_EQ(above.floor(), 1);
  EXPECT_THAT(above.switches_on(), ElementsAre("bell_rope"));
  EXPECT_THAT(above.actors(0).used_rooms(), ElementsAre(5));

  const v1::Progress below = progress_after_stairs(v1::STAIRS_DIRECTION_DOWN, *path.rbegin());
  EXPECT_EQ(below.floor(), 3);
  EXPECT_THAT(below.entered_rooms(), ElementsAre(1, 2));
  ASSERT_EQ(below.other_floors_size(), 2);
  EXPECT_THAT(below.other_floors(1).unlocked_links(), ElementsAre(11));
}

TEST(SavedDungeons, PlayToTheEnd) {
  for (const fs::path& path : Fixtures("dungeons")) {
    SCOPED_TRACE(path.string());
    const v1::SavedRun saved = OrFail(ReadRunFile(path));
    MatchServer match;
    AttachFloors(saved, match.request);
    match.Join("ada");
    PlayToTheEnd(match, saved);
  }
}

}  // namespace
}  // namespace undercroft
