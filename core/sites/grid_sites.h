// The `sites` pass of the grid layout.
#pragma once

#include "absl/status/statusor.h"
#include "core/base/random.h"
#include "core/model/outline.h"
#include "core/model/sites.h"

namespace undercroft {

// A site for each plot, with candidates between neighbours. `outline.steps` must be set. Fails with
// INVALID_ARGUMENT where the map is too small or too large.
absl::StatusOr<Sites> MakeGridSites(const Recipe& recipe, const Outline& outline, Random random);

}  // namespace undercroft
