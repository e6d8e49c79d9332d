// The charts of the HTML report, each an <svg> element that the page's style sheet colours.
#pragma once

#include <string>

#include "undercroft/v1/analysis.pb.h"

namespace undercroft::report {

std::string HistogramChart(const v1::Distribution& distribution);
std::string TensionChart(const v1::Analysis& analysis);
std::string HeatMap(const v1::ExpressiveRange& range);

}  // namespace undercroft::report
