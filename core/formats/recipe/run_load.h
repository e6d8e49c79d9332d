// Compiles a recipe that has `run`.
#pragma once

#include "absl/status/statusor.h"
#include "core/base/work_meter.h"
#include "core/formats/recipe/compile.h"
#include "core/formats/recipe/layers.h"
#include "core/formats/recipe/load.h"
#include "core/formats/recipe/run_keys.h"

namespace undercroft {

// Floors that are written alike are compiled once.
absl::StatusOr<LoadedRecipe> LoadRun(const WrittenRecipe& written, const RunKeys& keys,
                                     Ancestry& ancestry, Proofs proofs, WorkMeter& meter);

}  // namespace undercroft
