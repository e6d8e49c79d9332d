#include "core/content/habitat.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>

namespace undercroft {

IdVector<RoomId, RoomGround> SurveyGround(const Canvas& canvas) {
  IdVector<RoomId, RoomGround> rooms(canvas.rooms.size());
  RoomGround elsewhere;
  const size_t tiles = canvas.tiles.size();
  const auto ground_at = [&](size_t index) -> RoomGround& {
    const RoomId room(index < tiles ? canvas.owners[index] - 1 : -1);
    return room.valid() && room.index() < rooms.count() ? rooms[room] : elsewhere;
  };
  for (size_t index = canvas.tiles.find(tile::kWater); index != std::string::npos;
       index = canvas.tiles.find(tile::kWater, index + 1)) {
    ground_at(index).water = true;
  }
  if (canvas.terrains.empty()) return rooms;
  // Most tiles have none, so they are passed over a word at a time.
  constexpr size_t kPerWord = sizeof(uint64_t) / sizeof(uint16_t);
  const size_t width = canvas.width;
  for (size_t first = 0; first < tiles; first += kPerWord) {
    uint64_t word = 1;
    if (first + kPerWord <= tiles) std::memcpy(&word, &canvas.terrains[first], sizeof word);
    if (word == 0) continue;
    for (size_t index = first; index < std::min(first + kPerWord, tiles); ++index) {
      const TerrainSet terrain = TerrainBit(canvas.TerrainAt(index));
      ground_at(index).terrain |= terrain;
      // The border blocks, so a step that wraps round a row's end comes to no room.
      for (const size_t next : {index - width, index - 1, index + 1, index + width}) {
        ground_at(next).beside |= terrain;
      }
    }
  }
  return rooms;
}

bool SuitsTile(const Habitat& habitat, const Canvas& canvas, Point at) {
  const auto has = [&](TerrainSet wanted, Point tile) {
    return (wanted & TerrainBit(canvas.TerrainAt(tile))) != 0;
  };
  const auto borders = [&](Side side) { return has(habitat.beside, at + Outward(side)); };
  return (habitat.terrain == 0 || has(habitat.terrain, at)) &&
         (habitat.beside == 0 || std::ranges::any_of(kSides, borders));
}

}  // namespace undercroft
