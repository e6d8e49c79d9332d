// An inclusive range of integers.
#pragma once

#include <limits>

namespace undercroft {

// Stands for "no upper bound", and for a distance to something that is not there. Sums of a few of
// them do not overflow.
inline constexpr int kEndless = std::numeric_limits<int>::max() / 8;

struct Bounds {
  int min = 0;
  int max = kEndless;

  constexpr bool Contains(int value) const { return value >= min && value <= max; }
  friend constexpr bool operator==(Bounds, Bounds) = default;
};

inline constexpr Bounds kPercent = {0, 100};

}  // namespace undercroft
