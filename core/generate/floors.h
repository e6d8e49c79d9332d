// Makes the floors of a run. A recipe with no run counts as a run of one floor, which is its usual
// dungeon.
#pragma once

#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "core/generate/generate.h"
#include "core/model/dungeon.h"
#include "core/recipe/recipe.h"
#include "core/run/floor_recipe.h"

namespace undercroft {

// INVALID_ARGUMENT, saying how many floors there are, unless the recipe has this one.
absl::Status CheckFloorNumber(const Recipe& recipe, int floor);

// The error with "floor N: " before its text.
absl::Status OnFloor(int floor, const absl::Status& error);

// These fail as Generate and CheckFloorNumber do. In a run, a floor's failure starts "floor N: ".

// The floor that the stairs lead to, at the cost of one dungeon.
absl::StatusOr<Dungeon> GenerateFloor(const Recipe& recipe, absl::string_view seed,
                                      const Stairs& stairs, const GenerateOptions& options = {});

// The floors from the first to `last`. The observer sees the passes of each in turn, and the effort
// is that of the last one tried.
absl::StatusOr<std::vector<Dungeon>> GenerateFloors(const Recipe& recipe, absl::string_view seed,
                                                    int last, const GenerateOptions& options = {});

// Every floor.
absl::StatusOr<std::vector<Dungeon>> GenerateRun(const Recipe& recipe, absl::string_view seed,
                                                 const GenerateOptions& options = {});

}  // namespace undercroft
