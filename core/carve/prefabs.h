// Fits a prefab to a site.
#pragma once

#include <optional>

#include "core/base/random.h"
#include "core/carve/lot.h"
#include "core/recipe/architecture.h"

namespace undercroft {

struct Placement {
  const PrefabPose* pose = nullptr;
  Rect inside;  // What the prefab's outer wall encloses.
  Rect rect;    // With the passages that lead round that wall from the lanes to its sockets.
};

// The way to turn and shift the prefab that needs the least passage outside it. Unless `insist` is
// set, it must suit the role's size, and no passage may go round a corner. With it, there is always
// a way for one of a role's prefabs where RoleFits says so.
std::optional<Placement> PlacePrefab(const Prefab& prefab, const Lot& lot, bool insist,
                                     Random& random);

// Paints it, records it in the room, and moves each lane's end up to it.
void BuildPrefab(const Prefab& prefab, const Placement& placement, Lot& lot, Canvas& canvas);

}  // namespace undercroft
