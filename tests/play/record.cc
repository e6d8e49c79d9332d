// Adds a recording for recording_test.cc, from a server of the release that it is to stand for.
//
//   record_playthrough SERVER NEW_FOLDER ACTIONS RECIPE SEED [KEY=VALUE]...
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <vector>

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
// cy joins with charges of its own, and leaves. In a run, ada ends by climbing back one floor.
void Play(MatchServer& match, const v1::Dungeon& dungeon, int actions, Recorder& recorder) {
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
    if (request.has_take_stairs()) {
      request.mutable_leave();
      recorder.Send("bo");
      request.mutable_take_stairs()->set_direction(v1::STAIRS_DIRECTION_DOWN);
    }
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
  const int floor = request.progress().floor();
  if (floor <= 1) return;
  request.mutable_leave();
  recorder.Send("bo");
  while (request.progress().floor() == floor &&
         Bot::HeadForStairs(match.View(), v1::STAIRS_DIRECTION_UP, request)) {
    recorder.Send("ada");
  }
}

// Adds the progress that only commands make, as far as the dungeon has the things for it.
void GiveCommands(MatchServer& match, const v1::Dungeon& dungeon, Recorder& recorder) {
  v1::EnterRoomRequest& request = match.request;
  const v1::Progress progress = request.progress();
  if (progress.walked_links_size() > 0) {
    request.mutable_command()->mutable_seal_link()->set_id(progress.walked_links(0));
    recorder.Send("ada");
  }
  const auto secret = std::ranges::find_if(dungeon.links(), &v1::Link::secret);
  if (secret != dungeon.links().end()) {
    request.mutable_command()->mutable_open_link()->set_id(secret->id());
    recorder.Send("ada");
  }
  const auto& entities = dungeon.entities();
  const auto enemy = std::ranges::find(entities, "enemy", &v1::Entity::category);
  if (enemy != entities.end()) {
    request.mutable_command()->mutable_remove_entity()->set_id(enemy->id());
    recorder.Send("ada");
  }
  const auto key = std::ranges::find_if(entities, [&](const v1::Entity& entity) {
    return entity.category() == "key" &&
           std::ranges::count(progress.entered_rooms(), entity.room()) == 0;
  });
  if (key == entities.end()) return;
  // di is put beside a key and leaves it there, so the party is granted one.
  request.mutable_join()->set_beside("ada");
  recorder.Send("di");
  request.mutable_command()->mutable_place_actor()->set_id(key->room());
  recorder.Send("di");
  request.mutable_search();
  recorder.Send("di");
  request.mutable_leave();
  recorder.Send("di");
  v1::Tally& granted = *request.mutable_command()->mutable_grant_key();
  granted.set_name(key->name());
  granted.set_count(1);
  recorder.Send("ada");
}

void Record(const Client& client, v1::DungeonSpec spec, int actions,
            const std::filesystem::path& folder) {
  std::vector<v1::Dungeon> floors = {OrFail(client.Generate(spec))};
  spec.set_fingerprint(floors[0].fingerprint());
  for (int floor = 2; floor <= floors[0].floors(); ++floor) {
    v1::DungeonSpec below = spec;
    below.set_floor(floor);
    floors.push_back(OrFail(client.Generate(below)));
  }
  MatchServer match = {.client = client};
  *match.request.mutable_spec() = spec;
  Recorder recorder(match, folder / "playthrough.jsonl");
  Play(match, floors[0], actions, recorder);
  GiveCommands(match, floors[std::max(match.request.progress().floor(), 1) - 1], recorder);
  std::ofstream(folder / "spec.json") << ToJson(spec) << '\n';
  std::ofstream saved(folder / "dungeon.json");
  for (const v1::Dungeon& floor : floors) saved << ToJson(floor) << '\n';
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
