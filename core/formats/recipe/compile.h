// From a merged tree to the compiled recipe.
#pragma once

#include <cstdint>

#include "absl/status/statusor.h"
#include "core/formats/recipe/tree/field.h"
#include "core/formats/recipe/tree/node.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// Every key of a recipe.
const Field& RecipeTable();

// Whether flows are tested for planarity and proved safe to play.
enum class Proofs : uint8_t { kRun, kSkip };

// Validates `root`, which puts it in standard form, and reads it. Sets the fingerprint too.
absl::StatusOr<Recipe> Compile(Node& root, Proofs proofs = Proofs::kRun);

}  // namespace undercroft
