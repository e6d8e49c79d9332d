// Guarantee 8: a recipe's rules and sizes, measured on a finished dungeon.
#pragma once

#include <string>
#include <vector>

#include "core/base/work_meter.h"
#include "core/model/dungeon.h"
#include "core/model/fault.h"
#include "core/recipe/recipe.h"

namespace undercroft {

struct RuleReport {
  int selected = 0;   // Rooms that the rule selects.
  std::string fault;  // The first reading out of bounds; empty where the rule holds.
};

// These take a dungeon that keeps the other seven guarantees, whatever recipe made it.

// One report for each of the recipe's rules.
std::vector<RuleReport> MeasureRules(const Recipe& recipe, const Dungeon& dungeon,
                                     WorkMeter& meter);

// One reading of `rule` for each room or group that it covers, whatever its bounds. An endless
// distance is kEndless, and a ratio is rounded up.
std::vector<int> ReadRule(const Recipe& recipe, const Rule& rule, const Dungeon& dungeon,
                          WorkMeter& meter);

// Adds a fault for each rule that is broken, and those of CheckSettings. A run's recipe stands
// for that of the dungeon's floor, with its shares.
void CheckRules(const Recipe& recipe, const Dungeon& dungeon, std::vector<Fault>& faults,
                WorkMeter& meter);
void CheckRules(const Recipe& recipe, const Dungeon& dungeon, std::vector<Fault>& faults);

}  // namespace undercroft
