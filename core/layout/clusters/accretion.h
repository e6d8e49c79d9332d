// Builds a block up room by room, where scattering would not do: on ground of any shape, and along
// streets or round a yard.
#pragma once

#include "absl/types/span.h"
#include "core/base/geometry.h"
#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/layout/clusters/block.h"
#include "core/layout/clusters/draft.h"
#include "core/layout/clusters/land.h"

namespace undercroft {

// A box for each of `rooms`, in their order, off the land's barred tiles. Each starts at
// `size_percent` of the way from its least size to its rolled one, and shrinks if it must. A street
// that finds no place becomes an ordinary room.
Boxes Accrete(absl::Span<UnplacedRoom> rooms, int size_percent, const Rect& ground,
              const ClusterDraft& draft, const Land& land, Random& random, WorkMeter& meter);

}  // namespace undercroft
