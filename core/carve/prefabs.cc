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
    entrance.EndAt(passage.empty() ? placement.inside : placement.inside.Grown(kPrefabMargin - 1));
    if (passage.empty()) continue;
    ForEachCorridorRect(passage, 1, [&](const Rect& rect) {
      Paint(rect, tile::kFloor, plan.OwnerOf(entrance.link), canvas);
    });
    const bool from = plan.links[entrance.link].from == space.room;
    canvas.links[entrance.link].passages[from ? 0 : 1] = {passage, /*to_socket=*/true};
  }
}

// Links may not touch, so a passage that they share is the room's.
void GivePassagesToRoom(const PrefabPlacement& placement, RoomSpace& space, Mask& ground) {
  for (const Polyline& passage : placement.passages) {
    if (passage.empty()) continue;
    ForEachCorridorRect(passage, 1, [&](const Rect& rect) { ground.Fill(rect); });
  }
  for (Entrance& entrance : space.entrances) entrance.hidden = false;
  JoinEntrances(placement.rect, space.entrances, ground);
}

}  // namespace

std::optional<PrefabPlacement> PlacePrefab(const Prefab& prefab, const RoomSpace& space,
                                           bool required, Random& random, WorkMeter& meter) {
  if (prefab.capacity < space.floor_needed) return std::nullopt;
  const auto is_free = [&space](const Rect& rect) { return space.IsFree(rect); };
  const PrefabSpace free = {space.center, space.sockets, space.reach(), space.min_rect, is_free};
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
  Mask ground(placement.rect);
  for (int y = 0; y < pose.height; ++y) {
    ground.SetRow(inside.y + y, pose.ground[y] << (inside.x - placement.rect.x));
  }
  if (space.sockets.front().bends) {
    GivePassagesToLinks(plan, placement, space, canvas);
  } else {
    GivePassagesToRoom(placement, space, ground);
  }
  Paint(ground, tile::kFloor, plan.OwnerOf(space.room), canvas);

  CarvedRoom& room = canvas.rooms[space.room];
  room = {.bounds = Hull(inside, ground.Bounds()),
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
