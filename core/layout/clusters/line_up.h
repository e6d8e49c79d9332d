// Lines a block's rooms up, where scattering them leaves too little space or no place for a door.
#pragma once

#include "absl/types/span.h"
#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/layout/clusters/block.h"

namespace undercroft {

// Puts each room, at its smallest, in the first free place beside or below another. The rows
// start from the corner that suits the first hall.
Boxes PutInRows(absl::Span<const UnplacedRoom> rooms, const Rect& ground, int gap,
                WorkMeter& meter);

// Slides some rooms up to the nearest one that they face, until a door can join the two.
void CloseUpForDoors(const ClusterDraft& draft, const Rect& ground, const BitGrid& barred,
                     Random& random, Boxes& boxes);

}  // namespace undercroft
