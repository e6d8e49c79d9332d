// Merges the text of each floor of a run.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "core/base/work_meter.h"
#include "core/formats/recipe/layers.h"
#include "core/formats/recipe/run_keys.h"
#include "core/recipe/run.h"

namespace undercroft {

// In the merged texts of the floors that differ, and the phrases of their productions. It bounds
// the memory of a run, and leaves room for 100 built-in recipes.
inline constexpr int kMaxRunValues = 400'000;

struct MergedFloors {
  // One for each set of floors that are written alike, and that the same rules cover.
  std::vector<MergedRecipe> kinds;
  std::vector<int> first_floor;  // By kind; from 1.
  std::vector<int> kind_of;      // By floor, with the first at 0.
  int64_t values = 0;

  // Counts more values, and refuses them past the limit.
  absl::Status Grow(int64_t more, const Origin& cause);
};

// A floor is its entry, laid over the recipe that lists it, what the entry extends, or the floor
// that it is `like`, and the entities that it is lent for the rules. The later layers and the
// overrides go over every floor.
absl::StatusOr<MergedFloors> MergeFloors(const WrittenRecipe& written, const RunKeys& keys,
                                         absl::Span<const RunRule> rules, Ancestry& ancestry,
                                         WorkMeter& meter);

// A refusal, with the floor's number added to its message.
absl::Status NamingFloor(int floor, const absl::Status& status);

}  // namespace undercroft
