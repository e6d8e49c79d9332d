// The parts of the report. Each measures all that its ratios compare.
#pragma once

namespace undercroft::bench {

void ComparePeers();
void TimePasses();
void MeasureGrowth();
void TimeRuns();
void TimeFarRules();
void TimeService();
void TimeCommand();

}  // namespace undercroft::bench
