// A finished dungeon's terrain, tile by tile. The dungeon must have passed CheckForm.
#pragma once

#include <climits>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "core/base/bit_grid.h"
#include "core/base/geometry.h"
#include "core/model/dungeon.h"

namespace undercroft {

// It gives a terrain's number in Dungeon::terrains, from 1, or 0 for none.
class TerrainMap {
 public:
  explicit TerrainMap(const Dungeon& dungeon);

  int At(Point at) const { return area_.Contains(at) ? numbers_[IndexOf(at)] : 0; }
  // For a tile of a hidden passage that is shown as rock: that of the wall on both sides of the
  // passage, or where it juts into a room that of the nearest rock. So no gap in a wall's terrain
  // gives the door away.
  int Disguised(Point at, absl::FunctionRef<bool(Point)> in_passage) const;

  size_t Bytes() const { return numbers_.size() + is_rock_.size() / CHAR_BIT; }

 private:
  size_t IndexOf(Point at) const { return static_cast<size_t>(at.y) * area_.width + at.x; }
  bool IsRock(Point at) const { return area_.Contains(at) && is_rock_[IndexOf(at)]; }

  Rect area_;  // Empty where the dungeon has no terrain.
  std::vector<uint8_t> numbers_;
  std::vector<bool> is_rock_;  // By tile. Empty where no rock has a terrain.
};

// The tiles of lakes, rivers and moats: each stretch of chasm that reaches past the rooms' walls.
BitGrid FindOpenChasms(const Dungeon& dungeon);

}  // namespace undercroft
