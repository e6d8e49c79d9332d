#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "core/formats/analysis/charts.h"
#include "core/formats/analysis/report.h"
#include "core/formats/escape.h"

namespace undercroft {
namespace {

constexpr absl::string_view kHead = R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<style>
body { margin: 0 auto; max-width: 1180px; padding: 24px; background: #efe6d2; color: #2a2420;
  font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere }
h1, h2 { font-family: Georgia, serif; font-weight: normal; margin: 28px 0 10px }
h1 { margin-top: 0 }
.floor { margin-top: 56px }
h3, p { margin: 0 0 6px }
h3 { font-size: 15px }
small { display: block; color: #6b5f50; margin-bottom: 6px }
.cards { display: grid; gap: 12px; grid-template-columns: repeat(auto-fill, minmax(230px, 1fr)) }
.wide { grid-template-columns: repeat(auto-fit, minmax(340px, 1fr)) }
.card { background: #fffdf6; border: 1px solid #d3c5a8; border-radius: 6px; padding: 12px 14px }
.cards .card { display: flex; flex-direction: column }
.card svg { margin-top: auto }
.alert { border-left: 5px solid #be2f2a; margin-bottom: 12px }
.figure { font: 30px Georgia, serif }
img { width: 100%; aspect-ratio: 4 / 3; object-fit: contain; background: #efe6d2; margin-bottom: 8px }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
td, th { padding: 4px 10px; text-align: right }
td { border-top: 1px solid #e2dbcb }
td:first-child, th:first-child, td:last-child, th:last-child { text-align: left }
rect { fill: #2563b5 }
text { font-size: 11px; fill: #6b5f50 }
.grid { stroke: #ddd5c4; fill: none }
.band { fill: #be2f2a; opacity: .16 }
.line { stroke: #be2f2a; stroke-width: 2.5; fill: none; stroke-linejoin: round }
</style>
)";

// `text` is the user's, and `markup` is ours.
std::string Element(absl::string_view tag, absl::string_view text) {
  return absl::StrCat("<", tag, ">", EscapeMarkup(text), "</", tag, ">");
}

std::string Div(absl::string_view classes, absl::string_view markup) {
  return absl::StrCat("<div class=\"", classes, "\">", markup, "</div>\n");
}

std::string Section(absl::string_view heading, absl::string_view markup) {
  return markup.empty() ? "" : absl::StrCat(Element("h2", heading), markup);
}

std::string Cards(absl::string_view markup) { return markup.empty() ? "" : Div("cards", markup); }

std::string Interactions(const v1::Analysis& analysis) {
  std::string cards;
  for (const v1::RuleInteraction& interaction : analysis.interactions()) {
    cards += Div("card alert", Element("h3", report::RulesOf(interaction)) +
                                   Element("p", interaction.evidence()) +
                                   Element("small", "Seeds: " + report::SeedsOf(interaction)));
  }
  return cards;
}

std::string Shapes(const v1::Analysis& analysis) {
  if (analysis.generated() == 0) return "";
  const std::string tension = Element("h3", "Tension") +
                              Element("small", "the median, and nine dungeons in ten") +
                              report::TensionChart(analysis);
  const std::string range = Element("h3", "Expressive range") +
                            Element("small", "darker where more dungeons fall") +
                            report::HeatMap(analysis.expressive_range());
  return Div("cards wide", Div("card", tension) + Div("card", range));
}

std::string Distributions(const v1::Analysis& analysis) {
  std::string cards;
  for (const v1::Distribution& d : analysis.distributions()) {
    cards += Div("card", Element("h3", absl::StrCat(d.metric(), ": ", d.median())) +
                             Element("small", d.description()) + report::HistogramChart(d));
  }
  return Cards(cards);
}

std::string Table(const std::vector<std::vector<std::string>>& table) {
  std::string rows;
  for (const std::vector<std::string>& row : table) {
    const char* tag = rows.empty() ? "th" : "td";
    rows += "<tr>";
    for (const std::string& cell : row) rows += Element(tag, cell);
    rows += "</tr>\n";
  }
  return Div("card", absl::StrCat("<table>", rows, "</table>"));
}

std::string Outliers(const v1::Analysis& analysis) {
  std::string cards;
  for (const v1::Outlier& outlier : analysis.outliers()) {
    absl::StrAppend(&cards, R"(<div class="card" data-seed=")", EscapeMarkup(outlier.seed()),
                    R"(">)");
    if (!outlier.thumbnail().empty()) {
      absl::StrAppend(&cards, R"(<img alt="Its map" src="data:image/png;base64,)",
                      absl::Base64Escape(outlier.thumbnail()), R"(">)");
    }
    cards += Element("h3", "Seed " + outlier.seed());
    for (const std::string& reason : outlier.reasons()) cards += Element("small", reason);
    cards += "</div>\n";
  }
  return Cards(cards);
}

std::string Failures(const v1::Analysis& analysis) {
  std::string lines;
  for (const v1::FailedSeed& failure : analysis.failures()) {
    lines += Element("p", absl::StrCat("Seed ", failure.seed(), ": ", failure.message()));
  }
  return lines.empty() ? "" : Div("card alert", lines);
}

std::string Body(const v1::Analysis& analysis) {
  std::string headlines;
  for (const report::Headline& headline : report::Headlines(analysis)) {
    headlines += Div("card", Div("figure", headline.figure) + Element("small", headline.meaning));
  }
  return absl::StrCat(Element("h1", report::Title(analysis)), Cards(headlines),
                      Section("Rules that clash", Interactions(analysis)),
                      Section("Shape", Shapes(analysis)), Section("Outliers", Outliers(analysis)),
                      Section("Distributions, with their medians", Distributions(analysis)),
                      Section("What each rule costs", Table(report::RuleTable(analysis))),
                      Section("Failures", Failures(analysis)));
}

std::string Page(absl::string_view title, absl::string_view body) {
  return absl::StrCat(kHead, Element("title", title), body, "</html>\n");
}

}  // namespace

std::string HtmlReport(const v1::Analysis& analysis) {
  return Page(report::Title(analysis), Body(analysis));
}

std::string HtmlReport(absl::Span<const v1::Analysis> floors) {
  if (floors.size() == 1) return HtmlReport(floors[0]);
  const std::string title = report::RunTitle(floors[0]);
  std::string body = Element("h1", title) +
                     Section("Floors, with their medians", Table(report::FloorTable(floors)));
  for (const v1::Analysis& floor : floors) body += Div("floor", Body(floor));
  return Page(title, body);
}

}  // namespace undercroft
