#include "core/rules/facts.h"

#include <algorithm>

namespace undercroft {

void MakeBuckets(absl::Span<const Rule> rules, Facts& facts) {
  int radius = kEndless;
  for (const Rule& rule : rules) {
    if (rule.measure == Measure::kCrowding || rule.measure == Measure::kWalkToNearby) {
      radius = std::min(radius, rule.tiles);
    }
  }
  if (radius == kEndless) return;
  facts.bucket_shift = std::max(4, static_cast<int>(std::bit_width(static_cast<unsigned>(radius))));
  facts.bucket_columns = (facts.width >> facts.bucket_shift) + 1;
  facts.buckets.resize(static_cast<size_t>(facts.bucket_columns) *
                       ((facts.height >> facts.bucket_shift) + 1));
}

}  // namespace undercroft
