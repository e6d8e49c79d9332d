// Chooses loops: where they go, and whether each is a door, a corridor, a drop or a secret.
#pragma once

#include "core/plan/draft.h"

namespace undercroft {

// Makes a loop where Draft::CanLoop holds. Only with `any_style` may it go against a chance of 0 or
// 100, and then only if that leaves less debt. On failure nothing is left behind.
bool TryLoop(RoomId room, CandidateId candidate, bool any_style, Random& random, Draft& draft);

// Closes up to `count` loops that add no debt, those that save the longest walks first, and returns
// how many. Only if `needed` will it put one through a dead end or make a mere triangle.
int CloseLoops(int count, bool needed, Random& random, Draft& draft);

}  // namespace undercroft
