// Measures what a recipe makes over a range of seeds. The message undercroft.v1.Analysis is the
// reference for each field.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "core/analysis/histogram.h"
#include "core/analysis/sample.h"
#include "core/analysis/seed_range.h"
#include "core/base/bounds.h"
#include "core/generate/generate.h"

namespace undercroft {

struct RuleCost {
  std::string rule;
  int64_t backtracks = 0;
  int seeds = 0;
  int64_t most_backtracks = 0;
  std::string costliest_seed;
  int unmet_attempts = 0;
  bool never_selects = false;
};

struct RuleInteraction {
  std::vector<std::string> rules;
  int affected = 0;
  std::vector<std::string> seeds;
  std::string evidence;
};

struct Outlier {
  std::string seed;
  std::vector<std::string> reasons;
};

struct Analysis {
  int generated = 0;
  int failed = 0;
  std::vector<FailedSeed> failures;
  int first_attempt = 0;
  std::array<Histogram, kMetrics.size()> metrics;
  std::array<Histogram, kTensionPoints> tension;
  int distinct_graphs = 0;
  int unique_graphs = 0;
  Histogram likeness;                                   // In hundredths of a percent.
  std::map<std::pair<int, int>, int> expressive_range;  // Dungeons by kRangeAxes.
  std::vector<RuleCost> rules;
  std::vector<RuleInteraction> interactions;
  std::vector<Outlier> outliers;
};

inline constexpr std::pair<Metric, Metric> kRangeAxes = {Metric::kLinearity, Metric::kBranching};

// Calls `work(slice, observer)` for each slice below `count`, on any threads, and `take` with each
// result in order, until that returns false. It fails if the work was interrupted.
using SliceWork = absl::FunctionRef<std::vector<Sample>(int slice, Observer& observer)>;
using SliceTaker = absl::FunctionRef<bool(const std::vector<Sample>& samples)>;
using Workers = absl::FunctionRef<absl::Status(int count, SliceWork work, SliceTaker take)>;

// An analysis of each of `floors`, which are {1, 1} for a recipe with no run. The result does not
// depend on how `workers` shares out the work. `report_done` is told of the seeds done, and its
// error ends the analysis. So does a fault of the recipe that every seed would meet.
absl::StatusOr<std::vector<Analysis>> Analyze(
    const Recipe& recipe, Bounds floors, const SeedRange& seeds, Workers workers,
    absl::FunctionRef<absl::Status(int done)> report_done);

}  // namespace undercroft
