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
  friend bool operator==(const ViewInteraction&, const ViewInteraction&) = default;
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
  friend bool operator==(const ViewRoom&, const ViewRoom&) = default;
};

enum class GateKind : uint8_t {
  kOpening = 0,
  kDoor = 1,
  kSecretDoor = 2,
  kDrop = 3,
  kLock = 4,
  kSpentLock = 5,
  kSwitchDoor = 6,
  kBarredDoor = 7,
};

enum class GateState : uint8_t { kOpen = 0, kClosed = 1, kBlocked = 2 };

struct ViewGate {
  GateKind kind = GateKind::kOpening;
  std::vector<Point> tiles;
  Side facing = Side::kNorth;
  GateState state = GateState::kOpen;
  friend bool operator==(const ViewGate&, const ViewGate&) = default;
};

struct ViewExit {
  int id = 0;
  int room = 0;
  Point position;
  int leads_to = 0;
  std::vector<std::string> keys;
  ExitState state = ExitState::kOpen;
  bool secret = false;
  bool drop = false;
  std::vector<std::string> shut_by;
  int back = 0;
  std::vector<ViewGate> gates;
  friend bool operator==(const ViewExit&, const ViewExit&) = default;
};

// With the view's id, room, tile and group.
struct ViewEntity : Entity {
  bool lever = false;
};

struct ViewQuest {
  std::string name;
  std::string description;
  int steps_done = 0;
  bool completed = false;
  Properties properties;
};

struct ViewHoldings {
  std::vector<std::string> keys;
  Tallies spent_keys;
  std::vector<std::string> switches_on;
  Tallies items;
  friend bool operator==(const ViewHoldings&, const ViewHoldings&) = default;
};

struct ViewMap {
  Rect bounds;
  std::string tiles;  // The rows, joined.
  std::vector<int32_t> room_runs;
  std::vector<int32_t> exit_runs;
  std::vector<Terrain> terrains;
  std::vector<int32_t> terrain_runs;
};

struct PlayerView {
  int revision = 0;
  ViewMap map;
  std::vector<ViewRoom> rooms;
  std::vector<ViewExit> exits;
  std::vector<ViewEntity> entities;
  std::vector<Actor> actors;
  std::vector<std::string> keys;
  Tallies items;
  std::vector<ViewQuest> quests;
  std::optional<Point> exit_point;
  Tallies spent_keys;
  std::vector<std::string> switches_on;
  int floor = 0;
  std::optional<Point> entry_point;
  bool stairs_down = false;
};

// Fails as CheckProgress does.
absl::StatusOr<PlayerView> GetPlayerView(const Playable& playable, const Progress& progress);

}  // namespace undercroft
