// What keys and locks ask of a whole flow beyond its drawing: rooms to lie in, and links to lock.
#pragma once

#include <optional>

#include "absl/status/status.h"
#include "core/plan/draft.h"
#include "core/plan/skeleton.h"

namespace undercroft {

// The recipe with a rule, after its own, for each `found_in` and `locks` that has something left to
// place. Unset where there is none.
std::optional<Recipe> WithRulesForKeys(const Recipe& recipe, FlowId flow);

// How many more links with no way round them the locks need than the draft has.
int LocksWithoutPlace(const Draft& draft);

// INVALID_ARGUMENT where no length of the stretches and no side rooms can make up for those. The
// draft has only the skeleton.
absl::Status CheckPlacesForLocks(const Skeleton& skeleton, const Draft& draft);

}  // namespace undercroft
