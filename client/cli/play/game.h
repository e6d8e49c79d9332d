// One player's walk through a dungeon, tile by tile. It knows only what EnterRoom's `view_events`
// and `view_delta` tell it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "client/library/client.h"
#include "core/base/geometry.h"
#include "undercroft/v1/play.pb.h"

namespace undercroft {

class Game {
 public:
  // `source` has its dungeon or its spec set. With a dungeon, `saved` has the floors of its run.
  Game(Client client, v1::EnterRoomRequest source, std::vector<v1::Dungeon> saved = {});

  // A refused action is no error: it adds a line to the log. Join comes first.
  absl::Status Join();
  absl::Status Step(Side side);
  absl::Status TakeExit(size_t index);  // Into Exits().
  absl::Status Search();
  absl::Status Interact();
  absl::Status ThrowLever();  // The nearest of the room.
  absl::Status TakeStairs(v1::StairsDirection direction);

  const v1::PlayerView& view() const { return view_; }
  const v1::ViewRoom& room() const { return view_.rooms(view_.actors(0).room() - 1); }
  Point position() const { return position_; }
  const std::vector<std::string>& log() const { return log_; }
  // Whether the player stands on the last exit point.
  bool finished() const;
  // Whether the known exit point, or the entry point, leads to a floor that can be played.
  bool leads_down() const;
  bool leads_up() const { return left_floors_.contains(view_.floor() - 1); }

  struct Score {
    int rooms_entered = 0;
    int quests_completed = 0;
  };
  Score score() const;  // Of all floors.

  std::vector<const v1::ViewExit*> Exits() const;  // Of the player's room.
  char TileAt(Point at) const;                     // A space for the unknown.

 private:
  // Sends the request's action, and brings the view up to date. Gives whether it was accepted.
  absl::StatusOr<bool> Act();
  absl::Status Take(int exit);
  const v1::Dungeon* SavedFloor(int floor) const;  // Null for none.
  Score ScoreOfFloor() const;

  Client client_;
  v1::EnterRoomRequest request_;  // Holds the progress.
  std::vector<v1::Dungeon> saved_;
  std::map<int, Score> left_floors_;
  v1::PlayerView view_;
  Point position_;
  std::vector<std::string> log_;
};

}  // namespace undercroft
