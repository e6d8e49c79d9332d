// Which rooms a rule asks for, so that the layout makes plots for them and the planner places them.
#pragma once

#include "core/recipe/rule.h"
#include "core/rules/measure.h"

namespace undercroft {

// The rooms of which the rule can have too few, or null.
inline const Selector* RoomsNeeded(const Rule& rule) {
  if (Takes(rule, kTakesTarget)) return rule.bounds.max < kEndless ? &rule.to : nullptr;
  return Takes(rule, kTakesPer) && rule.per != Per::kRoom && rule.bounds.min > 0 ? &rule.rooms
                                                                                 : nullptr;
}

}  // namespace undercroft
