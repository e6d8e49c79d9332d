// What a search cost. It is counted in moves, never in time, so it is the same on every machine.
#pragma once

#include <array>
#include <cstdint>

#include "core/base/limits.h"

namespace undercroft {

struct Effort {
  int attempts = 0;
  int64_t moves = 0;       // Tried, whether kept or not.
  int64_t backtracks = 0;  // Moves that were taken back.
  // By rule, in the recipe's order.
  std::array<int64_t, kMaxRules> vetoes = {};  // Moves that it had taken back.
  std::array<int, kMaxRules> unpaid = {};      // Attempts that ended with its debt still open.
};

}  // namespace undercroft
