// Takes rooms out of a drawing and puts them back elsewhere, which can change what lies beside
// what.
#pragma once

#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/layout/drawn/brief.h"
#include "core/layout/drawn/drawing.h"

namespace undercroft {

// One round: a try for each link that bends, and for each room, alone or with some neighbours. A
// change is kept if it adds no more to the cost than a random share of `heat`.
void Rebuild(const Brief& brief, int heat, Drawing& drawing, Random& random, WorkMeter& meter);

}  // namespace undercroft
