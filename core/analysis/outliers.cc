#include "core/analysis/outliers.h"

#include <algorithm>
#include <cstdlib>

#include "absl/strings/str_cat.h"
#include "core/analysis/interactions.h"

namespace undercroft {
namespace {

// Seeds, for each metric. More would let one metric crowd out the others.
constexpr int kKeptAtEachEnd = 3;
// Seeds. Few enough for a designer to look at each.
constexpr int kMostOutliers = 12;
// The usual values of a metric lie between these percentiles.
constexpr int kUsualLow = 5;
constexpr int kUsualHigh = 95;
// Percent; see Finding. At 100 a value is only at the edge of the usual ones.
constexpr int kLeastOddness = 125;

struct Finding {
  int rank = 0;  // Among those at its end of its metric.
  // The distance from the median, as a percent of that to the edge of the usual values.
  int64_t oddness = 0;
  int index = 0;
  std::string reason;
};

std::string Reason(size_t metric, int value, const Histogram& values) {
  const int low = values.Percentile(kUsualLow);
  const int high = values.Percentile(kUsualHigh);
  return absl::StrCat(kMetrics[metric].name, " is ", value, " (usually ", low,
                      low == high ? "" : absl::StrCat(" to ", high), ")");
}

}  // namespace

void Extremes::Add(int index, const Sample& sample) {
  for (size_t metric = 0; metric < kMetrics.size(); ++metric) {
    const int value = sample.values[metric];
    // An easy search is nothing to look at.
    for (int end = 0; end < (kMetrics[metric].of_search ? 1 : 2); ++end) {
      std::vector<Extreme>& kept = ends_[metric][end];
      const auto place = std::ranges::find_if(kept, [&](const Extreme& other) {
        return end == 0 ? value > other.value : value < other.value;
      });
      if (place - kept.begin() == kKeptAtEachEnd) continue;
      kept.insert(place,
                  {value, index,
                   kMetrics[metric].of_search ? BlamedRules(sample.effort) : std::vector<int>()});
      if (Count(kept) > kKeptAtEachEnd) kept.pop_back();
    }
  }
}

std::vector<Outlier> Extremes::Outliers(const Recipe& recipe, const SeedRange& seeds,
                                        const Analysis& analysis) const {
  std::vector<Finding> findings;
  for (size_t metric = 0; metric < kMetrics.size(); ++metric) {
    const Histogram& values = analysis.metrics[metric];
    for (int end = 0; end < 2; ++end) {
      for (int rank = 0; rank < Count(ends_[metric][end]); ++rank) {
        const Extreme& extreme = ends_[metric][end][rank];
        const int median = values.Percentile(50);
        const int usual = std::abs(values.Percentile(end == 0 ? kUsualHigh : kUsualLow) - median);
        // Half a unit is added to `usual`, which may be 0.
        const int64_t oddness = int64_t{200} * std::abs(extreme.value - median) / (2 * usual + 1);
        if (oddness < kLeastOddness) continue;
        std::string reason = Reason(metric, extreme.value, values);
        for (size_t i = 0; i < extreme.blamed.size(); ++i) {
          absl::StrAppend(&reason, i == 0 ? ", mostly for " : " and ",
                          recipe.rules[extreme.blamed[i]].name);
        }
        findings.push_back({rank, oddness, extreme.index, std::move(reason)});
      }
    }
  }
  // Each metric's most extreme seed comes before any runner-up.
  std::ranges::stable_sort(findings, {},
                           [](const Finding& f) { return std::pair(f.rank, -f.oddness); });

  std::vector<Outlier> outliers;
  for (const Finding& finding : findings) {
    const std::string seed = seeds[finding.index];
    const auto known = std::ranges::find(outliers, seed, &Outlier::seed);
    if (known != outliers.end()) {
      known->reasons.push_back(finding.reason);
    } else if (Count(outliers) < kMostOutliers) {
      outliers.push_back({seed, {finding.reason}});
    }
  }
  return outliers;
}

}  // namespace undercroft
