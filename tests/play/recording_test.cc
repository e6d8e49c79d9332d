// Saved dungeons with recorded playthroughs, which every later release must replay to the same
// events. A recording's lines are a request and its reply in turn. record_playthrough adds one;
// never edit one.
#include <google/protobuf/util/json_util.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <string>

#include "client/cli/arguments.h"

#include "tests/play/bot.h"

namespace undercroft {
namespace {

constexpr char kFolder[] = "tests/fixtures/playthroughs";

template <typename Message>
Message Parsed(const std::string& json) {
  Message message;
  EXPECT_TRUE(google::protobuf::util::JsonStringToMessage(json, &message).ok()) << json;
  return message;
}

TEST(Recordings, ReplayToTheSameReplies) {
  int replayed = 0;
  for (const auto& folder : std::filesystem::directory_iterator(kFolder)) {
    const v1::Dungeon dungeon = OrFail(ReadDungeonFile(folder.path() / "dungeon.json"));
    std::ifstream lines(folder.path() / "playthrough.jsonl");
    v1::Progress progress;
    for (std::string asked, answered;
         std::getline(lines, asked) && std::getline(lines, answered);) {
      auto request = Parsed<v1::EnterRoomRequest>(asked);
      const auto recorded = Parsed<v1::EnterRoomResponse>(answered);
      *request.mutable_dungeon() = dungeon;
      *request.mutable_progress() = progress;
      ASSERT_EQ(OrFail(LocalClient().EnterRoom(request)).DebugString(), recorded.DebugString())
          << folder.path() << ": " << asked;
      progress = recorded.progress();
      ++replayed;
    }
  }
  EXPECT_GT(replayed, 100);
}

}  // namespace
}  // namespace undercroft
