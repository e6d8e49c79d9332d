// A cluster in the making, and the rooms that it is to have.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/base/geometry.h"
#include "core/base/random.h"
#include "core/layout/needs.h"
#include "core/layout/room_counts.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// Tiles that a room may spread beyond its cluster's boxes. Each one widens every gutter by two.
inline constexpr int kReach = 1;
inline constexpr int kBorder = kReach + 1;  // Tiles between a box and the edge of the map.
inline constexpr int kLeastSiteGap = 3;  // Tiles between two boxes: a corridor and its two walls.
// Of a path whose length the recipe leaves open. A shorter one has too few rooms for an arc.
inline constexpr int kFewestSteps = 8;

enum class PlotUse : uint8_t {
  kOrdinary,
  kStreet,  // Long and narrow, with rooms along it.
  kYard,    // Large, with rooms round it.
  kCorner,  // On an outer corner of its cluster's ground.
  kGate,    // The entry, outside the rings round the whole place, or at its set tile.
};

struct ClusterRoom {
  Rect box;       // Only its size counts until the room is scattered.
  BoxSize least;  // It may not be cut below this.
  // A hall is made large for one fixed role, and is kept for that role's step. Where the path's
  // length is open, steps count back from the exit: -1 is the room before it.
  bool hall = false;
  int step = 0;
  RoleId made_for;  // See Site.
  PlotUse plot = PlotUse::kOrdinary;
  const RoleArchitecture* built = nullptr;  // That of `made_for`, unless the plot is ordinary.

  void MakeOrdinary() {
    plot = PlotUse::kOrdinary;
    made_for = {};
  }
};

struct ClusterDraft {
  ClusterKindId kind;
  const ClusterKind* spec = nullptr;
  const Needs* needs = nullptr;
  int first_step = 0;
  int steps = 0;    // Path rooms; 0 off the path, and while the path's length is open.
  int needed = 0;   // Rooms, without the spare ones.
  int spacing = 0;  // Between its boxes.
  int gutter = 0;   // Between its boxes and another cluster's.
  std::vector<ClusterRoom> rooms;  // Halls first.
  Rect ground;                     // Where its boxes may stand.
  std::vector<Rect> outworks;      // The boxes that may stand outside that: corners and a gate.
  std::vector<Rect> scattered;     // Its boxes before they were relaxed.

  // Whether its rooms grow until they meet.
  bool tight() const { return spec->packing == Packing::kTight || needs->only_doors(); }
  // The hull of its ground and its outworks.
  Rect Extent() const;
  // The area of its rooms, each with the spacing on two sides.
  int PaddedArea() const;
  // Tiles from the middle of an average room to that of the next.
  int Pitch() const;
  // The longest side of any room.
  int LongestSide() const;
};

// The length of the path through the drafts; nothing while it is open.
std::optional<int> StepsThrough(const std::vector<ClusterDraft>& drafts);

// The index of the one that the path starts in.
int FirstOnPath(const std::vector<ClusterDraft>& drafts);

// What earlier tries fell short of.
struct Shortfalls {
  bool set_map = false;  // Whether the recipe sets a side of the map.
  int rooms = 0;         // Too few sites, or too short a path.
  int paths = 0;         // No path through the sites.
  int reversals = 0;     // Of those, the tries whose path doubled back more than the rules allow.
  int space = 0;         // Rooms did not fit their ground.
  int entries = 0;       // The entry did not fit round its set tile.
  int near_misses = 0;   // Of those, the tries in which most of them did.
  // The last try's clusters, without their rooms but with their steps, if its open path came to a
  // site that was too small for a fixed role. The next try makes halls for a path like that one.
  std::vector<ClusterDraft> to_follow;

  // Those for want of space that more ground cannot cure, so that the rooms must give way.
  int squeezes() const { return set_map ? space : 0; }
};

// Counts a shortfall, for a step that fails with it.
inline bool FallShort(int& shortfall) {
  ++shortfall;
  return false;
}

using NeedsByKind = IdVector<ClusterKindId, Needs>;
NeedsByKind NeedsOfKinds(const Recipe& recipe, const RoomCounts& counts);

// Whether each cluster is to have the rooms that its kind says. That is so unless the recipe sets
// the dungeon's size, or several attempts have shown that the rules do not allow it.
bool KindsSetTheSize(const RoomCounts& counts);

// The least box of an ordinary room, and the tiles between two boxes, before any stretch.
BoxSize LeastPlot(const Recipe& recipe, const ClusterKind& kind, const Needs& needs);
int SpacingIn(const Recipe& recipe, const ClusterKind& kind, const Needs& needs);
// Tiles between its boxes and another cluster's.
int GutterRound(const Recipe& recipe, const ClusterKind& kind, const Needs& needs);

// Gives each draft, whose `needs` are set, its spacing and gutter, and a size for each room that it
// needs and for `spare_percent` more.
void RollRooms(const Recipe& recipe, const RoomCounts& counts, const Shortfalls& shortfalls,
               int spare_percent, std::vector<ClusterDraft>& drafts, Random& random);

}  // namespace undercroft
