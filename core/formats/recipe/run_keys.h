// What a recipe's layers say under `run`.
#pragma once

#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "core/formats/recipe/layers.h"
#include "core/formats/recipe/tree/node.h"

namespace undercroft {

struct RunKeys {
  std::vector<Node> floors;  // An entry for each.
  // Into WrittenRecipe::layers: the one that lists the floors, or the last if an override does.
  int home = 0;
  Node rules;  // Merged and validated, but for the names in them, which are the floors'.
};

// Nothing for a recipe that is no run.
absl::StatusOr<std::optional<RunKeys>> ReadRunKeys(const WrittenRecipe& written);

// An override such as "run.floors.3.locks.count=5".
struct FloorOverride {
  int floor = 0;  // 0 if what stands there is no number.
  const Node* layer = nullptr;
};
std::optional<FloorOverride> AsFloorOverride(const Node& override);

}  // namespace undercroft
