#include "core/formats/analysis/charts.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/formats/escape.h"

namespace undercroft::report {
namespace {

// The plot of a large chart. Its axes' labels lie outside.
constexpr double kWidth = 440;
constexpr double kHeight = 240;

std::string Text(double x, double y, const char* anchor, absl::string_view text) {
  return absl::StrFormat(R"(<text x="%.1f" y="%.1f" text-anchor="%s">%s</text>)", x, y, anchor,
                         EscapeMarkup(text));
}

std::string Bar(double x, double y, double width, double height, double opacity,
                absl::string_view tip) {
  return absl::StrFormat(
      R"(<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" opacity="%.2f"><title>%s</title></rect>)",
      x, y, width, height, opacity, EscapeMarkup(tip));
}

struct Axis {
  std::string name;
  int min = 0;
  int max = 100;

  double Share(double value) const { return (value - min) / (max - min); }
};

std::string Plot(const Axis& x, const Axis& y, absl::string_view marks) {
  std::string svg = R"(<svg viewBox="-44 -12 500 292" role="img">)";
  for (int tick = 0; tick <= 5; ++tick) {
    const double across = kWidth * tick / 5;
    const double down = kHeight - kHeight * tick / 5;
    absl::StrAppendFormat(&svg, R"(<path class="grid" d="M0 %.1fh%.1fM%.1f 0v%.1f"/>)", down,
                          kWidth, across, kHeight);
    absl::StrAppend(
        &svg,
        Text(across, kHeight + 16, "middle", absl::StrCat(x.min + (x.max - x.min) * tick / 5)),
        Text(-6, down + 4, "end", absl::StrCat(y.min + (y.max - y.min) * tick / 5)));
  }
  return absl::StrCat(svg, marks, Text(kWidth / 2, kHeight + 34, "middle", x.name),
                      R"x(<g transform="rotate(-90)">)x", Text(-kHeight / 2, -32, "middle", y.name),
                      "</g></svg>");
}

// From below `lowest` to above `highest`, in five whole steps.
Axis AxisRound(const std::string& name, int lowest, int highest) {
  const int min = std::max(0, lowest - 2) / 5 * 5;
  return {name, min, min + (highest + 2 - min + 4) / 5 * 5};
}

}  // namespace

std::string HistogramChart(const v1::Distribution& distribution) {
  constexpr double kAcross = 240;
  constexpr double kUp = 70;
  int most = 1;
  for (const auto& bin : distribution.bins()) most = std::max(most, bin.count());
  const double width = std::min(40.0, kAcross / std::max(1, distribution.bins_size()));
  const double left = (kAcross - width * distribution.bins_size()) / 2;
  std::string svg = R"(<svg viewBox="0 0 240 88" role="img"><path class="grid" d="M0 70h240"/>)";
  double x = left;
  for (const auto& bin : distribution.bins()) {
    // The rare bins are the ones worth seeing, so none is too low to show.
    const double height = bin.count() == 0 ? 0 : std::max(1.5, kUp * bin.count() / most);
    const std::string to = bin.max() > bin.min() ? absl::StrCat(" to ", bin.max()) : "";
    svg += Bar(x + 0.5, kUp - height, width - 1, height, 1,
               absl::StrCat(bin.min(), to, ": ", bin.count(), " dungeons"));
    x += width;
  }
  if (distribution.min() == distribution.max()) {
    svg += Text(kAcross / 2, 84, "middle", absl::StrCat(distribution.min()));
  } else {
    svg += Text(left, 84, "start", absl::StrCat(distribution.min()));
    svg += Text(x, 84, "end", absl::StrCat(distribution.max()));
  }
  return svg + "</svg>";
}

std::string TensionChart(const v1::Analysis& analysis) {
  std::string upper;
  std::string median;
  std::string lower;
  for (const v1::TensionPoint& point : analysis.tension_curve()) {
    const auto at = [&](int tension) {
      return absl::StrFormat("%.1f,%.1f ", kWidth * point.progress() / 100,
                             kHeight - kHeight * tension / 100);
    };
    upper += at(point.p95());
    median += at(point.median());
    lower.insert(0, at(point.p5()));
  }
  return Plot({"percent of the path"}, {"tension"},
              absl::StrCat(R"(<polygon class="band" points=")", upper, lower,
                           R"("/><polyline class="line" points=")", median, R"("/>)"));
}

std::string HeatMap(const v1::ExpressiveRange& range) {
  using Cell = v1::ExpressiveRange::Cell;
  if (range.cells().empty()) return "";
  const auto [left, right] = std::ranges::minmax(range.cells(), {}, &Cell::x);
  const auto [bottom, top] = std::ranges::minmax(range.cells(), {}, &Cell::y);
  const double most = std::ranges::max(range.cells(), {}, &Cell::count).count();
  const Axis x = AxisRound(range.x_metric(), left.x(), right.x());
  const Axis y = AxisRound(range.y_metric(), bottom.y(), top.y());
  std::string cells;
  for (const Cell& cell : range.cells()) {
    cells += Bar(kWidth * x.Share(cell.x() - 0.5), kHeight - kHeight * y.Share(cell.y() + 0.5),
                 kWidth / (x.max - x.min), kHeight / (y.max - y.min),
                 0.1 + 0.9 * std::sqrt(cell.count() / most),
                 absl::StrCat(x.name, " ", cell.x(), ", ", y.name, " ", cell.y(), ": ",
                              cell.count(), " dungeons"));
  }
  return Plot(x, y, cells);
}

}  // namespace undercroft::report
