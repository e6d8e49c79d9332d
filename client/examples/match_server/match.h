// One party's run through several floors. The match holds the seed and the progress; players get
// only views and their deltas.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "client/library/client.h"

namespace example {

namespace v1 = undercroft::v1;

// Not thread-safe: a party's actions are applied one at a time.
class Match {
 public:
  Match(undercroft::Client client, std::string recipe, std::string seed,
        std::vector<std::string> players)
      : client_(std::move(client)),
        recipe_(std::move(recipe)),
        seed_(std::move(seed)),
        players_(std::move(players)) {}

  // Puts everyone at the entry of the first floor.
  absl::Status Begin();
  // Takes the party, which must be in the exit room, to the next floor with all that it carries.
  absl::Status Descend();
  // Adds a player beside the first. The fights grow to suit, and nothing else moves.
  absl::Status JoinLate(const std::string& player);
  // Takes one of the exits of the view, by the id that the player sent, and wins the fight there.
  // Returns what to tell the party, which is nothing if the move was refused.
  absl::StatusOr<std::vector<v1::Event>> TakeExit(const std::string& player, int view_exit);
  absl::Status ThrowLever(const std::string& player, const v1::ViewEntity& lever);

  // What the players know. Each keeps a copy up to date with the deltas, as Act does.
  const v1::PlayerView& view() const { return view_; }
  int floor() const { return view_.floor(); }
  const std::vector<std::string>& players() const { return players_; }
  const v1::Dungeon& dungeon() const { return dungeon_; }  // For the game's simulation alone.

 private:
  absl::Status Pin();
  absl::Status FetchFloor();
  absl::Status Join(const std::string& player, const std::string& beside);
  // As Act, but a refusal is an error.
  absl::Status Insist(const std::string& player, const v1::EnterRoomRequest& request);
  absl::StatusOr<v1::EnterRoomResponse> Act(const std::string& player,
                                            v1::EnterRoomRequest request);

  undercroft::Client client_;
  std::string recipe_;
  std::string seed_;
  std::vector<std::string> players_;
  bool has_run_ = false;
  v1::DungeonSpec spec_;  // It names no floor, so the service follows the progress.
  v1::Dungeon dungeon_;
  v1::Progress progress_;
  v1::PlayerView view_;
};

}  // namespace example
