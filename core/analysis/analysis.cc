#include "core/analysis/analysis.h"

#include <algorithm>
#include <utility>

#include "core/analysis/graph_metrics.h"
#include "core/analysis/interactions.h"
#include "core/analysis/outliers.h"
#include "core/base/status.h"
#include "core/generate/floors.h"

namespace undercroft {
namespace {

constexpr int kMostFailures = 20;  // Listed with their reasons; the rest are only counted.

// For each seed of the slice, a sample of each of `floors`. `floor_recipes` are those floors', with
// any shares. A floor's failure is also that of the floors below it.
std::vector<Sample> SampleSlice(const Recipe& recipe, Bounds floors,
                                const std::vector<Recipe>& floor_recipes, const SeedRange& seeds,
                                int slice, Observer& observer) {
  std::vector<Sample> samples;
  std::vector<RuleSet> selecting(floor_recipes.size());
  for (int index = Slices::begin(slice); index < Slices{seeds.count}.end(slice); ++index) {
    Stairs stairs;
    absl::Status status;
    for (int floor = 1; floor <= floors.max; ++floor) {
      Sample sample;
      const absl::StatusOr<Dungeon> dungeon =
          status.ok() ? GenerateFloor(recipe, seeds[index], stairs, {&observer, &sample.effort})
                      : status;
      status = dungeon.status();
      if (dungeon.ok()) stairs = StairsDownFrom(*dungeon);
      if (floor < floors.min) continue;
      if (dungeon.ok()) {
        sample.selecting = selecting[floor - floors.min];
        WorkMeter meter = MeterFor(&observer);
        ReadDungeon(floor_recipes[floor - floors.min], *dungeon, meter, sample);
        if (meter.cancelled()) status = absl::CancelledError("cancelled");
        selecting[floor - floors.min] = sample.selecting;
      }
      sample.status = status;
      samples.push_back(std::move(sample));
    }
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

  // `whole` is the recipe of the run, if this is of one of its floors.
  absl::StatusOr<Analysis> Finish(const Recipe& whole, Workers workers) && {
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
                        FindInteractions(whole, recipe_, seeds_, struggles_, workers));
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

absl::StatusOr<std::vector<Analysis>> Analyze(
    const Recipe& recipe, Bounds floors, const SeedRange& seeds, Workers workers,
    absl::FunctionRef<absl::Status(int done)> report_done) {
  std::vector<Recipe> floor_recipes;
  for (int floor = floors.min; floor <= floors.max; ++floor) {
    floor_recipes.push_back(FloorRecipe(recipe, seeds[0], floor));
  }
  std::vector<AnalysisBuilder> builders;
  builders.reserve(floor_recipes.size());
  for (const Recipe& own : floor_recipes) builders.emplace_back(own, seeds);

  const Slices slices = {seeds.count};
  absl::Status status;
  int slice = 0;
  UC_RETURN_IF_ERROR(workers(
      slices.count(),
      [&](int index, Observer& observer) {
        return SampleSlice(recipe, floors, floor_recipes, seeds, index, observer);
      },
      [&](const std::vector<Sample>& samples) {
        for (size_t i = 0; i < samples.size(); ++i) builders[i % builders.size()].Add(samples[i]);
        const AnalysisBuilder& last = builders.back();
        status = last.Refusal();
        if (status.ok() && slices.ReportsProgress(slice++)) status = report_done(last.done());
        return status.ok();
      }));
  UC_RETURN_IF_ERROR(status);
  std::vector<Analysis> analyses;
  for (AnalysisBuilder& builder : builders) {
    UC_ASSIGN_OR_RETURN(analyses.emplace_back(), std::move(builder).Finish(recipe, workers));
  }
  return analyses;
}

}  // namespace undercroft
