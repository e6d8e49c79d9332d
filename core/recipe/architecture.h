// How rooms are built: sizes, shapes, prefabs and super-rooms.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/bit_grid.h"
#include "core/base/bounds.h"
#include "core/base/geometry.h"
#include "core/base/id.h"
#include "core/base/limits.h"
#include "core/base/polyline.h"
#include "core/base/vocabulary.h"
#include "core/recipe/names.h"

namespace undercroft {

using ShapeId = Id<struct ShapeTag>;
using PrefabId = Id<struct PrefabTag>;

// Tiles of floor: a centre, and one on each side of it.
inline constexpr int kMinRoomSide = 3;

// Each number says which of a dungeon's random biases is the outline's, so none may change.
enum class ShapeOutline : uint8_t {
  kRectangle = 0,
  kOctagon = 1,
  kRound = 2,
  kDiamond = 3,
  kCross = 4,
  kEll = 5,
  kTee = 6,
  kApse = 7,
  kBasilica = 8,
  kNiches = 9,
  kBastion = 10,
  kCave = 11,
  kWarren = 12,
};
inline constexpr size_t kShapeOutlines = 13;

struct OutlineTraits {
  bool dug = false;    // Into whatever space is free, so that it can carve a super-room.
  int least_side = 0;  // The fewest tiles across in which it can be told from a rectangle.
};

constexpr OutlineTraits TraitsOf(ShapeOutline outline) {
  switch (outline) {
    case ShapeOutline::kRectangle:
      return {.least_side = kMinRoomSide};
    case ShapeOutline::kOctagon:
    case ShapeOutline::kRound:
    case ShapeOutline::kCross:
    case ShapeOutline::kEll:
    case ShapeOutline::kTee:
    case ShapeOutline::kApse:
    case ShapeOutline::kNiches:
      return {.least_side = 5};
    case ShapeOutline::kDiamond:
    case ShapeOutline::kBastion:
      return {.least_side = 7};
    case ShapeOutline::kBasilica:
      return {.least_side = 9};
    case ShapeOutline::kCave:
    case ShapeOutline::kWarren:
      return {.dug = true, .least_side = kMinRoomSide};
  }
  return {};
}
constexpr bool IsDug(ShapeOutline outline) { return TraitsOf(outline).dug; }
constexpr int LeastSide(ShapeOutline outline) { return TraitsOf(outline).least_side; }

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

// What the parts of a room are made of. Each is invalid for none.
struct ShapeTerrain {
  TerrainId floor;
  TerrainId pillars;
  TerrainId water;
  TerrainId chasm;
};

// `shapes.<name>`.
struct Shape {
  std::string name;
  int weight = 1;
  Bounds size = {kMinRoomSide, kMaxRoomSide};  // Drawn only where the role and the site allow.
  ShapeOutline outline = ShapeOutline::kRectangle;
  PillarPattern pillars = PillarPattern::kNone;
  BasinPattern water = BasinPattern::kNone;
  BasinPattern chasm = BasinPattern::kNone;
  ShapeTerrain terrain;
};

// What a glyph of a prefab's drawing stands for.
struct PrefabMark {
  char tile = 0;  // As `rows` shows it; 0 where the glyph means nothing.
  TerrainId terrain;
  std::optional<Category> category;  // Of the entity that belongs there.
  EntityKindId kind;                 // Valid where a legend names that entity.
  bool optional = false;             // It gives way to a rule's maximum and to a chance of 0.
};

struct PrefabSocket {
  int offset = 0;  // The column or row at which its way begins.
  // From the tile just outside the drawing to the socket. It is longer than a step where the socket
  // is in a stepped or hollow wall.
  Polyline way;

  bool straight() const { return way.size() == 2; }
};

// A prefab in one orientation. Coordinates count from the first tile inside its outermost wall.
struct PrefabPose {
  int quarter_turns = 0;
  bool mirrored = false;
  int width = 0;  // Without that wall.
  int height = 0;
  std::vector<std::string> rows;  // With it.
  BitGrid ground;                 // Where one can stand.
  std::array<std::vector<PrefabSocket>, kSides.size()> sockets;

  char At(Point at) const { return rows[at.y + 1][at.x + 1]; }
  // Those whose ways begin on one side, by rising offset.
  const std::vector<PrefabSocket>& SocketsOn(Side side) const {
    return sockets[static_cast<size_t>(side)];
  }
};

// Tiles across a site's box.
struct BoxSize {
  int width = 0;
  int height = 0;
};

struct DrawnThings {
  EntityKindId kind;
  int count = 0;
};

// `prefabs.<name>`.
struct Prefab {
  std::string name;
  int weight = 1;
  int max_uses = kEndless;
  int sockets = 0;                   // That a link can reach.
  std::vector<Point> blind_sockets;  // The others, by column and row of the drawing.
  int capacity = 0;                  // Tiles of ground that are no door and touch no socket.
  std::vector<DrawnThings> things;   // What its legend names, unless that is optional.
  int furnished = 0;                 // Tiles of its capacity that those take.
  std::vector<PrefabMark> marks;     // By glyph.
  std::vector<PrefabPose> poses;     // Each one that is allowed and looks different.
  // The least box that takes the first pose, with ground on the box's centre and space all round
  // for passages to its sockets.
  BoxSize box;

  bool limited() const { return max_uses < kEndless; }
  const PrefabMark& MarkOf(char glyph) const { return marks[static_cast<unsigned char>(glyph)]; }
};

struct RoleArchitecture {
  // Tiles of floor from west to east and from north to south. Walls are not counted, and a prefab
  // has its own size. For a role with only prefabs, the two `min` are the smallest one's `box`.
  Bounds width = {kMinRoomSide, kMaxRoomSide};
  Bounds height = {kMinRoomSide, kMaxRoomSide};
  bool merges = true;           // May join a super-room.
  std::vector<ShapeId> shapes;  // With no shapes and no prefabs, a room is a plain rectangle.
  std::vector<PrefabId> prefabs;
  std::vector<PrefabId> large_prefabs;  // Those of them that its usual plots are too small for.

  bool only_prefabs() const { return shapes.empty() && !prefabs.empty(); }
  int least_square() const { return std::max(width.min, height.min); }  // The side of one.
};

struct SuperRoomSpec {
  int share = 0;                // Percent of the links that could merge that do.
  Bounds rooms = {2, 5};        // Members of one super-room.
  std::vector<ShapeId> shapes;  // Each is dug. With none, a super-room is a plain cave.
};

struct Architecture {
  IdVector<ShapeId, Shape> shapes;
  IdVector<PrefabId, Prefab> prefabs;
  int longest_box = kMaxRoomSide;  // No site needs a longer side. Only a prefab raises it.
  int decay = 0;    // Percent: how far built rooms' walls have crumbled and their pillars fallen.
  int variety = 0;  // Percent: how far each dungeon strays from the shapes' weights.
  int unity = 0;    // Percent: how far the rooms of one wing keep to one style.
  SuperRoomSpec super_rooms;
};

}  // namespace undercroft
