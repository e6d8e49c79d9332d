#include "core/formats/analysis/messages.h"

#include <cmath>
#include <string>

namespace undercroft {
namespace {

constexpr int kMostBins = 24;

// To two decimal places.
double MeanOf(const Histogram& values, double unit = 1) {
  if (values.total() == 0) return 0;
  return std::round(100 * static_cast<double>(values.sum()) / unit / values.total()) / 100;
}

void ToMessage(const MetricName& metric, const Histogram& values, v1::Distribution& message) {
  message.set_metric(std::string(metric.name));
  message.set_description(std::string(metric.description));
  message.set_min(values.Percentile(0));
  message.set_p5(values.Percentile(5));
  message.set_median(values.Percentile(50));
  message.set_p95(values.Percentile(95));
  message.set_max(values.Percentile(100));
  message.set_mean(MeanOf(values));
  for (const Histogram::Bin& bin : values.Bins(kMostBins)) {
    v1::Distribution::Bin& added = *message.add_bins();
    added.set_min(bin.min);
    added.set_max(bin.max);
    added.set_count(bin.count);
  }
}

void AddShapes(const Analysis& analysis, v1::Analysis& message) {
  for (size_t i = 0; i < kMetrics.size(); ++i) {
    ToMessage(kMetrics[i], analysis.metrics[i], *message.add_distributions());
  }
  for (int i = 0; i < kTensionPoints; ++i) {
    v1::TensionPoint& point = *message.add_tension_curve();
    point.set_progress(100 * i / (kTensionPoints - 1));
    point.set_p5(analysis.tension[i].Percentile(5));
    point.set_median(analysis.tension[i].Percentile(50));
    point.set_p95(analysis.tension[i].Percentile(95));
  }
  v1::ExpressiveRange& range = *message.mutable_expressive_range();
  range.set_x_metric(std::string(kMetrics[IndexOf(kRangeAxes.first)].name));
  range.set_y_metric(std::string(kMetrics[IndexOf(kRangeAxes.second)].name));
  for (const auto& [values, count] : analysis.expressive_range) {
    v1::ExpressiveRange::Cell& cell = *range.add_cells();
    cell.set_x(values.first);
    cell.set_y(values.second);
    cell.set_count(count);
  }
}

void AddRules(const Analysis& analysis, v1::Analysis& message) {
  for (const RuleCost& cost : analysis.rules) {
    v1::RuleCost& added = *message.add_rules();
    added.set_rule(cost.rule);
    added.set_backtracks(cost.backtracks);
    added.set_seeds(cost.seeds);
    added.set_most_backtracks(cost.most_backtracks);
    added.set_costliest_seed(cost.costliest_seed);
    added.set_unmet_attempts(cost.unmet_attempts);
    added.set_never_selects(cost.never_selects);
  }
  for (const RuleInteraction& interaction : analysis.interactions) {
    v1::RuleInteraction& added = *message.add_interactions();
    added.mutable_rules()->Add(interaction.rules.begin(), interaction.rules.end());
    added.set_affected(interaction.affected);
    added.mutable_seeds()->Add(interaction.seeds.begin(), interaction.seeds.end());
    added.set_evidence(interaction.evidence);
  }
}

}  // namespace

absl::StatusOr<SeedRange> FromMessage(const v1::SeedRange& message, int most) {
  return MakeSeedRange(message.prefix(), message.first(), message.last(), most);
}

void ToMessage(const FailedSeed& failure, v1::FailedSeed& message) {
  message.set_seed(failure.seed);
  message.set_message(failure.message);
}

void ToMessage(const Recipe& recipe, const Analysis& analysis, v1::Analysis& message) {
  message.set_recipe(recipe.name);
  message.mutable_overrides()->Add(recipe.overrides.begin(), recipe.overrides.end());
  message.set_fingerprint(recipe.fingerprint);
  message.set_generated(analysis.generated);
  message.set_failed(analysis.failed);
  for (const FailedSeed& failure : analysis.failures) ToMessage(failure, *message.add_failures());
  message.set_first_attempt(analysis.first_attempt);
  message.mutable_variety()->set_distinct_graphs(analysis.distinct_graphs);
  message.mutable_variety()->set_unique_graphs(analysis.unique_graphs);
  message.mutable_variety()->set_likeness(MeanOf(analysis.likeness, 100));
  if (analysis.generated > 0) AddShapes(analysis, message);
  AddRules(analysis, message);
  for (const Outlier& outlier : analysis.outliers) {
    v1::Outlier& added = *message.add_outliers();
    added.set_seed(outlier.seed);
    added.mutable_reasons()->Add(outlier.reasons.begin(), outlier.reasons.end());
  }
}

}  // namespace undercroft
