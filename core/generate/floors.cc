#include "core/generate/floors.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/status.h"

namespace undercroft {

absl::Status CheckFloorNumber(const Recipe& recipe, int floor) {
  const int floors = FloorCount(recipe);
  if (floor >= 1 && floor <= floors) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("there is no floor ", floor, ": ",
                   !recipe.run   ? "the recipe has no `run`, so it makes only one"
                   : floors == 1 ? "the run has only one"
                                 : absl::StrCat("the run has floors 1 to ", floors)));
}

absl::Status OnFloor(int floor, const absl::Status& error) {
  return {error.code(), absl::StrCat("floor ", floor, ": ", error.message())};
}

absl::StatusOr<Dungeon> GenerateFloor(const Recipe& recipe, absl::string_view seed,
                                      const Stairs& stairs, const GenerateOptions& options) {
  UC_RETURN_IF_ERROR(CheckFloorNumber(recipe, stairs.floor));
  if (!recipe.run) return Generate(recipe, seed, options);
  UC_RETURN_IF_ERROR(CheckSeed(seed));
  absl::StatusOr<Dungeon> made = Generate(FloorRecipe(recipe, seed, stairs), seed, options);
  if (made.ok() || absl::IsCancelled(made.status())) return made;
  return OnFloor(stairs.floor, made.status());
}

absl::StatusOr<std::vector<Dungeon>> GenerateFloors(const Recipe& recipe, absl::string_view seed,
                                                    int last, const GenerateOptions& options) {
  UC_RETURN_IF_ERROR(CheckFloorNumber(recipe, last));
  std::vector<Dungeon> floors;
  floors.reserve(last);
  while (Count(floors) < last) {
    const Stairs stairs = floors.empty() ? Stairs() : StairsDownFrom(floors.back());
    UC_ASSIGN_OR_RETURN(Dungeon floor, GenerateFloor(recipe, seed, stairs, options));
    floors.push_back(std::move(floor));
  }
  return floors;
}

absl::StatusOr<std::vector<Dungeon>> GenerateRun(const Recipe& recipe, absl::string_view seed,
                                                 const GenerateOptions& options) {
  return GenerateFloors(recipe, seed, FloorCount(recipe), options);
}

}  // namespace undercroft
