// Builds a room from a prefab.
#pragma once

#include <optional>

#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/carve/room_space.h"
#include "core/layout/prefab_fit.h"
#include "core/recipe/architecture.h"

namespace undercroft {

// The pose and position that need the least passage outside the prefab. Unless it is `required`,
// every link must come from a side that has a socket. If it is, the prefab can always be placed
// where PrefabFits says so.
std::optional<PrefabPlacement> PlacePrefab(const Prefab& prefab, const RoomSpace& space,
                                           bool required, Random& random, WorkMeter& meter);

// Paints it and its passages, records it in the room, and moves each entrance's end up to it.
void BuildPrefab(const Plan& plan, const Prefab& prefab, const PrefabPlacement& placement,
                 RoomSpace& space, Canvas& canvas);

}  // namespace undercroft
