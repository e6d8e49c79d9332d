// The places that every map marks: the entry, the exit and the bosses.
#pragma once

#include <string>
#include <vector>

#include "core/base/geometry.h"
#include "core/model/dungeon.h"

namespace undercroft::picture {

// By room id: the enemy that leads its fight, or null where the tactic is not `boss`. A dungeon
// does not record which it is, so it is told from how bosses are placed.
std::vector<const Entity*> FindBosses(const Dungeon& dungeon);

// Its name, where a flow drew the whole dungeon, and otherwise its role. The names in a spliced
// flow are those of a pattern's parts, and tell a reader less.
const std::string& CaptionOf(const Dungeon& dungeon, const Room& room);

struct Landmark {
  absl::string_view sign;  // "entry", "exit", "boss" or "miniboss".
  Point at;
};

// The first spawn tile, the exit point and each boss. A boss's room with no boss in it is marked at
// its centre.
std::vector<Landmark> FindLandmarks(const Dungeon& dungeon);

}  // namespace undercroft::picture
