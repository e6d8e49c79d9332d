#include "core/analysis/find.h"

#include <algorithm>

#include "core/base/status.h"
#include "core/generate/floors.h"
#include "core/verify/rules.h"

namespace undercroft {
namespace {

absl::StatusOr<bool> Judge(const Recipe& recipe, int floor, const Recipe& where,
                           const std::string& seed, Observer& observer) {
  UC_ASSIGN_OR_RETURN(Dungeon dungeon, GenerateFloor(recipe, seed, {}, {&observer}));
  for (int above = 1; above < floor; ++above) {
    UC_ASSIGN_OR_RETURN(dungeon, GenerateFloor(recipe, seed, StairsDownFrom(dungeon), {&observer}));
  }
  WorkMeter meter = MeterFor(&observer);
  const std::vector<RuleReport> reports = MeasureRules(where, dungeon, meter);
  if (meter.cancelled()) return absl::CancelledError("cancelled");
  return std::ranges::all_of(reports,
                             [](const RuleReport& report) { return report.fault.empty(); });
}

}  // namespace

std::vector<absl::StatusOr<bool>> JudgeSlice(const Recipe& recipe, int floor, const Recipe& where,
                                             const SeedRange& seeds, int slice,
                                             Observer& observer) {
  std::vector<absl::StatusOr<bool>> verdicts;
  for (int i = Slices::begin(slice); i < Slices{seeds.count}.end(slice); ++i) {
    verdicts.push_back(Judge(recipe, floor, where, seeds[i], observer));
  }
  return verdicts;
}

}  // namespace undercroft
