// Only what a party has discovered. It mirrors the message undercroft.v1.PlayerView, whose comments
// are the reference; each enum's value in a message is one more than here.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/play/knowledge.h"
#include "core/play/playable.h"
#include "core/play/progress.h"

namespace undercroft {

struct ViewInteraction {
  int entity = 0;
  std::string skill;
  InteractionResult prospect;
};

struct ViewRoom {
  int id = 0;
  std::string role;
  std::vector<std::string> tags;
  Rect bounds;
  Point center;
  int cluster = 0;
  bool entered = false;
  std::optional<ViewInteraction> interaction;
  Properties properties;
};

enum class ExitState : uint8_t { kOpen = 0, kLocked = 1, kBlocked = 2 };

struct ViewExit {
  int id = 0;
  int room = 0;
  Point position;
  int leads_to = 0;
  std::vector<std::string> keys;
  ExitState state = ExitState::kOpen;
  bool secret = false;
  bool drop = false;
};

struct ViewQuest {
  std::string name;
  std::string description;
  int steps_done = 0;
  bool completed = false;
  Properties properties;
};

struct ViewMap {
  Rect bounds;
  std::string tiles;  // The rows, joined.
  std::vector<int32_t> room_runs;
};

struct PlayerView {
  int revision = 0;
  ViewMap map;
  std::vector<ViewRoom> rooms;
  std::vector<ViewExit> exits;
  std::vector<Entity> entities;  // With the view's ids, rooms, tiles and groups.
  std::vector<Actor> actors;
  std::vector<std::string> keys;
  Tallies items;
  std::vector<ViewQuest> quests;
  std::optional<Point> exit_point;
};

// Fails as CheckProgress does.
absl::StatusOr<PlayerView> GetPlayerView(const Playable& playable, const Progress& progress);

}  // namespace undercroft
