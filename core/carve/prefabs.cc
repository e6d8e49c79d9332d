#include "core/carve/prefabs.h"

#include <utility>

#include "core/carve/paint.h"
#include "core/recipe/prefab.h"

namespace undercroft {
namespace {

// Each link ends at the wall, or goes on to a socket by a passage of its own.
void GivePassagesToLinks(const Plan& plan, const PrefabPlacement& placement, RoomSpace& space,
                         Canvas& canvas) {
  for (int i = 0; i < Count(space.entrances); ++i) {
    Entrance& entrance = space.entrances[i];
    const Polyline& passage = placement.passages[i];
    entrance.end = placement.ends[i];
    if (passage.empty()) continue;
    ForEachCorridorRect(passage, 1, [&](const Rect& rect) {
      Paint(rect, tile::kFloor, plan.OwnerOf(entrance.link), canvas);
    });
    const bool from = plan.links[entrance.link].from == space.room;
    canvas.links[entrance.link].passages[from ? 0 : 1] = {passage, /*to_socket=*/true};
  }
}

// Links may not touch, so a passage that they share is the room's, and it goes out to meet each of
// them. Returns the room's bounds.
Rect GivePassagesToRoom(const PrefabPlacement& placement, OwnerId owner, RoomSpace& space,
                        Canvas& canvas) {
  Rect bounds = placement.inside;
  const auto dig = [&](const Rect& rect) {
    Paint(rect, tile::kFloor, owner, canvas);
    bounds = Hull(bounds, rect);
  };
  for (int i = 0; i < Count(space.entrances); ++i) {
    if (!placement.passages[i].empty()) ForEachCorridorRect(placement.passages[i], 1, dig);
    Entrance& entrance = space.entrances[i];
    entrance.hidden = false;
    entrance.EndAt(placement.rect);
    const int rows = Manhattan(entrance.end, placement.ends[i]);
    if (rows > 0) dig(entrance.Rows(1, rows));
  }
  return bounds;
}

void PaintDrawing(const Prefab& prefab, const PrefabPlacement& placement, OwnerId owner,
                  CarvedRoom& room, Canvas& canvas) {
  const PrefabPose& pose = *placement.pose;
  for (int y = -1; y <= pose.height; ++y) {
    for (int x = -1; x <= pose.width; ++x) {
      const char glyph = pose.At({x, y});
      const PrefabMark& mark = prefab.MarkOf(glyph);
      const Point at = {placement.inside.x + x, placement.inside.y + y};
      const size_t index = canvas.IndexOf(at);
      // A neighbour's link may already have taken a tile of the wall.
      if (canvas.owners[index] != 0) continue;
      if (mark.terrain.valid() || mark.tile != canvas.tiles[index]) {
        canvas.terrains[index] = NumberOf(mark.terrain);
      }
      canvas.tiles[index] = mark.tile;
      if (tile::IsGround(mark.tile)) canvas.owners[index] = static_cast<uint16_t>(owner);
      if (glyph == kFocusGlyph) room.focus = at;
      if (glyph == kInnerDoorGlyph) room.doors.push_back(at);
      if (mark.category) room.markers.push_back({at, *mark.category, mark.kind, mark.optional});
    }
  }
}

}  // namespace

std::optional<PrefabPlacement> PlacePrefab(const Prefab& prefab, const RoomSpace& space,
                                           bool required, Random& random, WorkMeter& meter) {
  const auto is_free = [&space](const Rect& rect) {
    return space.box.Contains(rect) || space.IsFree(rect);
  };
  const PrefabSpace free = {space.center, space.sockets, Hull(space.box, space.reach()),
                            space.min_rect, is_free};
  std::optional<PrefabPlacement> best;
  int least = required ? kEndless : kDetourRoundCorner;
  const int first = random.Below(Count(prefab.poses));
  for (int i = 0; i < Count(prefab.poses) && least > 0; ++i) {
    const PrefabPose& pose = prefab.poses[(first + i) % prefab.poses.size()];
    if (!meter.Spend(pose.width * pose.height * Count(space.sockets))) return std::nullopt;
    if (std::optional<PrefabPlacement> placement = PlacePose(pose, free, {0, least})) {
      least = placement->detour;
      best = std::move(placement);
    }
  }
  return best;
}

void BuildPrefab(const Plan& plan, const Prefab& prefab, const PrefabPlacement& placement,
                 RoomSpace& space, Canvas& canvas) {
  const PrefabPose& pose = *placement.pose;
  const Rect& inside = placement.inside;
  const Point middle = inside.center();
  CarvedRoom& room = canvas.rooms[space.room];
  room = {.bounds = inside,
          .focus = pose.ground.Has(middle - Point{inside.x, inside.y}) ? middle : space.center,
          .prefab = prefab.name,
          .quarter_turns = pose.quarter_turns,
          .mirrored = pose.mirrored};
  PaintDrawing(prefab, placement, plan.OwnerOf(space.room), room, canvas);
  if (space.sockets.front().bends) {
    GivePassagesToLinks(plan, placement, space, canvas);
  } else {
    room.bounds = GivePassagesToRoom(placement, plan.OwnerOf(space.room), space, canvas);
  }
}

}  // namespace undercroft
