#include "core/formats/analysis/report.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "core/formats/escape.h"

namespace undercroft {
namespace report {
namespace {

// Rounded down, so that 100% means all.
std::string Percent(int part, int whole) {
  const int64_t hundredths = whole == 0 ? 0 : int64_t{10'000} * part / whole;
  return absl::StrCat(static_cast<double>(hundredths) / 100, "%");
}

}  // namespace

std::string Title(const v1::Analysis& analysis) {
  if (analysis.floor() == 0) return RunTitle(analysis);
  return absl::StrCat("Floor ", analysis.floor(), " of ", analysis.floors(), ": ",
                      RunTitle(analysis));
}

std::string RunTitle(const v1::Analysis& analysis) {
  const v1::SeedRange& seeds = analysis.seeds();
  std::string title =
      absl::StrCat(analysis.recipe(), analysis.recipe().empty() ? "" : ", ", "seeds ",
                   seeds.prefix(), seeds.first(), " to ", seeds.prefix(), seeds.last());
  for (const std::string& change : analysis.overrides()) absl::StrAppend(&title, ", ", change);
  return title;
}

std::vector<Headline> Headlines(const v1::Analysis& analysis) {
  const int made = analysis.generated();
  const v1::Variety& variety = analysis.variety();
  return {
      {absl::StrCat(made), absl::StrCat("dungeons; ", analysis.failed(), " seeds failed")},
      {Percent(analysis.first_attempt(), made + analysis.failed()), "made at the first attempt"},
      {Percent(variety.unique_graphs(), made),
       absl::StrCat("have a room graph of their own; ", variety.distinct_graphs(), " graphs")},
      {absl::StrFormat("%.1f%%", variety.likeness()), "of links are alike in two seeds"}};
}

std::vector<std::vector<std::string>> RuleTable(const v1::Analysis& analysis) {
  std::vector<std::vector<std::string>> table = {
      {"rule", "backtracks", "on seeds", "most on one", "unmet attempts", "note"}};
  for (const v1::RuleCost& cost : analysis.rules()) {
    std::string note;
    if (cost.backtracks() > 0) note = absl::StrCat("costliest on seed ", cost.costliest_seed());
    if (cost.never_selects()) note = "never selects a room";
    table.push_back({cost.rule(), absl::StrCat(cost.backtracks()), absl::StrCat(cost.seeds()),
                     absl::StrCat(cost.most_backtracks()), absl::StrCat(cost.unmet_attempts()),
                     note});
  }
  return table;
}

std::vector<std::vector<std::string>> FloorTable(absl::Span<const v1::Analysis> floors) {
  constexpr std::array kShown = {"rooms", "steps", "loops", "dead_ends", "enemies"};
  std::vector<std::vector<std::string>> table = {{"floor", "dungeons", "first attempt"}};
  table[0].insert(table[0].end(), kShown.begin(), kShown.end());
  table[0].emplace_back("note");
  int failed_above = 0;
  for (const v1::Analysis& floor : floors) {
    std::vector<std::string>& row = table.emplace_back();
    row = {absl::StrCat(floor.floor()), absl::StrCat(floor.generated()),
           Percent(floor.first_attempt(), floor.generated() + floor.failed() - failed_above)};
    for (const char* metric : kShown) {
      const auto found =
          std::ranges::find(floor.distributions(), metric, &v1::Distribution::metric);
      row.push_back(found != floor.distributions().end() ? absl::StrCat(found->median()) : "");
    }
    const int failed = floor.failed() - std::exchange(failed_above, floor.failed());
    row.push_back(
        failed > 0 ? absl::StrCat(failed, failed == 1 ? " seed" : " seeds", " failed here") : "");
  }
  return table;
}

std::string RulesOf(const v1::RuleInteraction& interaction) {
  return absl::StrJoin(interaction.rules(), " and ");
}

std::string SeedsOf(const v1::RuleInteraction& interaction) {
  const int unlisted = interaction.affected() - interaction.seeds_size();
  return absl::StrCat(absl::StrJoin(interaction.seeds(), ", "),
                      unlisted > 0 ? absl::StrCat(" and ", unlisted, " more") : "");
}

}  // namespace report
namespace {

using Table = std::vector<std::vector<std::string>>;

// The first and last columns are set to the left, and those between to the right.
std::string Aligned(const Table& table) {
  std::vector<int> widths(table.front().size());
  for (const auto& row : table) {
    for (size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], static_cast<int>(Visible(row[i]).size()));
    }
  }
  std::string text;
  for (const auto& row : table) {
    for (size_t i = 0; i + 1 < row.size(); ++i) {
      absl::StrAppendFormat(&text, "  %*s", i == 0 ? -widths[i] : widths[i], Visible(row[i]));
    }
    absl::StrAppend(&text, "  ", Visible(row.back()));
    absl::StripTrailingAsciiWhitespace(&text);
    text += '\n';
  }
  return text;
}

std::string Sparkline(const v1::Distribution& distribution) {
  constexpr std::array<const char*, 9> kBars = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  int most = 1;
  for (const auto& bin : distribution.bins()) most = std::max(most, bin.count());
  std::string line;
  for (const auto& bin : distribution.bins()) {
    line += kBars[(int64_t{8} * std::max(0, bin.count()) + most - 1) / most];
  }
  return line;
}

Table MetricTable(const v1::Analysis& analysis) {
  Table table = {{"metric", "min", "5%", "median", "95%", "max", "mean", ""}};
  for (const v1::Distribution& d : analysis.distributions()) {
    table.push_back({d.metric(), absl::StrCat(d.min()), absl::StrCat(d.p5()),
                     absl::StrCat(d.median()), absl::StrCat(d.p95()), absl::StrCat(d.max()),
                     absl::StrFormat("%.1f", d.mean()), Sparkline(d)});
  }
  return table;
}

Table TensionTable(const v1::Analysis& analysis) {
  Table table = {{"progress"}, {"95%"}, {"median"}, {"5%"}};
  for (const v1::TensionPoint& point : analysis.tension_curve()) {
    const std::array column = {point.progress(), point.p95(), point.median(), point.p5()};
    for (size_t row = 0; row < table.size(); ++row) table[row].push_back(absl::StrCat(column[row]));
  }
  for (auto& row : table) row.emplace_back();
  return table;
}

}  // namespace

std::string TextReport(const v1::Analysis& analysis) {
  std::string text = Visible(report::Title(analysis)) + "\n";
  for (const report::Headline& headline : report::Headlines(analysis)) {
    absl::StrAppendFormat(&text, "  %7s %s\n", headline.figure, headline.meaning);
  }
  for (const v1::RuleInteraction& interaction : analysis.interactions()) {
    absl::StrAppend(&text, "\nRules that clash: ", Visible(report::RulesOf(interaction)), "\n  ",
                    Visible(interaction.evidence()),
                    "\n  Seeds: ", Visible(report::SeedsOf(interaction)), "\n");
  }
  if (analysis.generated() > 0) {
    absl::StrAppend(&text, "\nDistributions\n", Aligned(MetricTable(analysis)),
                    "\nTension along the path\n", Aligned(TensionTable(analysis)));
  }
  absl::StrAppend(&text, "\nRules\n", Aligned(report::RuleTable(analysis)));
  if (!analysis.outliers().empty()) text += "\nOutliers\n";
  for (const v1::Outlier& outlier : analysis.outliers()) {
    absl::StrAppend(&text, "  seed ", Visible(outlier.seed()), ": ",
                    Visible(absl::StrJoin(outlier.reasons(), "; ")), "\n");
  }
  if (!analysis.failures().empty()) text += "\nFailures\n";
  for (const v1::FailedSeed& failure : analysis.failures()) {
    absl::StrAppend(&text, "  seed ", Visible(failure.seed()), ": ", Visible(failure.message()),
                    "\n");
  }
  return text;
}

std::string TextReport(absl::Span<const v1::Analysis> floors) {
  if (floors.size() == 1) return TextReport(floors[0]);
  std::string text =
      absl::StrCat(Visible(report::RunTitle(floors[0])), "\n\nFloors, with their medians\n",
                   Aligned(report::FloorTable(floors)));
  for (const v1::Analysis& floor : floors) absl::StrAppend(&text, "\n", TextReport(floor));
  return text;
}

}  // namespace undercroft
