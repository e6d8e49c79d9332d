// Finds tiles for entities. A tile fits if it is free, is not next to a doorway, and could be made
// solid without cutting the room in two.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/carve/canvas.h"
#include "core/plan/plan.h"

namespace undercroft {

inline Side RandomSide(Random& random) { return kSides[random.Below(Count(kSides))]; }

class TileFinder {
 public:
  // It spends what it looks at on the meter.
  TileFinder(const Plan& plan, const Canvas& canvas, WorkMeter& meter);

  bool HasWater(RoomId room) const { return water_[room].has_value(); }
  // Where the link meets the room.
  Point Doorway(RoomId room, LinkId link) const;
  int CountFree(RoomId room) const;

  // These give a tile that fits, if they soon find one.
  std::optional<Point> Near(RoomId room, Point anchor, Random& random) const;
  std::optional<Point> Near(RoomId room, Point anchor, Random& random,
                            absl::FunctionRef<bool(Point)> wanted) const;
  std::optional<Point> At(RoomId room, Spot spot, Random& random) const;
  std::optional<Point> AtMarker(RoomId room, Category category) const;

  // The tile nearest the anchor that fits; failing that, the least bad of any that are free.
  std::optional<Point> Insist(RoomId room, Point anchor) const;

  void Occupy(Point at) { CellAt(at) |= kOccupied; }
  // For a spawn tile or the exit point: it stays walkable, and nothing is put on it.
  void Reserve(Point at) { CellAt(at) |= kReserved; }
  // Keeps a tile beside `at` open, so that what stands there can be walked up to.
  void KeepWithinReach(RoomId room, Point at);

 private:
  static constexpr uint16_t kOccupied = 0x8000;
  static constexpr uint16_t kReserved = 0x4000;
  static constexpr uint16_t kKeptOpen = 0x2000;
  static constexpr uint16_t kOwnerBits = kKeptOpen - 1;
  static_assert(kMaxRooms + kMaxLinks <= kOwnerBits);

  struct Surroundings {
    bool doorway = false;
    bool cuts = false;
  };

  uint16_t& CellAt(Point at) { return cells_[canvas_.IndexOf(at)]; }
  uint16_t CellAt(Point at) const { return cells_[canvas_.IndexOf(at)]; }
  bool IsFree(RoomId room, Point at) const;
  Surroundings LookRound(RoomId room, Point at) const;
  bool Fits(RoomId room, Point at) const;
  std::optional<Point> FirstInward(RoomId room, Point from, Point step) const;
  std::optional<Point> TryOnce(RoomId room, Spot spot, Random& random) const;

  const Plan& plan_;
  const Canvas& canvas_;
  WorkMeter& meter_;
  std::vector<uint16_t> cells_;                   // Each tile's owner, with the flags above.
  IdVector<RoomId, std::optional<Point>> water_;  // One of each room's tiles of water.
};

}  // namespace undercroft
