// Whether some order of play makes given stops, one after another. The party finds every secret,
// and spends its keys wherever that serves. What a cancelled search returns means nothing.
#pragma once

#include "absl/types/span.h"
#include "core/base/work_meter.h"
#include "core/gates/region_map.h"

namespace undercroft::gates {

struct Tour {
  int stops_made = 0;      // The most that any order of play makes.
  bool too_large = false;  // The search passed a limit, so more may be possible.
};

// The party takes these pickups, or throws them, and touches no other. It first tries to spend its
// keys on `doors`, in that order.
Tour TakeInOrder(const RegionMap& map, absl::Span<const int> pickups, absl::Span<const int> doors,
                 WorkMeter& meter);

struct Visit {
  int room = 0;
  KeySet with;  // Keys that must be in hand there.
};

// The party takes and throws what it likes on the way.
Tour VisitInOrder(const RegionMap& map, absl::Span<const Visit> visits, WorkMeter& meter);

}  // namespace undercroft::gates
