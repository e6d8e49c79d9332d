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

struct Canvas {
  int width = 0;
  int height = 0;
  std::string tiles;             // Glyphs in row order.
  std::vector<uint16_t> owners;  // An OwnerId for each walkable tile, else 0.
  IdVector<RoomId, CarvedRoom> rooms;
  IdVector<LinkId, CarvedLink> links;
  std::vector<PrefabUse> prefabs;  // The plan's, and then the rest. See PrefabLedger.
  // For each tile, a terrain with the glyph that it was laid on, or 0. Empty until one is set, and
  // perhaps longer than `tiles`.
  std::vector<uint16_t> terrains;

  size_t IndexOf(Point at) const { return static_cast<size_t>(at.y) * width + at.x; }

  // Paint the terrain's glyph first: the terrain lapses when the tile gets another. An invalid id
  // clears it.
  void SetTerrain(Point at, TerrainId id) {
    if (terrains.empty() && !id.valid()) return;
    if (terrains.size() < tiles.size()) terrains.resize(tiles.size());
    const size_t index = IndexOf(at);
    terrains[index] = static_cast<uint16_t>(id.valid() ? id.index() * kGlyphs + tiles[index] : 0);
  }
  // Invalid for none.
  TerrainId TerrainAt(Point at) const { return TerrainAt(IndexOf(at)); }
  TerrainId TerrainAt(size_t index) const {
    const bool holds = !terrains.empty() && terrains[index] % kGlyphs == tiles[index];
    return holds ? TerrainId(terrains[index] / kGlyphs) : TerrainId();
  }

  static constexpr int kGlyphs = 256;
};

}  // namespace undercroft
