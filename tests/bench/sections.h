// The parts of the report. Each measures all that its ratios compare.
#pragma once

namespace undercroft::bench {

void CountInstructions();
void ComparePeers();
void TimePasses();
void MeasureGrowth();
void TimeFlows();
void TimeRuns();
void TimeFarRules();
void TimeService();
void TimeLibrary();
void MeasureDeltas();
void TimePlay();
void TimeCommand();

}  // namespace undercroft::bench
