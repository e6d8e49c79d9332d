#include "core/carve/lanes.h"

#include <algorithm>
#include <utility>

namespace undercroft {

Lane LaneOf(const RoomSpace& space, const Rect& rect, const Entrance& entrance) {
  Rect hub = Brush(space.center, space.body);
  hub.x = std::max(rect.x, std::min(hub.x, rect.right() - hub.width));
  hub.y = std::max(rect.y, std::min(hub.y, rect.bottom() - hub.height));
  hub = Intersection(hub, rect);
  const Point edge = JustOutside(rect.Grown(-1), entrance.side, entrance.end);
  const Rect first = RowAt(edge, entrance.side, space.body);
  const Rect turn = IsHorizontal(entrance.side) ? Rect{hub.x, first.y, hub.width, first.height}
                                                : Rect{first.x, hub.y, first.width, hub.height};
  return {Hull(first, turn), Hull(turn, hub)};
}

void OpenLanes(const RoomSpace& space, const Rect& rect, Mask& ground) {
  for (const Entrance& entrance : space.entrances) {
    ground.Fill(LaneOf(space, rect, entrance).crossing);
  }
  // One lane can open the rock that another's link would have crossed, so all are measured again.
  for (int before = -1; std::exchange(before, ground.Area()) != ground.Area();) {
    for (Entrance entrance : space.entrances) {
      entrance.EndAt(rect);
      const Rect within = entrance.Rows(entrance.RowsOfRock(ground) + 1, kMaxRoomSide);
      ground.Fill(Intersection(LaneOf(space, rect, entrance).approach, within));
    }
  }
}

void FillLanes(const RoomSpace& space, const Rect& rect, Mask& mask) {
  for (const Entrance& entrance : space.entrances) {
    const Lane lane = LaneOf(space, rect, entrance);
    mask.Fill(lane.approach);
    mask.Fill(lane.crossing);
  }
}

}  // namespace undercroft
