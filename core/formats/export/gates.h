// A dungeon's gates as whole rows of tiles, the way that exports show them.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/geometry.h"
#include "core/model/dungeon.h"

namespace undercroft::picture {

// The owner of each tile.
class Owners {
 public:
  explicit Owners(const Dungeon& dungeon);
  OwnerId At(Point at) const { return owners_[static_cast<size_t>(at.y) * width_ + at.x]; }

 private:
  int width_;
  std::vector<uint16_t> owners_;
};

struct Gate {
  const Link* link = nullptr;  // Null for a door within a room.
  char glyph = tile::kDoor;
  Rect tiles;
  Point through;  // One step through it. For a drop, the way down; for a barred door, the way it
                  // opens.

  int span() const { return tiles.area(); }
};

std::vector<Gate> FindGates(const Dungeon& dungeon, const Owners& owners);

}  // namespace undercroft::picture
