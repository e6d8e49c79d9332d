// Adds a recording for recording_test.cc, from a server of the release that it is to stand for.
//
//   record_playthrough SERVER NEW_FOLDER ACTIONS RECIPE SEED [KEY=VALUE]...
#include <filesystem>
#include <fstream>
#include <iostream>

#include "absl/strings/numbers.h"
#include "client/cli/arguments.h"
#include "core/formats/messages/dungeon.h"
#include "tests/play/bot.h"

namespace undercroft {
namespace {

class Recorder {
 public:
  Recorder(MatchServer& match, const std::filesystem::path& path) : match_(match), lines_(path) {}

  // Sends the action that the match's request holds.
  void Send(const char* actor) {
    match_.request.set_actor(actor);
    v1::EnterRoomRequest asked = match_.request;
    asked.clear_spec();
    asked.clear_progress();
    lines_ << ToJson(asked) << '\n' << ToJson(match_.Send()) << '\n';
  }

 private:
  MatchServer& match_;
  std::ofstream lines_;
};

// The bot plays as ada. Now and then bo drops in and tries its luck, and stays until the next time.
// cy joins with charges of its own, and leaves.
void Play(MatchServer& match, const v1::Dungeon& dungeon, int actions, Recorder recorder) {
  constexpr int kMovesBetweenVisits = 12;
  v1::EnterRoomRequest& request = match.request;
  request.mutable_join();
  recorder.Send("ada");
  for (const v1::Skill& skill : dungeon.gameplay().skills()) {
    v1::Tally& charges = *request.mutable_join()->add_charges();
    charges.set_name(skill.name());
    charges.set_count(skill.charges() + 1);
  }
  recorder.Send("cy");
  request.mutable_leave();
  recorder.Send("cy");
  Bot bot;
  for (int moves = 1; request.progress().revision() < actions && bot.Choose(match.View(), request);
       ++moves) {
    recorder.Send("ada");
    if (moves % kMovesBetweenVisits != 0) continue;
    request.mutable_leave();
    recorder.Send("bo");
    request.mutable_join()->set_beside("ada");
    recorder.Send("bo");
    request.mutable_interact();
    recorder.Send("bo");
    request.mutable_enter()->set_room(request.progress().actors(0).room() + 1);
    recorder.Send("bo");
    // A bot that takes the match up later does not go back to search.
    request.mutable_search();
    recorder.Send("bo");
  }
}

void Record(const Client& client, v1::DungeonSpec spec, int actions,
            const std::filesystem::path& folder) {
  const v1::Dungeon dungeon = OrFail(client.Generate(spec));
  spec.set_fingerprint(dungeon.fingerprint());
  MatchServer match = {.client = client};
  *match.request.mutable_spec() = spec;
  Play(match, dungeon, actions, Recorder(match, folder / "playthrough.jsonl"));
  std::ofstream(folder / "spec.json") << ToJson(spec) << '\n';
  std::ofstream(folder / "dungeon.json") << ToJson(dungeon) << '\n';
  std::ofstream(folder / "view.json") << ToJson(match.View()) << '\n';
  std::ofstream(folder / "progress.binpb", std::ios::binary)
      << match.request.progress().SerializeAsString();
}

}  // namespace
}  // namespace undercroft

int main(int argc, char** argv) {
  using undercroft::OrFail;
  int actions = 0;
  if (argc < 6 || !absl::SimpleAtoi(argv[3], &actions) ||
      !std::filesystem::create_directories(argv[2])) {
    std::cerr << "usage: record_playthrough SERVER NEW_FOLDER ACTIONS RECIPE SEED [KEY=VALUE]...\n";
    return 2;
  }
  const undercroft::RecipeFlags recipe = {.recipe = argv[4], .overrides = {argv + 6, argv + argc}};
  undercroft::v1::DungeonSpec spec = OrFail(recipe.ToSpec());
  spec.set_seed(argv[5]);
  undercroft::Record(OrFail(undercroft::Client::Connect({.servers = {argv[1]}})), spec, actions,
                     argv[2]);
}
