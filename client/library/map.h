// Questions that a game asks of a dungeon's tiles and rooms.
#pragma once

#include <cstdint>
#include <vector>

#include "undercroft/v1/dungeon.pb.h"

namespace undercroft {

// Whether an actor can stand on this glyph: floor, shallow water or a gate.
bool IsWalkableGlyph(char glyph);

// An index of one dungeon, which must outlive it and stay unchanged. Any position may be asked
// about: all beyond the map is rock.
class DungeonMap {
 public:
  explicit DungeonMap(const v1::Dungeon& dungeon);
  explicit DungeonMap(v1::Dungeon&&) = delete;

  char TileAt(int x, int y) const;
  bool IsWalkable(int x, int y) const { return IsWalkableGlyph(TileAt(x, y)); }
  // The id of the room or link that the tile belongs to; 0 for a blocking tile.
  int OwnerAt(int x, int y) const;

  // These return null where there is none.
  const v1::Room* RoomAt(int x, int y) const { return RoomById(OwnerAt(x, y)); }
  const v1::Link* LinkAt(int x, int y) const { return LinkById(OwnerAt(x, y)); }
  const v1::Terrain* TerrainAt(int x, int y) const;
  const v1::Room* RoomById(int id) const;
  const v1::Link* LinkById(int id) const;

 private:
  using Runs = google::protobuf::RepeatedField<int32_t>;
  using RunEnds = std::vector<int64_t>;  // For each run, the number of tiles up to its end.

  static RunEnds EndsOf(const Runs& runs);
  bool Contains(int x, int y) const;
  int NumberAt(const Runs& runs, const RunEnds& ends, int x, int y) const;

  const v1::Dungeon* dungeon_;
  RunEnds owner_ends_;
  RunEnds terrain_ends_;
  std::vector<const v1::Room*> rooms_;  // By rising id.
  std::vector<const v1::Link*> links_;
};

}  // namespace undercroft
