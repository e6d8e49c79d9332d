// Analyses and seed ranges as messages.
#pragma once

#include "absl/status/statusor.h"
#include "core/analysis/analysis.h"
#include "undercroft/v1/analysis.pb.h"

namespace undercroft {

// Fails as MakeSeedRange does.
absl::StatusOr<SeedRange> FromMessage(const v1::SeedRange& message, int most);

void ToMessage(const FailedSeed& failure, v1::FailedSeed& message);

// Sets all but the seeds and the thumbnails.
void ToMessage(const Recipe& recipe, const Analysis& analysis, v1::Analysis& message);

}  // namespace undercroft
