// Reads and edits the terrain of a finished dungeon.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/id.h"
#include "core/model/dungeon.h"

namespace undercroft {

// A number for each tile.
inline std::vector<int> Unpacked(const std::vector<int32_t>& runs, size_t tiles) {
  std::vector<int> numbers;
  for (size_t run = 0; run < runs.size(); run += 2) {
    numbers.insert(numbers.end(), runs[run + 1], runs[run]);
  }
  numbers.resize(tiles);
  return numbers;
}

// A name for each tile; empty for none.
inline std::vector<std::string> TerrainNames(const std::vector<Terrain>& terrains,
                                             const std::vector<int32_t>& runs, size_t tiles) {
  std::vector<std::string> names;
  for (const int number : Unpacked(runs, tiles)) {
    names.push_back(number == 0 ? "" : terrains.at(number - 1).name);
  }
  return names;
}
inline std::vector<std::string> TerrainNames(const Dungeon& dungeon) {
  return TerrainNames(dungeon.terrains, dungeon.terrain_runs, dungeon.tiles.size());
}

// Gives the terrain to each tile of its glyph for which `holds(Point)`. The digests are dropped.
template <typename Holds>
void Cover(Dungeon& dungeon, const Terrain& terrain, Holds holds) {
  const std::vector<int> numbers = Unpacked(dungeon.terrain_runs, dungeon.tiles.size());
  dungeon.terrains.push_back(terrain);
  dungeon.terrain_runs.clear();
  for (int index = 0; index < Count(numbers); ++index) {
    const Point at = {index % dungeon.width, index / dungeon.width};
    const bool covered = dungeon.tiles[index] == terrain.tile && holds(at);
    const int number = covered ? Count(dungeon.terrains) : numbers[index];
    std::vector<int32_t>& runs = dungeon.terrain_runs;
    if (runs.empty() || runs.end()[-2] != number) runs.insert(runs.end(), {number, 0});
    ++runs.back();
  }
  dungeon.digest.clear();
  dungeon.layout_digest.clear();
}

inline void Cover(Dungeon& dungeon, const Terrain& terrain) {
  Cover(dungeon, terrain, [](Point) { return true; });
}

}  // namespace undercroft
