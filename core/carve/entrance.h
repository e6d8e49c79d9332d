// Where a link comes up to a room, and how the two are joined.
#pragma once

#include "absl/container/inlined_vector.h"
#include "core/base/polyline.h"
#include "core/base/vocabulary.h"
#include "core/carve/mask.h"
#include "core/layout/room_edges.h"
#include "core/model/ids.h"

namespace undercroft {

inline constexpr int kDoorwayDepth = 2;  // Rows in front of a door that stay clear.

// Whether the two rooms of such a link want to lie wall to wall.
constexpr bool WantsSharedWall(LinkKind kind) {
  return kind == LinkKind::kDoor || kind == LinkKind::kOpen;
}

// The straight line along which a link comes up to a room.
struct Entrance {
  LinkId link;
  LinkKind kind = LinkKind::kCorridor;
  Side side = Side::kNorth;
  int width = 1;
  Point end;      // Of the link's path: on the row next to the room, or to the neck.
  Point deepest;  // Of a door: the end may come no farther in.
  // A secret one. The room is drawn as if it were not there, and the link digs the rest of the way.
  bool hidden = false;
  int neck = 0;  // Rows past the end whose rock is the link's floor, where the wall is not flat.

  // `count` rows of the entrance, running into the room from `depth` rows past its end.
  Rect Rows(int depth, int count) const {
    const Point first = end - Outward(side) * depth;
    const Rect span = Rect::Spanning(first, first - Outward(side) * (count - 1));
    const Rect brush = Brush(end, width);
    return IsHorizontal(side) ? Rect{span.x, brush.y, span.width, width}
                              : Rect{brush.x, span.y, width, span.height};
  }

  // The middle tile of the first row in the room.
  Point FirstTile() const { return end - Outward(side); }

  // Holds every tile of the room that touches the link.
  Rect Threshold() const { return Rows(0, 1 + neck).Grown(1); }

  // Between the end and `ground`, which has a tile in line with it.
  int RowsOfRock(const Mask& ground) const;

  // Moves the end to the row just outside `rect`.
  void EndAt(const Rect& rect) { end = JustOutside(rect, side, end); }
};

using Entrances = absl::InlinedVector<Entrance, 6>;

// How many rows, from one end of a path, a room may take over and leave the rest a sound link.
int SpareRows(const Polyline& path, bool front, int width, int rows_to_keep);

// Joins each entrance to `ground`, which lies within `rect` and has a tile in line with every one.
// A link comes right up to the ground where it would touch nothing else, and a door would not be
// too deep; otherwise the room goes out to meet it.
void JoinEntrances(const Rect& rect, Entrances& entrances, Mask& ground);

}  // namespace undercroft
