#include "core/carve/prefabs.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>

#include "core/carve/paint.h"
#include "core/recipe/prefab.h"

namespace undercroft {
namespace {

// Costs, in tiles of passage.
constexpr int kPassageCost = 4;  // Beyond its length, so that one passage beats two short ones.
// For an entrance on a side with no socket: more than all other passages are likely to cost.
constexpr int kNoSocketCost = 1000;

constexpr Side Clockwise(Side side) {
  switch (side) {
    case Side::kNorth:
      return Side::kEast;
    case Side::kEast:
      return Side::kSouth;
    case Side::kSouth:
      return Side::kWest;
    case Side::kWest:
      return Side::kNorth;
  }
  return side;
}

// The entrance's first column or row, counted along the prefab's wall.
int Offset(const Entrance& entrance, Point corner) {
  const Rect brush = Brush(entrance.end, entrance.width);
  return IsHorizontal(entrance.side) ? brush.y - corner.y : brush.x - corner.x;
}

int NearestSocket(uint64_t sockets, int offset) {
  assert(sockets != 0);
  int nearest = std::countr_zero(sockets);
  for (; sockets != 0; sockets &= sockets - 1) {
    const int socket = std::countr_zero(sockets);
    if (std::abs(socket - offset) < std::abs(nearest - offset)) nearest = socket;
  }
  return nearest;
}

// 0 where the entrance runs straight into sockets.
int Detour(const PrefabPose& pose, const Entrance& entrance, Point corner) {
  const uint64_t sockets = pose.sockets.On(entrance.side);
  if (sockets == 0) return kNoSocketCost;
  const int offset = Offset(entrance, corner);
  const uint64_t wanted = LowBits(entrance.width);
  if (offset >= 0 && offset < 64 && (sockets >> offset & wanted) == wanted) return 0;
  return kPassageCost + std::abs(NearestSocket(sockets, offset) - offset);
}

// The detours of the horizontal entrances, which depend on `corner.y` alone, or of the vertical
// ones.
int Detours(const PrefabPose& pose, const RoomSpace& space, bool horizontal, Point corner) {
  int cost = 0;
  for (const Entrance& entrance : space.entrances) {
    if (IsHorizontal(entrance.side) == horizontal) cost += Detour(pose, entrance, corner);
  }
  return cost;
}

// The tile `distance` outside `inside`, opposite its `offset`-th column or row.
Point Outside(const Rect& inside, Side side, int offset, int distance) {
  Entrance entrance = {.side = side, .end = {inside.x + offset, inside.y + offset}};
  entrance.EndAt(inside.Grown(distance - 1));
  return entrance.end;
}

Rect WithPassages(const PrefabPose& pose, const RoomSpace& space, const Rect& inside) {
  Rect rect = Hull(inside, space.min_rect);
  for (const Entrance& entrance : space.entrances) {
    const int detour = Detour(pose, entrance, {inside.x, inside.y});
    if (detour == kNoSocketCost) rect = Hull(rect, inside.Grown(kPrefabMargin));
    if (detour > 0) rect = Hull(rect, Brush(Outside(inside, entrance.side, 0, kPrefabMargin), 1));
  }
  return rect;
}

// Runs outside the wall, from the entrance to the nearest socket, and through that.
void DigPassage(const PrefabPose& pose, const Rect& inside, const Entrance& entrance,
                Mask& ground) {
  const int offset = Offset(entrance, {inside.x, inside.y});
  const Side next_side = Clockwise(entrance.side);
  Side side = entrance.side;
  for (const Side other : {next_side, Opposite(next_side), Opposite(entrance.side)}) {
    if (pose.sockets.On(side) == 0) side = other;
  }
  const int socket = NearestSocket(pose.sockets.On(side), offset);
  const Point goal = Outside(inside, side, socket, kPrefabMargin);
  Point at = Outside(inside, entrance.side, offset, kPrefabMargin);
  const auto dig_to = [&](Point next) {
    ground.Fill(Rect::Spanning(at, next));
    at = next;
  };
  if (side == Opposite(entrance.side)) {
    dig_to(Outside(inside, entrance.side, -kPrefabMargin, kPrefabMargin));
    dig_to(Outside(inside, side, -kPrefabMargin, kPrefabMargin));
  }
  dig_to(IsHorizontal(entrance.side) ? Point{at.x, goal.y} : Point{goal.x, at.y});
  dig_to(goal);
  dig_to(Outside(inside, side, socket, 1));
}

}  // namespace

std::optional<PrefabPlacement> PlacePrefab(const Prefab& prefab, const RoomSpace& space,
                                           bool required, Random& random, WorkMeter& meter) {
  if (prefab.capacity < space.floor_needed) return std::nullopt;

  std::optional<PrefabPlacement> best;
  int least = required ? kEndless : kNoSocketCost;
  const int first = random.Below(Count(prefab.poses));
  for (int i = 0; i < Count(prefab.poses) && least > 0; ++i) {
    const PrefabPose& pose = prefab.poses[(first + i) % prefab.poses.size()];
    if (pose.width > space.reach().width || pose.height > space.reach().height) continue;
    // Each tile of the prefab's ground is tried on the site's centre.
    std::array<int, kMaxRoomSide> column_costs;
    for (int x = 0; x < pose.width; ++x) {
      column_costs[x] = Detours(pose, space, false, {space.center.x - x, 0});
    }
    for (int y = 0; y < pose.height; ++y) {
      const int row_cost = Detours(pose, space, true, {0, space.center.y - y});
      if (row_cost >= least) continue;
      if (!meter.Spend(pose.width * pose.height)) return std::nullopt;
      for (uint64_t bits = pose.ground[y]; bits != 0; bits &= bits - 1) {
        const int x = std::countr_zero(bits);
        if (row_cost + column_costs[x] >= least) continue;
        const Rect inside = {space.center.x - x, space.center.y - y, pose.width, pose.height};
        if (!space.IsFree(inside)) continue;
        const Rect rect = WithPassages(pose, space, inside);
        if (!space.IsFree(rect)) continue;
        least = row_cost + column_costs[x];
        best = {&pose, inside, rect};
      }
    }
  }
  return best;
}

void BuildPrefab(const Prefab& prefab, const PrefabPlacement& placement, RoomSpace& space,
                 Canvas& canvas) {
  const PrefabPose& pose = *placement.pose;
  const Rect& inside = placement.inside;
  Mask ground(placement.rect);
  for (int y = 0; y < pose.height; ++y) {
    ground.SetRow(inside.y + y, pose.ground[y] << (inside.x - placement.rect.x));
  }
  for (const Entrance& entrance : space.entrances) {
    if (Detour(pose, entrance, {inside.x, inside.y}) > 0)
      DigPassage(pose, inside, entrance, ground);
  }
  JoinEntrances(placement.rect, space.entrances, ground);
  Paint(ground, tile::kFloor, space.room.index() + 1, canvas);

  CarvedRoom& room = canvas.rooms[space.room];
  room = {.bounds = ground.Bounds(),
          .focus = ground.Has(inside.center()) ? inside.center() : space.center,
          .prefab = prefab.name,
          .quarter_turns = pose.quarter_turns,
          .mirrored = pose.mirrored};
  for (int y = 0; y < pose.height; ++y) {
    for (int x = 0; x < pose.width; ++x) {
      const char glyph = pose.glyphs[y * pose.width + x];
      const Point at = {inside.x + x, inside.y + y};
      if (glyph == tile::kFloor || glyph == tile::kRock) continue;
      if (glyph == kFocusGlyph) {
        room.focus = at;
      } else if (const std::optional<Category> category = MarkerOf(glyph)) {
        room.markers.push_back({at, *category});
      } else {
        canvas.tiles[canvas.IndexOf(at)] = glyph;
      }
    }
  }
}

}  // namespace undercroft
