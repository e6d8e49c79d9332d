// What a drawing must hold: the rooms' sizes and the links' widths, rolled from the recipe.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/base/geometry.h"
#include "core/base/random.h"
#include "core/layout/drawn/stand.h"
#include "core/layout/drawn_graph.h"
#include "core/layout/landscape.h"
#include "core/recipe/recipe.h"

namespace undercroft {

struct RoomBrief {
  RoleId role;
  BoxSize size;  // As rolled. It may be bent towards `least` or `most`, to meet a neighbour.
  BoxSize least;
  BoxSize most;
  std::vector<ExactPose> poses;  // Where there are any, the room stands in one of them.
  std::vector<int> links;
  int doors = 0;       // Its links that must be doors.
  int widest = 1;      // No link of it is wider.
  bool fussy = false;  // The role does not fit with links just anywhere that PortsOf allows.

  Stand FirstStand() const {
    return {{0, 0, size.width, size.height}, poses.empty() ? nullptr : poses.data()};
  }
};

struct LinkBrief {
  std::array<int, 2> rooms = {};
  DrawnJoin join = DrawnJoin::kAny;
  int width = 1;
  int apart = 0;  // The fewest tiles between its rooms' boxes.

  int Across(int room) const { return rooms[0] + rooms[1] - room; }
  bool wants_door() const { return join == DrawnJoin::kDoor || join == DrawnJoin::kDoorIfPossible; }
};

struct Brief {
  const Recipe* recipe = nullptr;
  std::vector<RoomBrief> rooms;
  std::vector<LinkBrief> links;
  int spacing = 0;     // The fewest tiles between the boxes of rooms with no link.
  int most_apart = 0;  // No two boxes need more.
  BoxSize space;       // Within the map's border.
  std::vector<const Rule*> turn_rules;
  // Set where the entry's tile is, so that the drawing cannot be moved about the map afterwards.
  const Landscape* pinned_in = nullptr;

  // Whether two boxes with this Gap are far enough apart.
  bool Clears(int a, int b, int gap) const { return gap >= most_apart || gap >= Apart(a, b); }
  int Apart(int a, int b) const;
};

// At this squeeze, rooms, corridors and the spacing are as small as the recipe lets them be.
inline constexpr int kFullSqueeze = 8;

// INVALID_ARGUMENT where a room is too small for its links.
absl::StatusOr<Brief> RollBrief(const Recipe& recipe, const DrawnGraph& graph, int squeeze,
                                Random& random);

// For messages.
std::string NameOf(const Recipe& recipe, const DrawnRoom& room);

}  // namespace undercroft
