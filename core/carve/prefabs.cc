#include "core/carve/prefabs.h"

#include <bit>

#include "core/carve/interior.h"
#include "core/recipe/prefab.h"

namespace undercroft {
namespace {

constexpr int kSidestep = 4;         // What any passage costs, beyond its length.
constexpr int kRoundTheBack = 1000;  // The cost of a lane on a side that has no socket.

uint64_t SocketsOn(const PrefabPose& pose, Side side) {
  return pose.sockets[static_cast<size_t>(side)];
}

// The lane's first column or row, counted along the prefab's wall.
int Offset(const RoomLane& lane, Point corner) {
  const Rect brush = Brush(lane.end, lane.width);
  return IsLevel(lane.side) ? brush.y - corner.y : brush.x - corner.x;
}

// `sockets` is not empty.
int NearestSocket(uint64_t sockets, int offset) {
  int nearest = std::countr_zero(sockets);
  for (; sockets != 0; sockets &= sockets - 1) {
    const int socket = std::countr_zero(sockets);
    if (std::abs(socket - offset) < std::abs(nearest - offset)) nearest = socket;
  }
  return nearest;
}

// 0 where the lane runs straight into sockets.
int Detour(const PrefabPose& pose, const RoomLane& lane, Point corner) {
  const uint64_t sockets = SocketsOn(pose, lane.side);
  if (sockets == 0) return kRoundTheBack;
  const int offset = Offset(lane, corner);
  const uint64_t wanted = LowBits(lane.width);
  if (offset >= 0 && offset < 64 && (sockets >> offset & wanted) == wanted) return 0;
  return kSidestep + std::abs(NearestSocket(sockets, offset) - offset);
}

// The detours of the level lanes, which depend on `corner.y` alone, or of the upright ones.
int Detours(const PrefabPose& pose, const Lot& lot, bool level, Point corner) {
  int cost = 0;
  for (const RoomLane& lane : lot.lanes) {
    if (IsLevel(lane.side) == level) cost += Detour(pose, lane, corner);
  }
  return cost;
}

// The tile `distance` outside `inside`, opposite its `offset`-th column or row.
Point Outside(const Rect& inside, Side side, int offset, int distance) {
  RoomLane lane = {.side = side, .end = {inside.x + offset, inside.y + offset}};
  lane.EndAt(inside.Grown(distance - 1));
  return lane.end;
}

Rect WithPassages(const PrefabPose& pose, const Lot& lot, const Rect& inside) {
  Rect rect = Hull(inside, lot.core);
  for (const RoomLane& lane : lot.lanes) {
    const int detour = Detour(pose, lane, {inside.x, inside.y});
    if (detour == kRoundTheBack) rect = Hull(rect, inside.Grown(kPrefabMargin));
    if (detour > 0) rect = Hull(rect, Brush(Outside(inside, lane.side, 0, kPrefabMargin), 1));
  }
  return rect;
}

// Runs outside the wall, from the lane to the nearest socket, and through that.
void DigPassage(const PrefabPose& pose, const Rect& inside, const RoomLane& lane, Mask& ground) {
  const int offset = Offset(lane, {inside.x, inside.y});
  const auto turned = [&lane](int turns) {
    return kSides[(static_cast<size_t>(lane.side) + turns) % 4];
  };
  Side side = lane.side;
  for (const int turns : {1, 3, 2}) {
    if (SocketsOn(pose, side) == 0) side = turned(turns);
  }
  const int socket = NearestSocket(SocketsOn(pose, side), offset);
  const Point goal = Outside(inside, side, socket, kPrefabMargin);
  Point at = Outside(inside, lane.side, offset, kPrefabMargin);
  const auto dig_to = [&](Point next) {
    ground.Fill(Rect::Spanning(at, next));
    at = next;
  };
  if (side == turned(2)) {
    dig_to(Outside(inside, lane.side, -kPrefabMargin, kPrefabMargin));
    dig_to(Outside(inside, side, -kPrefabMargin, kPrefabMargin));
  }
  dig_to(IsLevel(lane.side) ? Point{at.x, goal.y} : Point{goal.x, at.y});
  dig_to(goal);
  dig_to(Outside(inside, side, socket, 1));
}

}  // namespace

std::optional<Placement> PlacePrefab(const Prefab& prefab, const Lot& lot, bool insist,
                                     Random& random) {
  if (prefab.capacity < lot.floor_needed) return std::nullopt;

  const Bounds size = insist ? Bounds{} : lot.size;
  std::optional<Placement> best;
  int least = insist ? kEndless : kRoundTheBack;
  const int first = random.Below(Count(prefab.poses));
  for (int i = 0; i < Count(prefab.poses) && least > 0; ++i) {
    const PrefabPose& pose = prefab.poses[(first + i) % prefab.poses.size()];
    if (!size.Contains(pose.width) || !size.Contains(pose.height)) continue;
    if (pose.width > lot.reach().width || pose.height > lot.reach().height) continue;
    // Each tile of the prefab's ground is tried on the site's centre.
    std::array<int, kMaxRoomSide> column_costs;
    for (int x = 0; x < pose.width; ++x) {
      column_costs[x] = Detours(pose, lot, false, {lot.center.x - x, 0});
    }
    for (int y = 0; y < pose.height; ++y) {
      const int row_cost = Detours(pose, lot, true, {0, lot.center.y - y});
      if (row_cost >= least) continue;
      for (uint64_t bits = pose.ground[y]; bits != 0; bits &= bits - 1) {
        const int x = std::countr_zero(bits);
        if (row_cost + column_costs[x] >= least) continue;
        const Rect inside = {lot.center.x - x, lot.center.y - y, pose.width, pose.height};
        if (!lot.IsFree(inside)) continue;
        const Rect rect = WithPassages(pose, lot, inside);
        if (std::max(rect.width, rect.height) > size.max) continue;
        if (!lot.IsFree(rect)) continue;
        least = row_cost + column_costs[x];
        best = {&pose, inside, rect};
      }
    }
  }
  return best;
}

void BuildPrefab(const Prefab& prefab, const Placement& placement, Lot& lot, Canvas& canvas) {
  const PrefabPose& pose = *placement.pose;
  const Rect& inside = placement.inside;
  Mask ground(placement.rect);
  for (int y = 0; y < pose.height; ++y) {
    ground.SetRow(inside.y + y, pose.ground[y] << (inside.x - placement.rect.x));
  }
  for (const RoomLane& lane : lot.lanes) {
    if (Detour(pose, lane, {inside.x, inside.y}) > 0) DigPassage(pose, inside, lane, ground);
  }
  JoinLanes(placement.rect, lot, ground);
  Paint(ground, tile::kFloor, lot.room.index() + 1, canvas);

  CarvedRoom& room = canvas.rooms[lot.room];
  room = {.bounds = ground.Bounds(),
          .focus = ground.Has(inside.center()) ? inside.center() : lot.center,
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
