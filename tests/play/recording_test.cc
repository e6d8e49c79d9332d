// Matches that a release played, which every later one must replay and carry on. A recording's
// lines are a request and its reply in turn. tests/fixtures/README.md says how to add one.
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

void PlayToTheEnd(MatchServer match, const v1::Dungeon& dungeon) {
  constexpr int kMostActions = 5000;
  match.request.set_actor("ada");
  v1::PlayerView view = match.View();
  for (Bot bot; bot.Choose(view, match.request); view = match.View()) {
    const v1::EnterRoomResponse reply = match.Send();
    ASSERT_FALSE(reply.has_refusal()) << reply.refusal().message();
    ASSERT_LT(reply.progress().revision(), kMostActions);
  }
  EXPECT_EQ(std::ranges::count_if(view.rooms(), &v1::ViewRoom::entered), dungeon.rooms_size());
  EXPECT_EQ(std::ranges::count_if(view.quests(), &v1::ViewQuest::completed),
            dungeon.gameplay().quests_size());
}

// Calls `check` with each match that stopped part-way, its saved dungeon, and its folder.
void ForEachUnfinishedMatch(auto check) {
  int count = 0;
  for (const fs::path& folder : Fixtures("playthroughs")) {
    if (!fs::exists(folder / "progress.binpb")) continue;
    SCOPED_TRACE(folder.string());
    MatchServer match;
    ASSERT_TRUE(
        match.request.mutable_progress()->ParseFromString(BytesOf(folder / "progress.binpb")));
    const v1::Dungeon dungeon = OrFail(ReadRunFile(folder / "dungeon.json")).floors(0);
    ASSERT_LT(match.request.progress().entered_rooms_size(), dungeon.rooms_size());
    check(match, dungeon, folder);
    ++count;
  }
  EXPECT_GE(count, 2);
}

TEST(Recordings, ReplayToTheSameReplies) {
  int replayed = 0;
  for (const fs::path& folder : Fixtures("playthroughs")) {
    const v1::Dungeon dungeon = OrFail(ReadRunFile(folder / "dungeon.json")).floors(0);
    std::ifstream lines(folder / "playthrough.jsonl");
    v1::Progress progress;
    for (std::string asked, answered;
         std::getline(lines, asked) && std::getline(lines, answered);) {
      auto request = Parsed<v1::EnterRoomRequest>(asked);
      const auto recorded = Parsed<v1::EnterRoomResponse>(answered);
      *request.mutable_dungeon() = dungeon;
      *request.mutable_progress() = progress;
      ASSERT_EQ(OrFail(LocalClient().EnterRoom(request)).DebugString(), recorded.DebugString())
          << folder << ": " << asked;
      progress = recorded.progress();
      ++replayed;
    }
  }
  EXPECT_GT(replayed, 100);
}

TEST(UnfinishedMatches, GoOnAgainstTheirSavedDungeon) {
  ForEachUnfinishedMatch([](MatchServer match, const v1::Dungeon& dungeon, const fs::path& folder) {
    *match.request.mutable_dungeon() = dungeon;
    ExpectSameView(Parsed<v1::PlayerView>(BytesOf(folder / "view.json")), match.View());
    PlayToTheEnd(match, dungeon);
  });
}

TEST(UnfinishedMatches, GoOnAgainstTheirSpecOrAreToldThatTheGeneratorHasChanged) {
  ForEachUnfinishedMatch([](MatchServer match, const v1::Dungeon& dungeon, const fs::path& folder) {
    *match.request.mutable_spec() = Parsed<v1::DungeonSpec>(BytesOf(folder / "spec.json"));
    if (dungeon.generator_version() == kGeneratorVersion) {
      ExpectSameView(Parsed<v1::PlayerView>(BytesOf(folder / "view.json")), match.View());
      PlayToTheEnd(match, dungeon);
    } else {
      match.request.set_actor("ada");
      match.request.mutable_search();
      EXPECT_TRUE(IsFailedPrecondition(LocalClient().EnterRoom(match.request).status()));
    }
  });
}

TEST(UnfinishedMatches, TakeBackAnActorWithTheChargesThatItLeftWith) {
  ForEachUnfinishedMatch([](MatchServer match, const v1::Dungeon& dungeon, const fs::path&) {
    *match.request.mutable_dungeon() = dungeon;
    v1::Actor expected = match.request.progress().actors(1);
    ASSERT_EQ(expected.room(), 0);
    ASSERT_GT(expected.charges_size(), 0);
    expected.set_room(dungeon.critical_path(0));
    EXPECT_EQ(match.Join(expected.name()).progress().actors(1).DebugString(),
              expected.DebugString());
  });
}

TEST(SavedDungeons, PlayToTheEnd) {
  for (const fs::path& path : Fixtures("dungeons")) {
    SCOPED_TRACE(path.string());
    MatchServer match;
    *match.request.mutable_dungeon() = OrFail(ReadRunFile(path)).floors(0);
    match.Join("ada");
    PlayToTheEnd(match, match.request.dungeon());
  }
}

}  // namespace
}  // namespace undercroft
