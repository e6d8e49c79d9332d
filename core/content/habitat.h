// Whether a room, and a tile of it, suit a habitat.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/carve/canvas.h"
#include "core/recipe/population.h"
#include "core/rules/selectors.h"

namespace undercroft {

// What a room's own tiles offer.
struct RoomGround {
  bool water = false;
  TerrainSet terrain = 0;
  TerrainSet beside = 0;  // On the tiles next to them.
};
IdVector<RoomId, uint8_t> FindWetRooms(const Canvas& canvas);
// Leaves `water` unset.
RoomGround SurveyTerrain(const Canvas& canvas, RoomId room);

// The part of a habitat that is the same for all rooms of one role and cluster kind.
inline bool SuitsKindOfRoom(const Habitat& habitat, const LabelSet& labels, int depth) {
  return MatchesLabels(habitat, labels) && habitat.depth.Contains(depth);
}

// The rest of it.
inline bool SuitsRoom(const Habitat& habitat, int tension, const RoomGround& ground) {
  return habitat.tension.Contains(tension) &&
         habitat.water.value_or(ground.water) == ground.water &&
         (habitat.terrain == 0 || (habitat.terrain & ground.terrain) != 0) &&
         (habitat.beside == 0 || (habitat.beside & ground.beside) != 0);
}

// For a walkable tile.
inline bool SuitsTile(const Habitat& habitat, const Canvas& canvas, size_t index) {
  const size_t width = canvas.width;
  const auto on = [&](size_t tile) { return TerrainBit(canvas.TerrainAt(tile)); };
  return (habitat.terrain == 0 || (habitat.terrain & on(index)) != 0) &&
         (habitat.beside == 0 || (habitat.beside & (on(index - width) | on(index - 1) |
                                                    on(index + 1) | on(index + width))) != 0);
}

}  // namespace undercroft
