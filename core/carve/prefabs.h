// Fits a prefab to a site.
#pragma once

#include <optional>

#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/carve/room_space.h"
#include "core/recipe/architecture.h"

namespace undercroft {

struct PrefabPlacement {
  const PrefabPose* pose = nullptr;
  Rect inside;  // What the prefab's outer wall encloses.
  Rect rect;    // With the passages that lead round that wall from the entrances to its sockets.
};

// The pose and position that need the least passage outside the prefab. Unless it is `required`, it
// must suit the role's size, and no passage may go round a corner. If it is, one of a role's
// prefabs can always be placed where RoleFits says so.
std::optional<PrefabPlacement> PlacePrefab(const Prefab& prefab, const RoomSpace& space,
                                           bool required, Random& random, WorkMeter& meter);

// Paints it, records it in the room, and moves each entrance's end up to it.
void BuildPrefab(const Prefab& prefab, const PrefabPlacement& placement, RoomSpace& space,
                 Canvas& canvas);

}  // namespace undercroft
