// What the `landmarks` pass decides: the counts, before any geometry.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "core/base/bounds.h"
#include "core/layout/landscape.h"
#include "core/recipe/architecture.h"

namespace undercroft {

// The branch rooms that rules turn away from some steps, which must hang from the others.
struct Overflow {
  absl::InlinedVector<Bounds, 2> capped_steps;
  int rooms = 0;

  bool Capped(int step) const {
    return std::ranges::any_of(capped_steps, [step](Bounds steps) { return steps.Contains(step); });
  }
};

// A large prefab that the entry, the exit or a landmark has drawn, and is to have a plot for.
struct DrawnLandmark {
  RoleId role;
  BoxSize box;
};

struct RoomCounts {
  std::optional<int> steps;         // Unset: the `sites` pass proposes a path.
  std::optional<int> branch_rooms;  // Unset: every site that the rules let in.
  // For each path room, from the entry: how many branch rooms should find space near it. Empty
  // where `steps` is unset.
  std::vector<int> branch_share;
  Overflow overflow;
  int drawn_loops = 0;  // Those of a flow that is the whole dungeon.
  // Sites to make beyond the rooms, as a percent of them. It grows with each attempt, and with
  // rules that need free space. Where the map's size is set, it is only a wish.
  int spare_percent = 20;
  // Distances between sites, as a percent of the usual. Rules on crowding raise it.
  int stretch_percent = 100;
  int retries = 0;           // Attempts that have failed.
  bool last_resort = false;  // Enough have for the rules to come before a kind's number of rooms.
  bool roomy = false;        // All plots are to be large enough for the roles that must appear.
  Landscape landscape;
  std::vector<DrawnLandmark> drawn_landmarks;
};

}  // namespace undercroft
