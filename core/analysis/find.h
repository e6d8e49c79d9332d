// Finds the seeds whose dungeons also meet some extra rules.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "core/analysis/seed_range.h"
#include "core/generate/generate.h"

namespace undercroft {

// For each seed of one slice of the range: whether this floor of it, made by `recipe`, keeps the
// rules of `where`. That is a recipe with the same labels and entity kinds.
std::vector<absl::StatusOr<bool>> JudgeSlice(const Recipe& recipe, int floor, const Recipe& where,
                                             const SeedRange& seeds, int slice, Observer& observer);

}  // namespace undercroft
