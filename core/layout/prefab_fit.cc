#include "core/layout/prefab_fit.h"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>
#include <vector>

#include "core/layout/room_edges.h"
#include "core/recipe/prefab.h"

namespace undercroft {
namespace {

constexpr int kPassageCost = 4;  // Beyond its length, so that one passage beats two short ones.

constexpr Side Clockwise(Side side) { return kSides[(static_cast<int>(side) + 1) % 4]; }

// A tile's column or row, counted along one of the prefab's walls.
int OffsetAlong(Side wall, Point at, const Rect& inside) {
  return IsHorizontal(wall) ? at.y - inside.y : at.x - inside.x;
}

// The first socket at `offset` or past it, in one direction; null if there is none.
const PrefabSocket* NextSocket(const std::vector<PrefabSocket>& wall, int offset, bool rising) {
  const auto next =
      std::ranges::lower_bound(wall, rising ? offset : offset + 1, {}, &PrefabSocket::offset);
  if (rising) return next == wall.end() ? nullptr : &*next;
  return next == wall.begin() ? nullptr : &*(next - 1);
}

// The middle one of the sockets that the link runs straight into; null if it does not. Straight
// ways that lie side by side are equally long, or the longer would break a wall.
const PrefabSocket* SocketAhead(const PrefabPose& pose, const Socket& socket, const Rect& inside) {
  const std::vector<PrefabSocket>& wall = pose.SocketsOn(socket.side);
  const int lean = (socket.width - 1) / 2;
  const int first = OffsetAlong(socket.side, socket.at, inside) - lean;
  const auto found = std::ranges::lower_bound(wall, first, {}, &PrefabSocket::offset);
  if (wall.end() - found < socket.width) return nullptr;
  for (int i = 0; i < socket.width; ++i) {
    if (found[i].offset != first + i || !found[i].straight()) return nullptr;
  }
  return &found[lean];
}

// 0 where the link runs straight into sockets, and kEndless where it must but does not.
int Detour(const PrefabPose& pose, const Socket& socket, const Rect& inside) {
  if (SocketAhead(pose, socket, inside) != nullptr) return 0;
  if (socket.door) return kEndless;
  const int offset = OffsetAlong(socket.side, socket.at, inside);
  int nearest = kDetourRoundCorner;
  for (const bool rising : {false, true}) {
    const PrefabSocket* next = NextSocket(pose.SocketsOn(socket.side), offset, rising);
    if (next == nullptr) continue;
    const int runs = Count(next->way) - 1;
    nearest = std::min(nearest, kPassageCost * runs + std::abs(next->offset - offset));
  }
  return nearest;
}

// Those of the links to the east and west depend on `inside.y` alone, and the others' on its x.
int Detours(const PrefabPose& pose, const PrefabSpace& space, bool horizontal, const Rect& inside) {
  int sum = 0;
  for (const Socket& socket : space.sockets) {
    if (IsHorizontal(socket.side) != horizontal) continue;
    sum = std::min(sum + Detour(pose, socket, inside), kEndless);
  }
  return sum;
}

// Where a link's passage round the prefab begins.
Point StartOfPassage(const Socket& socket, const Rect& inside) {
  return JustOutside(inside.Grown(kPrefabMargin - 1), socket.side, socket.at);
}

// What the room needs whichever way its passages go.
Rect LeastNeeded(const PrefabPose& pose, const PrefabSpace& space, const Rect& inside) {
  Rect rect = Hull(inside, space.least);
  for (const Socket& socket : space.sockets) {
    if (SocketAhead(pose, socket, inside) != nullptr) continue;
    rect = Hull(rect, Brush(StartOfPassage(socket, inside), 1));
  }
  return rect;
}

// Follows the outside of the wall, one way round, to the first socket.
Polyline PassageRound(const PrefabPose& pose, const Rect& inside, const Socket& socket,
                      bool clockwise) {
  const Rect ring = inside.Grown(kPrefabMargin);
  Polyline line = {StartOfPassage(socket, inside)};
  Point at = {std::clamp(line[0].x, ring.x, ring.right() - 1),
              std::clamp(line[0].y, ring.y, ring.bottom() - 1)};
  for (Side wall = socket.side;;) {
    Extend(line, at);
    const Side onward = clockwise ? Clockwise(wall) : Opposite(Clockwise(wall));
    const int offset = OffsetAlong(wall, at, inside);
    const bool rising = onward == Side::kEast || onward == Side::kSouth;
    if (const PrefabSocket* next = NextSocket(pose.SocketsOn(wall), offset, rising)) {
      for (const Point step : next->way) Extend(line, Point{inside.x, inside.y} + step);
      return line;
    }
    at = JustOutside(ring.Grown(-1), onward, at);
    wall = onward;
  }
}

int LengthOf(const Polyline& line) {
  int length = 0;
  for (size_t i = 1; i < line.size(); ++i) length += Manhattan(line[i - 1], line[i]);
  return length;
}

// Finds a passage for each link that needs one.
class PassageSearch {
 public:
  PassageSearch(const PrefabSpace& space, PrefabPlacement& placement)
      : space_(space), placement_(placement) {}

  // For the links from `index` on. `rect` is free, and holds what the room needs so far.
  bool Run(size_t index, const Rect& rect) {
    if (index == space_.sockets.size()) {
      placement_.rect = rect;
      return true;
    }
    const Socket& socket = space_.sockets[index];
    const PrefabPose& pose = *placement_.pose;
    const Rect& inside = placement_.inside;
    if (const PrefabSocket* ahead = SocketAhead(pose, socket, inside)) {
      const Point end = Point{inside.x, inside.y} + ahead->way.back();
      if (socket.door && Dot(end - socket.at, Outward(socket.side)) < 0) return false;
      return Try(index, end, {}, rect);
    }
    std::array<Polyline, 2> ways = {PassageRound(pose, inside, socket, true),
                                    PassageRound(pose, inside, socket, false)};
    if (LengthOf(ways[1]) < LengthOf(ways[0])) std::swap(ways[0], ways[1]);
    return Try(index, ways[0][0], ways[0], rect) ||
           (ways[1] != ways[0] && Try(index, ways[1][0], ways[1], rect));
  }

 private:
  bool Try(size_t index, Point end, const Polyline& passage, const Rect& before) {
    Rect rect = before;
    for (const Point at : passage) rect = Hull(rect, Brush(at, 1));
    if (rect != before && !space_.is_free(rect)) return false;
    const Socket& socket = space_.sockets[index];
    const size_t others = taken_.size();
    if (socket.bends) {
      const Point far = end + Outward(socket.side) * kMaxMapSide;
      if (!passage.empty()) {
        const bool turns_at_once = Cross(passage[1] - end, end - far) != 0;
        if (Count(passage) - 2 + (turns_at_once ? 1 : 0) > *socket.bends) return false;
      }
      ForEachCorridorRect(std::array{far, end}, socket.width,
                          [&](const Rect& tiles) { taken_.push_back(tiles); });
      for (size_t i = 1; i < passage.size(); ++i) {
        taken_.push_back(Rect::Spanning(passage[i - 1], passage[i]));
      }
    }
    bool apart = true;
    for (size_t own = others; own < taken_.size(); ++own) {
      for (size_t other = 0; other < others; ++other) apart &= Gap(taken_[own], taken_[other]) > 0;
    }
    if (!apart || !Run(index + 1, rect)) {
      taken_.resize(others);
      return false;
    }
    placement_.passages[index] = passage;
    placement_.ends[index] = end;
    return true;
  }

  const PrefabSpace& space_;
  PrefabPlacement& placement_;
  absl::InlinedVector<Rect, 16> taken_;  // By the links so far.
};

}  // namespace

std::optional<PrefabPlacement> PlacePose(const PrefabPose& pose, const PrefabSpace& space,
                                         Bounds detours) {
  // Each tile of the prefab's ground that keeps it within reach is tried on the centre.
  const Point corner = space.center - Point{space.reach.x, space.reach.y};
  const Point first = {std::max(0, corner.x + pose.width - space.reach.width),
                       std::max(0, corner.y + pose.height - space.reach.height)};
  const Point last = {std::min(corner.x, pose.width - 1), std::min(corner.y, pose.height - 1)};
  const auto inside_at = [&](int x, int y) {
    return Rect{space.center.x - x, space.center.y - y, pose.width, pose.height};
  };
  if (first.x > last.x || first.y > last.y) return std::nullopt;
  absl::InlinedVector<int, kMaxRoomSide> column_detours(last.x + 1);
  for (int x = first.x; x <= last.x; ++x) {
    column_detours[x] = Detours(pose, space, false, inside_at(x, 0));
  }
  PrefabPlacement trial = {&pose};
  trial.passages.resize(space.sockets.size());
  trial.ends.resize(space.sockets.size());
  const auto fits = [&](int detour, int y, int x) {
    trial.detour = detour;
    trial.inside = inside_at(x, y);
    if (!space.is_free(Hull(trial.inside, space.least))) return false;
    const Rect least = LeastNeeded(pose, space, trial.inside);
    return space.is_free(least) && PassageSearch(space, trial).Run(0, least);
  };
  std::vector<std::tuple<int, int, int>> longer;  // The arguments of `fits`.
  for (int y = first.y; y <= last.y; ++y) {
    const int row_detour = Detours(pose, space, true, inside_at(0, y));
    for (int x = first.x; x <= last.x && row_detour < detours.max; ++x) {
      const int detour = row_detour + column_detours[x];
      if (detour >= detours.max || !pose.ground.Has({x, y})) continue;
      if (detour > detours.min) {
        longer.emplace_back(detour, y, x);
      } else if (fits(detour, y, x)) {
        return trial;
      }
    }
  }
  std::ranges::sort(longer);
  for (const auto& [detour, y, x] : longer) {
    if (fits(detour, y, x)) return trial;
  }
  return std::nullopt;
}

}  // namespace undercroft
