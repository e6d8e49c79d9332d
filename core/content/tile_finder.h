// Finds tiles for entities. A tile fits if it is free, is not next to a doorway, and could be made
// solid without cutting the room in two.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "core/base/random.h"
#include "core/base/walk.h"
#include "core/base/work_meter.h"
#include "core/carve/canvas.h"
#include "core/content/habitat.h"
#include "core/plan/plan.h"

namespace undercroft {

inline Side RandomSide(Random& random) { return kSides[random.Below(Count(kSides))]; }

// Whether players must be able to walk up to such an entity.
constexpr bool IsPrize(Category category) {
  return category == Category::kKey || category == Category::kQuest ||
         category == Category::kPickup;
}

class TileFinder {
 public:
  // It takes the canvas's owners away, and spends what it looks at on the meter.
  TileFinder(const Plan& plan, Canvas& canvas, WorkMeter& meter);

  const RoomGround& GroundOf(RoomId room) const { return ground_[room]; }
  // Where the link meets the room.
  Point Doorway(RoomId room, LinkId link) const;
  int CountFree(RoomId room) const;
  // Whether nothing stands there, though the tile may not fit.
  bool IsFree(RoomId room, Point at) const;

  // A tile that fits, within about three of the anchor, if it soon finds one.
  std::optional<Point> Near(RoomId room, Point anchor, Random& random,
                            absl::FunctionRef<bool(Point)> wanted) const;
  // These give a tile that fits, if the room has any. Where no tile of a spot's kind does, a corner
  // gives way to a wall and the rest to any tile, but water to nothing.
  std::optional<Point> Nearest(RoomId room, Point anchor, Random& random);
  std::optional<Point> At(RoomId room, Spot spot, Random& random);
  // The same for an entry's spot, but only on the terrain that its habitat names.
  std::optional<Point> For(RoomId room, const TableEntry& entry, Random& random);

  // What a prefab has set aside is free for nothing else, and need not fit.
  std::optional<Point> AtMarker(RoomId room, Category category) const;
  std::optional<Point> AtDrawnFocus(RoomId room) const;

  // The tile nearest the anchor that fits; failing that, the least bad of any that are free.
  std::optional<Point> Insist(RoomId room, Point anchor);
  // For what must be placed: the tile that was found, or else one by the room's focus.
  std::optional<Point> OrInsist(std::optional<Point> found, RoomId room) {
    return found ? found : Insist(room, canvas_.rooms[room].focus);
  }

  void Occupy(Point at) { SetFlags(at, kOccupied); }
  // For a spawn tile or the exit point: it stays walkable, and nothing is put on it.
  void Reserve(Point at) { SetFlags(at, kReserved); }
  // Only Insist and AtDrawnFocus give such a tile.
  void KeepOpen(Point at) { CellAt(at) |= kKeptOpen; }
  // Keeps a tile beside `at` open, so that what stands there can be walked up to.
  void KeepWithinReach(RoomId room, Point at);

 private:
  static constexpr uint16_t kOccupied = 0x8000;
  static constexpr uint16_t kReserved = 0x4000;
  static constexpr uint16_t kKeptOpen = 0x2000;
  static constexpr uint16_t kMarked = kOccupied | kKeptOpen;  // Free, but soon to be solid.
  static constexpr uint16_t kOwnerBits = kKeptOpen - 1;
  static_assert(kMaxRooms + kMaxLinks <= kOwnerBits);

  struct Surroundings {
    bool doorway = false;
    bool cuts = false;
  };

  uint16_t& CellAt(Point at) { return cells_[canvas_.IndexOf(at)]; }
  uint16_t CellAt(Point at) const { return cells_[canvas_.IndexOf(at)]; }
  void SetFlags(Point at, uint16_t flags) { CellAt(at) = (CellAt(at) & kOwnerBits) | flags; }
  bool IsOpen(RoomId room, Point at) const;
  bool IsAt(Spot spot, size_t index) const;
  uint64_t Likely(RoomId room, size_t first, Spot spot, const Habitat& habitat) const;
  Point OnAWay(RoomId room, Random& random) const;
  bool CanBeWalkedRound(RoomId room, Point at);
  std::optional<Point> Search(RoomId room, Spot spot, Point anchor, const Habitat& habitat = {});
  Surroundings LookRound(RoomId room, Point at) const;
  bool Fits(RoomId room, Point at) const;
  std::optional<Point> FirstInward(RoomId room, Point from, Point step) const;
  std::optional<Point> TryOnce(RoomId room, Spot spot, Random& random) const;

  const Plan& plan_;
  const Canvas& canvas_;
  WorkMeter& meter_;
  std::vector<uint16_t> cells_;  // Each tile's owner, with the flags above.
  IdVector<RoomId, RoomGround> ground_;
  IdVector<RoomId, uint8_t> full_;  // Whether the room has been found to have none that fits.
  Walk<int> walk_ = Walk<int>(0);   // Over one room's bounds.
  int walk_size_ = 0;
};

}  // namespace undercroft
