#include "core/analysis/analysis.h"

#include <algorithm>

#include "core/analysis/graph_metrics.h"
#include "core/analysis/interactions.h"
#include "core/analysis/outliers.h"
#include "core/base/status.h"

namespace undercroft {
namespace {

constexpr int kMostFailures = 20;  // Listed with their reasons; the rest are only counted.

std::vector<Sample> SampleSlice(const Recipe& recipe, const SeedRange& seeds, int slice,
                                Observer& observer) {
  const Slices slices = {seeds.count};
  std::vector<Sample> samples(slices.end(slice) - Slices::begin(slice));
  RuleSet selecting = 0;
  for (int i = 0; i < Count(samples); ++i) {
    Sample& sample = samples[i];
    const absl::StatusOr<Dungeon> dungeon =
        Generate(recipe, seeds[Slices::begin(slice) + i], {&observer, &sample.effort});
    sample.status = dungeon.status();
    if (!dungeon.ok()) continue;
    sample.selecting = selecting;
    WorkMeter meter = MeterFor(&observer);
    ReadDungeon(recipe, *dungeon, meter, sample);
    if (meter.cancelled()) sample.status = absl::CancelledError("cancelled");
    selecting = sample.selecting;
  }
  return samples;
}

// Takes the samples in seed order, and keeps of each only the hash of its graph.
class AnalysisBuilder {
 public:
  AnalysisBuilder(const Recipe& recipe, const SeedRange& seeds) : recipe_(recipe), seeds_(seeds) {
    graphs_.reserve(seeds.count);
    for (const Rule& rule : recipe.rules) analysis_.rules.push_back({rule.name});
  }

  int done() const { return analysis_.generated + analysis_.failed; }

  void Add(const Sample& sample) {
    const int index = done();
    AddCosts(index, sample.effort);
    struggles_.Add(index, sample);
    if (!sample.status.ok()) {
      if (++analysis_.failed <= kMostFailures) {
        analysis_.failures.push_back({seeds_[index], std::string(sample.status.message())});
      }
      if (absl::IsInvalidArgument(sample.status) && refusals_++ == 0) refusal_ = sample.status;
      return;
    }
    ++analysis_.generated;
    if (sample.effort.attempts == 1) ++analysis_.first_attempt;
    for (size_t i = 0; i < kMetrics.size(); ++i) analysis_.metrics[i].Add(sample.values[i]);
    for (int i = 0; i < kTensionPoints; ++i) analysis_.tension[i].Add(sample.tension[i]);
    ++analysis_.expressive_range[{sample.values[IndexOf(kRangeAxes.first)],
                                  sample.values[IndexOf(kRangeAxes.second)]}];
    if (!last_motifs_.empty()) analysis_.likeness.Add(Likeness(last_motifs_, sample.motifs));
    last_motifs_ = sample.motifs;
    graphs_.push_back(sample.graph);
    selecting_ |= sample.selecting;
    extremes_.Add(index, sample);
  }

  // The error of a recipe that was refused on every seed so far, such as for a map too small.
  absl::Status Refusal() const { return refusals_ == done() ? refusal_ : absl::OkStatus(); }

  absl::StatusOr<Analysis> Finish(Workers workers) && {
    CountGraphs();
    for (int rule = 0; rule < Count(analysis_.rules); ++rule) {
      analysis_.rules[rule].never_selects =
          analysis_.generated > 0 && (selecting_ & RuleBit(rule)) == 0;
    }
    std::ranges::stable_sort(analysis_.rules, {}, [](const RuleCost& cost) {
      return std::pair(-cost.backtracks, -cost.unmet_attempts);
    });
    analysis_.outliers = extremes_.Outliers(recipe_, seeds_, analysis_);
    UC_ASSIGN_OR_RETURN(analysis_.interactions,
                        FindInteractions(recipe_, seeds_, struggles_, workers));
    return std::move(analysis_);
  }

 private:
  void AddCosts(int index, const Effort& effort) {
    for (size_t rule = 0; rule < analysis_.rules.size(); ++rule) {
      RuleCost& cost = analysis_.rules[rule];
      cost.backtracks += effort.vetoes[rule];
      cost.unmet_attempts += effort.unpaid[rule];
      if (effort.vetoes[rule] > 0) ++cost.seeds;
      if (effort.vetoes[rule] <= cost.most_backtracks) continue;
      cost.most_backtracks = effort.vetoes[rule];
      cost.costliest_seed = seeds_[index];
    }
  }

  void CountGraphs() {
    std::ranges::sort(graphs_);
    for (auto run = graphs_.begin(); run != graphs_.end();) {
      const auto next = std::find_if(run, graphs_.end(), [&](uint64_t g) { return g != *run; });
      ++analysis_.distinct_graphs;
      if (next - run == 1) ++analysis_.unique_graphs;
      run = next;
    }
  }

  const Recipe& recipe_;
  const SeedRange& seeds_;
  Analysis analysis_;
  std::vector<uint64_t> graphs_;
  std::vector<uint64_t> last_motifs_;
  RuleSet selecting_ = 0;
  Extremes extremes_;
  Struggles struggles_;
  int refusals_ = 0;
  absl::Status refusal_;
};

}  // namespace

absl::StatusOr<Analysis> Analyze(const Recipe& recipe, const SeedRange& seeds, Workers workers,
                                 absl::FunctionRef<absl::Status(int done)> report_done) {
  const Slices slices = {seeds.count};
  AnalysisBuilder builder(recipe, seeds);
  absl::Status status;
  int slice = 0;
  UC_RETURN_IF_ERROR(workers(
      slices.count(),
      [&](int index, Observer& observer) { return SampleSlice(recipe, seeds, index, observer); },
      [&](const std::vector<Sample>& samples) {
        for (const Sample& sample : samples) builder.Add(sample);
        status = builder.Refusal();
        if (status.ok() && slices.ReportsProgress(slice++)) status = report_done(builder.done());
        return status.ok();
      }));
  UC_RETURN_IF_ERROR(status);
  return std::move(builder).Finish(workers);
}

}  // namespace undercroft
