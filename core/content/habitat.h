// Whether a room, and a tile of it, suit a habitat.
#pragma once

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
bool HasWater(const Canvas& canvas, RoomId room);
RoomGround SurveyGround(const Canvas& canvas, RoomId room);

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
bool SuitsTile(const Habitat& habitat, const Canvas& canvas, Point at);

}  // namespace undercroft
