// Picks out the seeds that are farthest from the usual.
#pragma once

#include <array>
#include <vector>

#include "core/analysis/analysis.h"

namespace undercroft {

// Keeps only the few most extreme seeds at each end of each metric.
class Extremes {
 public:
  void Add(int index, const Sample& sample);

  // `analysis` must hold the distributions of the same samples.
  std::vector<Outlier> Outliers(const Recipe& recipe, const SeedRange& seeds,
                                const Analysis& analysis) const;

 private:
  struct Extreme {
    int value = 0;
    int index = 0;
    std::vector<int> blamed;  // Rules.
  };

  // By metric, the highest values and then the lowest. The most extreme comes first.
  std::array<std::array<std::vector<Extreme>, 2>, kMetrics.size()> ends_;
};

}  // namespace undercroft
