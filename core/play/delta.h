// What turns one player view into a later one. It mirrors the message undercroft.v1.ViewDelta,
// whose comments are the reference.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/play/view.h"

namespace undercroft {

struct ViewTiles {
  std::vector<int32_t> spans;
  std::string glyphs;
  std::vector<int32_t> room_spans;
  std::vector<int32_t> exit_spans;
  std::vector<int32_t> terrain_spans;
  std::vector<Terrain> terrains;
};

struct ViewEntityId {
  int room = 0;
  int id = 0;
};

struct ViewMove {
  std::string actor;
  int room = 0;
};

struct ViewDelta {
  int since = 0;
  int revision = 0;
  std::string actor;
  ViewTiles tiles;
  std::vector<ViewRoom> rooms;
  std::vector<ViewExit> exits;
  std::vector<ViewEntity> entities;
  std::vector<ViewEntityId> gone_entities;
  std::vector<Actor> actors;
  std::vector<ViewMove> moves;
  std::optional<ViewHoldings> holdings;
  std::vector<ViewQuest> quests;
  std::optional<Point> exit_point;
  int floor = 0;
  std::optional<Point> entry_point;
  bool stairs_down = false;
};

// Fails as CheckProgress does for either progress, and with INVALID_ARGUMENT unless `progress` can
// have followed from `since`.
absl::StatusOr<ViewDelta> GetViewDelta(const Playable& playable, const Progress& since,
                                       const Progress& progress);

// The same, for two that are known to be so. It looks only at the rooms and exits that their
// differences touch, and sends only those that a view shows differently. For the whole of a
// floor, `since` holds only its revision.
ViewDelta DeltaBetween(const Playable& playable, const Progress& since, const Progress& progress);

}  // namespace undercroft
