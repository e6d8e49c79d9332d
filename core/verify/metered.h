// Range-based loops that count their work, for lists that can be millions long.
#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <type_traits>

#include "core/base/work_meter.h"

namespace undercroft::verification {

// Spends a step for each item, and ends early once the meter is cancelled. It pays for a batch at a
// time, so that an item costs no more than in a plain loop. It is its own iterator.
template <typename Position>  // A pointer to an item, or an index.
class MeteredRange {
 public:
  MeteredRange(Position first, Position last, WorkMeter& meter)
      : at_(first), paid_to_(first), last_(last), meter_(meter) {}

  MeteredRange begin() const { return *this; }
  std::default_sentinel_t end() const { return {}; }

  decltype(auto) operator*() const {
    if constexpr (std::is_pointer_v<Position>) {
      return *at_;
    } else {
      return at_;
    }
  }
  void operator++() { ++at_; }
  bool operator!=(std::default_sentinel_t /*end*/) { return at_ != paid_to_ || PayForBatch(); }

 private:
  // Items. Enough to hide the cost of paying, and few beside the steps between two questions.
  static constexpr int kBatch = 1024;

  bool PayForBatch() {
    const int items = static_cast<int>(std::min<std::ptrdiff_t>(last_ - at_, kBatch));
    paid_to_ += items;
    return items > 0 && meter_.Spend(items);
  }

  Position at_;
  Position paid_to_;
  Position last_;
  WorkMeter& meter_;
};

// The items of a vector or a span.
template <typename Items>
auto Metered(const Items& items, WorkMeter& meter) {
  return MeteredRange(items.data(), items.data() + items.size(), meter);
}

// From 0 to `count` - 1.
inline MeteredRange<int> MeteredIndexes(int count, WorkMeter& meter) { return {0, count, meter}; }

}  // namespace undercroft::verification
