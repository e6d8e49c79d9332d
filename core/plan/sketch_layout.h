// What the layouts are told of a sketch.
#pragma once

#include "absl/status/statusor.h"
#include "core/base/random.h"
#include "core/layout/drawn_graph.h"
#include "core/layout/sites.h"
#include "core/plan/budget.h"
#include "core/plan/draft.h"
#include "core/plan/sketch.h"

namespace undercroft {

// The skeleton's rooms and links, with the floor that each room needs in the draft.
DrawnGraph GraphOf(const Skeleton& skeleton, const Draft& draft);

// Puts all sites in one district, which is a cluster if the layout has them.
void MakeOneDistrict(const Recipe& recipe, const Sketch& sketch, Sites& sites);

// The `sites` pass of a whole flow. Site i is for room i, and candidate j for link j.
absl::StatusOr<Sites> LayOutSketch(const Recipe& recipe, const Sketch& sketch, Random random,
                                   Budget& budget);

}  // namespace undercroft
