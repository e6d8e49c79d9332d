// From a merged tree to the compiled recipe.
#pragma once

#include <cstdint>

#include "absl/status/statusor.h"
#include "core/base/work_meter.h"
#include "core/formats/recipe/tree/field.h"
#include "core/formats/recipe/tree/node.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// Every key of a recipe.
const Field& RecipeTable();

// Whether flows are proved safe to play, and tested for whether they can be laid out.
enum class Proofs : uint8_t { kRun, kSkip };

// Validates `root`, which puts it in standard form, and reads it. Sets the fingerprint too.
// Fails with INVALID_ARGUMENT or CANCELLED.
absl::StatusOr<Recipe> Compile(Node& root, Proofs proofs, WorkMeter& meter);

}  // namespace undercroft
