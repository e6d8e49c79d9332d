// Scatters a few rooms over one rectangle of a cluster's ground, and relaxes them apart.
#pragma once

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "core/base/geometry.h"
#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/layout/clusters/draft.h"
#include "core/layout/clusters/land.h"

namespace undercroft {

// A block costs the cube of its rooms, so a cluster with more is cut into blocks.
inline constexpr int kBlockRooms = 20;

using Boxes = absl::InlinedVector<Rect, kBlockRooms>;  // Empty for a room that is left out.

struct UnplacedRoom : ClusterRoom {
  Point target;  // What it should stand near, if it is a hall, or run towards, if it is a street.
};

// Adds to `draft` those of `rooms` that find a place on `ground`. It sorts and shrinks `rooms`.
// If `crowded`, they are put in rows before any is left out.
void ScatterBlock(absl::Span<UnplacedRoom> rooms, const Rect& ground, bool crowded,
                  const Land& land, ClusterDraft& draft, Random& random, WorkMeter& meter);

}  // namespace undercroft
