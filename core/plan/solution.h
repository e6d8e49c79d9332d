// The keys of a plan, and the way through them.
#pragma once

#include "absl/status/status.h"
#include "core/plan/draft.h"
#include "core/plan/plan.h"

namespace undercroft {

// Gives a plan that has its rooms and indexed links its keys, its locks, its rooms' order and its
// solution. Fails where spent keys or switches are too many to be proved.
absl::Status SolvePlan(const Draft& draft, Plan& plan);

}  // namespace undercroft
