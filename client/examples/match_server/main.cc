// Plays a run to its end with scripted players, one of whom joins late. A recipe with no `run` gets
// three floors.
//
//   undercroft-example-match 127.0.0.1:50051 descent SEED

#include <functional>
#include <iostream>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "core/base/status.h"
#include "match.h"

namespace example {
namespace {

constexpr int kLateFloor = 2;
constexpr int kLateMove = 3;
constexpr int kMostMoves = 10'000;  // On one floor.

// Stands in for the players' clients, so it sees only the view. Returns the first exit on the way
// to the nearest room that is wanted, or 0. An unknown room has the id 0.
int ExitTowards(const v1::PlayerView& view, const std::function<bool(int room)>& wanted) {
  std::vector<int> first_exit(view.rooms_size() + 1);
  std::vector<int> queue = {view.actors(0).room()};
  for (size_t next = 0; next < queue.size(); ++next) {
    for (const v1::ViewExit& exit : view.exits()) {
      if (exit.room() != queue[next] || exit.state() != v1::EXIT_STATE_OPEN) continue;
      const int first = next == 0 ? exit.id() : first_exit[exit.room()];
      const int room = exit.leads_to();
      if (wanted(room)) return first;
      if (room == 0 || room == queue[0] || first_exit[room] != 0) continue;
      first_exit[room] = first;
      queue.push_back(room);
    }
  }
  return 0;
}

// The players keep together. Returns whether they have come to the exit room.
absl::StatusOr<bool> MoveParty(Match& match, int exit) {
  bool reached = false;
  for (const std::string& player : match.players()) {
    UC_ASSIGN_OR_RETURN(const std::vector<v1::Event> events, match.TakeExit(player, exit));
    for (const v1::Event& event : events) reached |= event.kind() == v1::EVENT_KIND_EXIT_REACHED;
  }
  return reached;
}

// Goes to the lever within reach that has been thrown least, and throws it.
absl::Status TryALever(Match& match, std::map<std::pair<int, int>, int>& throws) {
  const v1::PlayerView& view = match.view();
  v1::ViewEntity lever;
  const auto exit_to = [&](const v1::ViewEntity& thing) {
    return ExitTowards(view, [&](int room) { return room == thing.room(); });
  };
  const auto thrown = [&](const v1::ViewEntity& thing) -> int& {
    return throws[{thing.room(), thing.id()}];
  };
  for (const v1::ViewEntity& each : view.entities()) {
    if (!each.lever() || (each.room() != view.actors(0).room() && exit_to(each) == 0)) continue;
    if (!lever.lever() || thrown(each) < thrown(lever)) lever = each;
  }
  if (!lever.lever()) return absl::InternalError("the party has nowhere to go");
  for (int left = view.rooms_size(); left > 0 && view.actors(0).room() != lever.room(); --left) {
    UC_RETURN_IF_ERROR(MoveParty(match, exit_to(lever)).status());
  }
  ++thrown(lever);
  return match.ThrowLever(match.players().front(), lever);
}

void Describe(const Match& match, const std::string& what) {
  const v1::Dungeon& dungeon = match.dungeon();
  std::cout << absl::StrFormat("floor %d: %s: %d players, %d entities, layout %s\n", match.floor(),
                               what, match.players().size(), dungeon.entities_size(),
                               dungeon.layout_digest());
}

// The party explores until it finds the exit.
absl::Status PlayFloor(Match& match) {
  Describe(match, "start");
  const v1::PlayerView& view = match.view();
  const auto is_new = [&](int room) { return room == 0 || !view.rooms(room - 1).entered(); };
  std::map<std::pair<int, int>, int> throws;
  for (int move = 1; move <= kMostMoves; ++move) {
    if (match.floor() == kLateFloor && move == kLateMove) {
      UC_RETURN_IF_ERROR(match.JoinLate("cleric"));
      Describe(match, "cleric joins");
    }
    const int exit = ExitTowards(view, is_new);
    if (exit == 0) {
      UC_RETURN_IF_ERROR(TryALever(match, throws));
      continue;
    }
    UC_ASSIGN_OR_RETURN(const bool reached, MoveParty(match, exit));
    if (!reached) continue;
    Describe(match, absl::StrFormat("the party finds the exit in move %d", move));
    return absl::OkStatus();
  }
  return absl::InternalError("the party is lost");
}

absl::Status Run(const std::string& server, const std::string& recipe, const std::string& seed) {
  UC_ASSIGN_OR_RETURN(const undercroft::Client client,
                      undercroft::Client::Connect({.servers = {server}}));
  Match match(client, recipe, seed, {"fighter", "rogue"});
  UC_RETURN_IF_ERROR(match.Begin());
  UC_RETURN_IF_ERROR(PlayFloor(match));
  while (match.view().stairs_down()) {
    UC_RETURN_IF_ERROR(match.Descend());
    UC_RETURN_IF_ERROR(PlayFloor(match));
  }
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
