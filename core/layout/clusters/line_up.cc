#include "core/layout/clusters/line_up.h"

#include <algorithm>
#include <cstdlib>
#include <utility>
#include <vector>

#include "core/layout/clusters/relaxation.h"
#include "core/layout/fit.h"

namespace undercroft {

Boxes PutInRows(absl::Span<const UnplacedRoom> rooms, const Rect& ground, int gap,
                WorkMeter& meter) {
  Boxes boxes;
  std::vector<Point> places = {{ground.x, ground.y}};
  for (const UnplacedRoom& room : rooms) {
    Rect box = {0, 0, room.least.width, room.least.height};
    const auto free = [&](Point at) {
      box.x = at.x;
      box.y = at.y;
      return ground.Contains(box) && std::ranges::all_of(boxes, [&](const Rect& other) {
               return other.empty() || Gap(box, other) >= gap;
             });
    };
    meter.Spend(Count(places) * Count(boxes));
    boxes.push_back(std::ranges::any_of(places, free) ? box : Rect());
    if (boxes.back().empty()) continue;
    places.insert(
        places.end(),
        {{box.right() + gap, box.y}, {box.x, box.bottom() + gap}, {ground.x, box.bottom() + gap}});
    std::ranges::sort(places, {}, [](Point at) { return std::pair(at.y, at.x); });
  }
  if (rooms.empty() || !rooms[0].hall) return boxes;
  const Point side = rooms[0].target - ground.center();
  for (Rect& box : boxes) {
    if (side.x > 0) box.x = ground.x + ground.right() - box.right();
    if (side.y > 0) box.y = ground.y + ground.bottom() - box.bottom();
  }
  return boxes;
}

void CloseUpForDoors(const ClusterDraft& draft, const Rect& ground, const BitGrid& barred,
                     Random& random, Boxes& boxes) {
  const int percent = draft.needs->door_percent;
  const int doorway = draft.spec->corridors.width.min + 2;
  for (int i = 0; i < Count(boxes) && percent > 0; ++i) {
    if (boxes[i].empty() || !random.Chance(percent)) continue;
    Rect nearest = boxes[i];
    int shortest = kEndless;
    for (const Axis axis : kAxes) {
      const FreeEnds free = FreeEndsOf(boxes, i, axis, ground, kMaxDoorDepth, barred);
      for (const int move : {-free.before, free.after}) {
        Rect moved = boxes[i];
        moved.*axis.start += move;
        const auto faces = [&](const Rect& other) {
          const Rect shared = Intersection(moved, other);
          return !other.empty() && Gap(moved, other) == kMaxDoorDepth &&
                 std::max(shared.width, shared.height) >= doorway && &other != &boxes[i];
        };
        if (std::abs(move) >= shortest || std::ranges::none_of(boxes, faces)) continue;
        shortest = std::abs(move);
        nearest = moved;
      }
    }
    boxes[i] = nearest;
  }
}

}  // namespace undercroft
