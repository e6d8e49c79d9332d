// Where a prefab can stand so that each link reaches one of its sockets. The planner and the carver
// share this search, so that what one promises the other can build.
#pragma once

#include <optional>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "core/base/polyline.h"
#include "core/layout/sites.h"
#include "core/recipe/architecture.h"

namespace undercroft {

struct PrefabSpace {
  Point center;  // Must be ground.
  absl::Span<const Socket> sockets;
  Rect reach;  // Holds all that is free.
  Rect least;  // Belongs to the room wherever the prefab stands.
  absl::FunctionRef<bool(const Rect&)> is_free;
};

struct PrefabPlacement {
  const PrefabPose* pose = nullptr;
  Rect inside;  // What the prefab's outer wall encloses.
  Rect rect;    // With the passages.
  // For each link: a way one tile wide, from where the link ends, outside the wall, to a socket.
  // Empty where the link runs straight into sockets.
  absl::InlinedVector<Polyline, 6> passages;
  absl::InlinedVector<Point, 6> ends;  // Of each link: in a socket, or where its passage begins.
  int detour = 0;                      // Roughly the passages' length.
};

// The detour of a link on a side that has no socket: more than all others are likely to add up to.
inline constexpr int kDetourRoundCorner = 1000;

// The placement with the least detour, if that is below `detours.max`. The search ends at the first
// that is within `detours.min`. No passage with a limit on its bends touches another link.
std::optional<PrefabPlacement> PlacePose(const PrefabPose& pose, const PrefabSpace& space,
                                         Bounds detours);

}  // namespace undercroft
