#include "core/analysis/histogram.h"

namespace undercroft {

int Histogram::Percentile(int percent) const {
  int64_t seen = 0;
  for (const auto& [value, count] : counts_) {
    seen += count;
    if (100 * seen >= int64_t{percent} * total_) return value;
  }
  return counts_.rbegin()->first;
}

std::vector<Histogram::Bin> Histogram::Bins(int most) const {
  const int lowest = counts_.begin()->first;
  const int highest = counts_.rbegin()->first;
  const int width = (highest - lowest) / most + 1;
  std::vector<Bin> bins;
  for (int min = lowest; min <= highest; min += width) bins.push_back({min, min + width - 1});
  for (const auto& [value, count] : counts_) bins[(value - lowest) / width].count += count;
  return bins;
}

}  // namespace undercroft
