// Proofs that a flow which is the whole dungeon breaks a rule as it is drawn.
#pragma once

#include <optional>

#include "core/base/work_meter.h"
#include "core/diagnose/prove.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// It finds only what holds for every length of the stretches, and what no added room or link can
// mend. One such flow is enough, though `path.flow` may list others.
std::optional<Conflict> ProveDrawnConflict(const Recipe& recipe, WorkMeter& meter);

}  // namespace undercroft
