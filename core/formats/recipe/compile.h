// From a merged tree to the compiled recipe.
#pragma once

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "core/base/work_meter.h"
#include "core/formats/recipe/tree/field.h"
#include "core/formats/recipe/tree/node.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// Every key of a recipe.
const Field& RecipeTable();

// A hash of all that decides a dungeon in a validated tree, and of `more`.
std::string Fingerprint(const Node& root, absl::string_view more = {});

// Whether flows are proved safe to play, and tested for whether they can be laid out.
enum class Proofs : uint8_t { kRun, kSkip };

// Validates `root`, which puts it in standard form, and reads it. Sets the fingerprint too.
// The tree is one dungeon's, with no `run`.
// Fails with INVALID_ARGUMENT or CANCELLED.
absl::StatusOr<Recipe> Compile(Node& root, Proofs proofs, WorkMeter& meter);

}  // namespace undercroft
