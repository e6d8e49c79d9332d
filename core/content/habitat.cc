#include "core/content/habitat.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "absl/strings/string_view.h"
#include "core/carve/bits.h"
#include "core/carve/mask.h"

namespace undercroft {

IdVector<RoomId, uint8_t> FindWetRooms(const Canvas& canvas) {
  IdVector<RoomId, uint8_t> wet(canvas.rooms.size());
  const absl::string_view tiles = canvas.tiles;
  const int rooms = canvas.rooms.count();
  for (size_t at = tiles.find(tile::kWater); at < tiles.size(); at = tiles.find(tile::kWater, at)) {
    const uint16_t owner = canvas.owners[at];
    if (owner >= 1 && owner <= rooms) wet[RoomId(owner - 1)] = 1;
    at += std::countr_one(BitsEqual(&canvas.owners[at], owner));  // These can tell no more.
  }
  return wet;
}

RoomGround SurveyTerrain(const Canvas& canvas, RoomId room) {
  const Rect& bounds = canvas.rooms[room].bounds;
  const Rect near = Intersection(bounds.Grown(1), {0, 0, canvas.width, canvas.height});
  const auto own_in = [&](int x, int y) -> uint64_t {
    if (y < bounds.y || y >= bounds.bottom()) return 0;
    return BitsEqual(&canvas.owners[canvas.IndexOf({x, y})],
                     static_cast<uint16_t>(room.index() + 1));
  };
  RoomGround ground;
  TerrainSet settled = 0;  // More of these would tell nothing.
  // The strips overlap, so that any two neighbours lie within one.
  for (int x = near.x; x < near.right() - 1; x += kStrip - 1) {
    const uint64_t inside = LowBits(std::min(kStrip, near.right() - x));
    size_t first = canvas.IndexOf({x, near.y});
    for (int y = near.y; y < near.bottom(); ++y, first += canvas.width) {
      const uint8_t* terrains = &canvas.terrains[first];
      for (uint64_t left = inside & ~BitsEqual(terrains, uint8_t{0}); left != 0;) {
        const size_t index = first + std::countr_zero(left);
        const uint64_t alike = BitsEqual(terrains, canvas.terrains[index]);
        left &= ~alike;
        const TerrainSet terrain = TerrainBit(canvas.TerrainAt(index));
        if ((settled & terrain) != 0) continue;
        const uint64_t own = own_in(x, y);
        if ((alike & own) != 0) ground.terrain |= terrain;
        if ((alike & (own << 1U | own >> 1U)) != 0 ||
            (alike & (own_in(x, y - 1) | own_in(x, y + 1))) != 0) {
          ground.beside |= terrain;
        }
        // A terrain has one glyph, so one that blocks is never on the room's own tiles.
        settled |= ground.beside & (tile::IsGround(canvas.tiles[index]) ? ground.terrain : terrain);
      }
    }
  }
  return ground;
}

}  // namespace undercroft
