// What both layouts say of a recipe that no sites can suit.
#pragma once

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// Fails with INVALID_ARGUMENT where a role that must appear is too small for every corridor.
absl::Status CheckCorridorsFit(const Recipe& recipe);

// With `detail` saying what did not fit.
absl::Status MapTooSmall(absl::StatusCode code, const MapSpec& map, absl::string_view detail);

}  // namespace undercroft
