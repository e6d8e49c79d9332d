// The tiles while they are being carved, and what each pass leaves for the next.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "core/base/geometry.h"
#include "core/base/polyline.h"
#include "core/base/vocabulary.h"
#include "core/model/ids.h"
#include "core/plan/prefab_use.h"
#include "core/recipe/names.h"

namespace undercroft {

// A tile that a prefab sets aside for an entity of some category.
struct Marker {
  Point at;
  Category category = Category::kProp;
  EntityKindId kind;      // Valid where the legend names the entity.
  bool optional = false;  // See PrefabMark.
};

struct CarvedRoom {
  Rect bounds;  // The hull of its tiles, or all that a prefab's wall encloses.
  Point focus;  // The tile that the eye goes to: where a boss or a treasure belongs.
  std::string shape;
  std::string prefab;     // Empty for a generated shape.
  int quarter_turns = 0;  // Of the prefab: clockwise, after mirroring left to right.
  bool mirrored = false;
  std::vector<Marker> markers;
  std::vector<Point> doors;  // Those inside a prefab.
};

// Floor that `rooms` has given a link past one end of its path.
struct Passage {
  Polyline line;  // From that end to the room; empty for none.
  // It leads to a prefab's socket, where the gate then stands, one tile wide.
  bool to_socket = false;
};

struct CarvedLink {
  // `rooms` leaves the candidate's route here, running from the link's `from` room, with each end
  // moved straight on to the row next to that room's floor, all of which row faces floor. No
  // room touches the corridor anywhere else. One point means that one wall parts the rooms; a link
  // with two gates keeps at least three rows. Empty for an open link. `corridors` may roughen it,
  // or take it on along the passages.
  Polyline path;
  Polyline gates;
  std::array<Passage, 2> passages;  // At the `from` and `to` ends.
};

// A terrain as the canvas stores it: from 1, or 0 for none.
constexpr uint8_t NumberOf(TerrainId id) { return static_cast<uint8_t>(id.index() + 1); }

struct Canvas {
  int width = 0;
  int height = 0;
  std::string tiles;  // Glyphs in row order.
  // These two run on past the last tile, so that a strip of them can be read from any tile.
  std::vector<uint16_t> owners;   // An OwnerId for each walkable tile, else 0.
  std::vector<uint8_t> terrains;  // See NumberOf. Whoever changes a glyph sets its terrain too.
  IdVector<RoomId, CarvedRoom> rooms;
  IdVector<LinkId, CarvedLink> links;
  std::vector<PrefabUse> prefabs;  // The plan's, and then the rest. See PrefabLedger.

  size_t IndexOf(Point at) const { return static_cast<size_t>(at.y) * width + at.x; }
  // Invalid for none.
  TerrainId TerrainAt(size_t index) const { return TerrainId(terrains[index] - 1); }
};

}  // namespace undercroft
