// How rooms are built: sizes, shapes, prefabs and super-rooms.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/base/bounds.h"
#include "core/base/geometry.h"
#include "core/base/id.h"
#include "core/base/limits.h"

namespace undercroft {

using ShapeId = Id<struct ShapeTag>;
using PrefabId = Id<struct PrefabTag>;

enum class ShapeOutline : uint8_t {
  kRectangle,
  kOctagon,
  kRound,
  kDiamond,
  kCross,
  kEll,
  kTee,
  kApse,
  kBasilica,
  kNiches,
  kBastion,
  kCave,
  kWarren,
};

// Whether the outline is dug into whatever space is free, and so can carve a super-room.
constexpr bool IsDug(ShapeOutline outline) { return outline >= ShapeOutline::kCave; }

// The fewest tiles across in which an outline can be told from a rectangle.
constexpr int LeastSide(ShapeOutline outline) {
  using enum ShapeOutline;
  if (outline == kRectangle || IsDug(outline)) return 3;
  if (outline == kBasilica) return 9;
  return outline == kBastion || outline == kDiamond ? 7 : 5;
}

enum class PillarPattern : uint8_t { kNone, kCorners, kRows, kGrid, kRing, kTombs, kScattered };

// Where water or a chasm lies.
enum class BasinPattern : uint8_t {
  kNone,
  kCenter,
  kChannel,
  kAcross,
  kFlanks,
  kMoat,
  kCorners,
  kPatch,
  kWinding,
};

// `shapes.<name>`.
struct Shape {
  std::string name;
  int weight = 1;
  Bounds size = {3, kMaxRoomSide};  // It is drawn only where the role's size and the site allow.
  ShapeOutline outline = ShapeOutline::kRectangle;
  PillarPattern pillars = PillarPattern::kNone;
  BasinPattern water = BasinPattern::kNone;
  BasinPattern chasm = BasinPattern::kNone;
};

// A prefab in one orientation. Coordinates count from the first tile inside its outer wall.
struct PrefabPose {
  int quarter_turns = 0;
  bool mirrored = false;
  int width = 0;  // Without the outer wall.
  int height = 0;
  std::string glyphs;                    // In row order, as drawn.
  std::vector<uint64_t> ground;          // For each row, bit x is set where one can stand.
  std::array<uint64_t, 4> sockets = {};  // By Side; bit i is the i-th column or row.
};

// `prefabs.<name>`.
struct Prefab {
  std::string name;
  int weight = 1;
  int capacity = 0;               // Tiles of ground that touch no socket.
  std::vector<PrefabPose> poses;  // Each one that is allowed and looks different.
};

struct RoleArchitecture {
  // Tiles of floor across, both ways. Walls are not counted. For a role with only prefabs, `min` is
  // the side of a box that is sure to take the smallest.
  Bounds size = {3, kMaxRoomSide};
  bool merges = true;           // May join a super-room.
  std::vector<ShapeId> shapes;  // With no shapes and no prefabs, a room is a plain rectangle.
  std::vector<PrefabId> prefabs;

  bool only_prefabs() const { return shapes.empty() && !prefabs.empty(); }
};

struct SuperRoomSpec {
  int share = 0;                // Percent of the links that could merge that do.
  Bounds rooms = {2, 5};        // Members of one super-room.
  std::vector<ShapeId> shapes;  // Each is dug. With none, a super-room is a plain cave.
};

struct Architecture {
  IdVector<ShapeId, Shape> shapes;
  IdVector<PrefabId, Prefab> prefabs;
  int decay = 0;  // Percent: how far built rooms' walls have crumbled and their pillars fallen.
  SuperRoomSpec super_rooms;
};

}  // namespace undercroft
