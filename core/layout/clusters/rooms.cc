#include "core/layout/clusters/rooms.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>

#include "core/layout/clusters/block.h"
#include "core/layout/clusters/relaxation.h"

namespace undercroft {
namespace {

// The percent of the rooms that go to the first half. It varies, so that blocks do not line up.
constexpr Bounds kFirstHalfPercent = {40, 60};

struct Halves {
  int first_rooms = 0;
  Rect first;
  Rect second;
};

// Cuts the ground across its longer side, and sorts the rooms so that each hall is in the half of
// its target. Returns nothing if the ground is too small for that.
std::optional<Halves> Halve(absl::Span<UnplacedRoom> rooms, const Rect& ground, int gap,
                            const Land& land, Random& random) {
  const bool horizontal = ground.width >= ground.height;
  const Axis& axis = kAxes[horizontal ? 0 : 1];
  const auto start = axis.start;
  const auto size = axis.size;
  std::ranges::stable_sort(rooms, {}, [&](const UnplacedRoom& room) {
    if (!room.hall) return 0;
    return (horizontal ? room.target.x : room.target.y) < ground.*start + ground.*size / 2 ? -1 : 1;
  });
  Halves halves = {Count(rooms) * random.Within(kFirstHalfPercent) / 100, ground, ground};
  int64_t area = 0;
  int64_t first_area = 0;
  int first_least = 0;
  int second_least = 0;
  for (int i = 0; i < Count(rooms); ++i) {
    area += AreaWithGap(rooms[i].box, gap);
    if (i < halves.first_rooms) first_area = area;
    int& least = i < halves.first_rooms ? first_least : second_least;
    least = std::max(least, rooms[i].least.*axis.side);
  }
  if (ground.*size < first_least + gap + second_least) return std::nullopt;
  const int lines = land.LinesHolding(ground, horizontal, first_area, area);
  halves.first.*size = std::clamp(lines - gap / 2, first_least, ground.*size - gap - second_least);
  halves.second.*start += halves.first.*size + gap;
  halves.second.*size -= halves.first.*size + gap;
  return halves;
}

void ScatterInBlocks(absl::Span<UnplacedRoom> rooms, const Rect& ground, bool crowded,
                     const Land& land, ClusterDraft& draft, Random& random, WorkMeter& meter) {
  if (!meter.Spend(Count(rooms))) return;
  const std::optional<Halves> halves =
      Count(rooms) > kBlockRooms ? Halve(rooms, ground, draft.spacing, land, random) : std::nullopt;
  if (!halves) {
    // Ground that cannot be halved has no space for more than a block's rooms.
    if (Count(rooms) > kBlockRooms) std::ranges::stable_partition(rooms, &UnplacedRoom::hall);
    return ScatterBlock(rooms.subspan(0, kBlockRooms), ground, crowded, land, draft, random, meter);
  }
  ScatterInBlocks(rooms.first(halves->first_rooms), halves->first, crowded, land, draft, random,
                  meter);
  ScatterInBlocks(rooms.subspan(halves->first_rooms), halves->second, crowded, land, draft, random,
                  meter);
}

// The point of `ground` that is nearest to `to`.
Point Nearest(const Rect& ground, Point to) {
  const Rect moved = MovedInside({to.x, to.y, 1, 1}, ground);
  return {moved.x, moved.y};
}

// Where the path should be at `step`, going from the cluster before to the one after.
Point TargetOf(const std::vector<ClusterDraft>& drafts, int cluster, int step) {
  const ClusterDraft& draft = drafts[cluster];
  const auto facing = [&](int other) {
    return Nearest(draft.ground, drafts[other].ground.center());
  };
  const Point twice_center = draft.ground.center() * 2;
  const bool last = cluster + 1 == Count(drafts);
  Point out = last ? Point{draft.ground.x, draft.ground.y} : facing(cluster + 1);
  const Point in = cluster > 0 ? facing(cluster - 1) : twice_center - out;
  if (last) out = twice_center - in;
  if (step < 0) return out;
  // In half steps, to the middle of this one. The last stretch ends in a room beside its hall, so
  // that hall stands a step farther on, at the far end.
  const int done = 2 * (step - draft.first_step) + (last ? 3 : 1);
  // On a long ground the path has no time to reach the far end.
  const int distance = std::max(1, Manhattan(in, out));
  const int paced =
      draft.first_step > 0 ? std::min(distance, draft.steps * draft.Pitch()) : distance;
  const auto part = [&](int whole) {
    return static_cast<int>(int64_t{whole} * done * paced / (int64_t{2} * draft.steps * distance));
  };
  return in + Point{part(out.x - in.x), part(out.y - in.y)};
}

}  // namespace

void ScatterRooms(std::vector<ClusterDraft>& drafts, bool crowded, const Land& land, Random& random,
                  WorkMeter& meter) {
  std::vector<UnplacedRoom> rooms;
  for (int i = 0; i < Count(drafts); ++i) {
    ClusterDraft& draft = drafts[i];
    rooms.clear();
    const auto is_outwork = [](const ClusterRoom& room) {
      return room.plot == PlotUse::kCorner || room.plot == PlotUse::kGate;
    };
    for (const ClusterRoom& room : draft.rooms) {
      if (is_outwork(room)) continue;
      const bool aimed = room.hall || room.plot == PlotUse::kStreet;
      rooms.push_back({room, aimed ? TargetOf(drafts, i, room.hall ? room.step : -1) : Point{}});
    }
    std::erase_if(draft.rooms, std::not_fn(is_outwork));
    draft.scattered.reserve(rooms.size());
    ScatterInBlocks(absl::MakeSpan(rooms), draft.ground, crowded, land, draft, random, meter);
  }
}

}  // namespace undercroft
