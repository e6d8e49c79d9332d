// Runs a match of three floors with scripted players, one of whom joins late.
//
//   undercroft-example-match 127.0.0.1:50051 crypt SEED

#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "core/base/status.h"
#include "match.h"

namespace example {
namespace {

constexpr int kFloors = 3;
constexpr int kLateFloor = 2;
constexpr int kLateMove = 5;

// Stands in for a game client, so it sees only the view. Returns the first exit on the way to the
// nearest place where the party has not been, or 0.
int ChooseExit(const v1::PlayerView& view, const std::string& player) {
  const auto actor = std::find_if(view.actors().begin(), view.actors().end(),
                                  [&](const v1::Actor& each) { return each.name() == player; });
  std::vector<int> first_exit(view.rooms_size() + 1);
  std::vector<int> queue = {actor->room()};
  for (size_t next = 0; next < queue.size(); ++next) {
    for (const v1::ViewExit& exit : view.exits()) {
      if (exit.room() != queue[next] || exit.state() != v1::EXIT_STATE_OPEN) continue;
      const int first = next == 0 ? exit.id() : first_exit[exit.room()];
      if (exit.leads_to() == 0 || !view.rooms(exit.leads_to() - 1).entered()) return first;
      if (exit.leads_to() == actor->room() || first_exit[exit.leads_to()] != 0) continue;
      first_exit[exit.leads_to()] = first;
      queue.push_back(exit.leads_to());
    }
  }
  return 0;
}

void Describe(const Match& match, const std::string& what) {
  const v1::Dungeon& dungeon = match.dungeon();
  std::cout << absl::StrFormat("floor %d: %s: %d players, %d entities, layout %s\n", match.floor(),
                               what, match.players().size(), dungeon.entities_size(),
                               dungeon.layout_digest());
}

// The players move in turn until one of them finds the exit.
absl::Status PlayFloor(Match& match) {
  UC_RETURN_IF_ERROR(match.Descend());
  Describe(match, "start");
  for (size_t move = 0;; ++move) {
    if (match.floor() == kLateFloor && move == kLateMove) {
      UC_RETURN_IF_ERROR(match.JoinLate("cleric"));
      Describe(match, "cleric joins");
    }
    const std::string& player = match.players()[move % match.players().size()];
    const int exit = ChooseExit(match.view(), player);
    if (exit == 0) return absl::InternalError(player + " has nowhere to go");
    UC_ASSIGN_OR_RETURN(const std::vector<v1::Event> events, match.TakeExit(player, exit));
    for (const v1::Event& event : events) {
      if (event.kind() != v1::EVENT_KIND_EXIT_REACHED) continue;
      Describe(match, absl::StrFormat("%s finds the exit in move %d", player, move + 1));
      return absl::OkStatus();
    }
  }
}

absl::Status Run(const std::string& server, const std::string& recipe, const std::string& seed) {
  UC_ASSIGN_OR_RETURN(const undercroft::Client client,
                      undercroft::Client::Connect({.servers = {server}}));
  Match match(client, recipe, seed, {"fighter", "rogue"});
  while (match.floor() < kFloors) UC_RETURN_IF_ERROR(PlayFloor(match));
  return absl::OkStatus();
}

}  // namespace
}  // namespace example

int main(int argc, char** argv) {
  if (argc != 4) {
    std::cerr << "usage: " << argv[0] << " HOST:PORT RECIPE SEED\n";
    return 2;
  }
  const absl::Status status = example::Run(argv[1], argv[2], argv[3]);
  if (!status.ok()) std::cerr << status << "\n";
  return status.ok() ? 0 : 1;
}
