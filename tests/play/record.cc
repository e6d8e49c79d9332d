// Adds a recording for recording_test.cc: record_playthrough NEW_FOLDER RECIPE SEED [KEY=VALUE]...
#include <filesystem>
#include <fstream>
#include <iostream>

#include "core/formats/messages/dungeon.h"
#include "tests/play/bot.h"

namespace undercroft {
namespace {

// The bot plays to the end. Now and then a second actor drops in and tries its luck.
void Record(const v1::DungeonSpec& spec, const std::filesystem::path& folder) {
  MatchServer match;
  *match.request.mutable_dungeon() = OrFail(LocalClient().Generate(spec));
  std::ofstream(folder / "dungeon.json") << ToJson(match.request.dungeon()) << '\n';
  std::ofstream lines(folder / "playthrough.jsonl");
  const auto record = [&](const char* actor) {
    match.request.set_actor(actor);
    v1::EnterRoomRequest asked = match.request;
    asked.clear_dungeon();
    asked.clear_progress();
    lines << ToJson(asked) << '\n' << ToJson(match.Send()) << '\n';
  };
  match.request.mutable_join();
  record("ada");
  for (Bot bot; bot.Choose(match.View(), match.request);) {
    record("ada");
    if (match.request.progress().revision() % 16 != 0) continue;
    match.request.mutable_join()->set_beside("ada");
    record("bo");
    match.request.mutable_enter()->set_room(match.request.progress().actors(0).room() + 1);
    record("bo");
    match.request.mutable_interact();
    record("bo");
    match.request.mutable_leave();
    record("bo");
  }
}

}  // namespace
}  // namespace undercroft

int main(int argc, char** argv) {
  if (argc < 4 || !std::filesystem::create_directories(argv[1])) {
    std::cerr << "usage: record_playthrough NEW_FOLDER RECIPE SEED [KEY=VALUE]...\n";
    return 2;
  }
  undercroft::v1::DungeonSpec spec = undercroft::SpecOf(argv[2], argv[3]);
  for (int index = 4; index < argc; ++index) spec.add_overrides(argv[index]);
  undercroft::Record(spec, argv[1]);
}
