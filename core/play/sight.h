// What can be seen from one room, and along one of its exits. A view's map is the sum of these, in
// any order, so a delta need only look at those that an action touched.
#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/play/playable.h"
#include "core/play/progress.h"
#include "core/play/view.h"
#include "core/play/view_ids.h"

namespace undercroft {

struct SeenTile {
  Point at;  // Of the dungeon.
  char glyph = tile::kUnknown;
  int room = 0;  // These two are the view's ids, or 0.
  int exit = 0;
  friend bool operator==(const SeenTile&, const SeenTile&) = default;
};

// Numbers the terrains of seen tiles from 1, in the order in which it is asked about them, so that
// the numbers tell nothing of the rest.
class SeenTerrains {
 public:
  explicit SeenTerrains(const Playable& playable) : playable_(playable) {}

  // For a tile that is seen as `glyph`; 0 for none.
  int NumberAt(Point at, char glyph);
  std::vector<Terrain> List() && { return std::move(list_); }

 private:
  const Playable& playable_;
  std::array<uint8_t, kMaxTerrains + 1> numbers_ = {};  // By the dungeon's number.
  std::vector<Terrain> list_;
};

// Adds a seen room's floor and walls, any chasm as far as the room goes, and a lake or a river some
// way out from its shore. No tile of another room is among them.
void AddSightOfRoom(const Playable& playable, const Progress& progress, const ViewIds& ids,
                    OwnerId room, std::vector<SeenTile>& tiles);

// Adds a seen exit's tiles as far as sight goes, and their walls, some more than once. It leaves to
// the link's other end what that shows too, if that was seen first.
void AddSightOfExit(const Playable& playable, const Progress& progress, const ViewIds& ids,
                    ExitId exit, std::vector<SeenTile>& tiles);

// The gates in sight along an exit, nearest first, on the dungeon's tiles. Each is open, and each
// `L` is a plain lock.
std::vector<ViewGate> GatesInSight(const Playable& playable, const Progress& progress, ExitId exit);

}  // namespace undercroft
