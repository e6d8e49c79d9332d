#include "core/content/habitat.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "absl/strings/string_view.h"

namespace undercroft {

bool HasWater(const Canvas& canvas, RoomId room) {
  const Rect& bounds = canvas.rooms[room].bounds;
  for (int y = bounds.y; y < bounds.bottom(); ++y) {
    const size_t first = canvas.IndexOf({bounds.x, y});
    const absl::string_view row(&canvas.tiles[first], bounds.width);
    for (size_t x = row.find(tile::kWater); x < row.size(); x = row.find(tile::kWater, x + 1)) {
      if (canvas.owners[first + x] == room.index() + 1) return true;
    }
  }
  return false;
}

RoomGround SurveyGround(const Canvas& canvas, RoomId room) {
  RoomGround ground = {.water = HasWater(canvas, room)};
  if (canvas.terrains.empty()) return ground;
  const Rect near = canvas.rooms[room].bounds.Grown(1);
  const size_t width = canvas.width;
  // The border blocks, so a step that wraps round a row's end comes to no room.
  const auto is_own = [&](size_t index) {
    return index < canvas.owners.size() && canvas.owners[index] == room.index() + 1;
  };
  uint16_t known = 0;  // Is both on the room and beside it, so more of it tells nothing.
  for (int y = near.y; y < near.bottom(); ++y) {
    const size_t first = canvas.IndexOf({near.x, y});
    const uint16_t* const laid = canvas.terrains.data();
    const size_t end = first + near.width;
    const auto is_news = [&known](uint16_t value) { return value != 0 && value != known; };
    for (size_t index = first;
         (index = std::find_if(laid + index, laid + end, is_news) - laid) < end; ++index) {
      const TerrainSet terrain = TerrainBit(canvas.TerrainAt(index));
      if (is_own(index)) ground.terrain |= terrain;
      if ((ground.beside & terrain) == 0 && (is_own(index - width) || is_own(index - 1) ||
                                             is_own(index + 1) || is_own(index + width))) {
        ground.beside |= terrain;
      }
      if ((ground.terrain & ground.beside & terrain) != 0) known = laid[index];
    }
  }
  return ground;
}

bool SuitsTile(const Habitat& habitat, const Canvas& canvas, Point at) {
  const size_t index = canvas.IndexOf(at);
  const size_t width = canvas.width;
  const auto has = [&](TerrainSet wanted, size_t tile) {
    return (wanted & TerrainBit(canvas.TerrainAt(tile))) != 0;
  };
  const TerrainSet beside = habitat.beside;
  return (habitat.terrain == 0 || has(habitat.terrain, index)) &&
         (beside == 0 || has(beside, index - width) || has(beside, index - 1) ||
          has(beside, index + 1) || has(beside, index + width));
}

}  // namespace undercroft
