// Random streams that are the same on every machine. Draw once per statement: compilers differ in
// the order in which they evaluate arguments.
#pragma once

#include <cstdint>
#include <utility>

#include "absl/strings/string_view.h"
#include "core/base/bounds.h"

namespace undercroft {

// SplitMix64.
class Random {
 public:
  constexpr explicit Random(uint64_t state) : state_(state) {}

  constexpr uint64_t Next() {
    state_ += 0x9e3779b97f4a7c15U;
    uint64_t mixed = (state_ ^ (state_ >> 30U)) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ (mixed >> 27U)) * 0x94d049bb133111ebU;
    return mixed ^ (mixed >> 31U);
  }

  // From 0 to `count` - 1. `count` must be positive.
  constexpr int Below(int count) {
    return static_cast<int>(((Next() >> 32U) * static_cast<uint64_t>(count)) >> 32U);
  }
  // From `min` to `max`, both included.
  constexpr int Between(int min, int max) { return min + Below(max - min + 1); }
  constexpr int Within(Bounds bounds) { return Between(bounds.min, bounds.max); }
  constexpr bool Chance(int percent) { return Below(100) < percent; }

  template <typename Container>
  void Shuffle(Container& items) {
    for (int last = static_cast<int>(items.size()) - 1; last > 0; --last) {
      std::swap(items.data()[last], items.data()[Below(last + 1)]);
    }
  }

  // The index of an item, drawn in proportion to `weight(item)`; -1 if every weight is 0.
  template <typename Container, typename Weight>
  int Weighted(const Container& items, Weight weight) {
    int total = 0;
    for (const auto& item : items) total += weight(item);
    if (total <= 0) return -1;
    int left = Below(total);
    int index = 0;
    for (const auto& item : items) {
      left -= weight(item);
      if (left < 0) break;
      ++index;
    }
    return index;
  }

 private:
  uint64_t state_;
};

// The root of all of a dungeon's streams.
class Seed {
 public:
  explicit Seed(absl::string_view text);

  // A stream of its own for each label and index, so a renamed label changes every dungeon. The
  // plan's index is the attempt; a later pass's is the site or the link, so that a change to one
  // room moves nothing in another.
  Random Stream(absl::string_view label, int index) const;

  // The seed of a run's floor, from 1. The first floor's is this one.
  Seed OfFloor(int floor) const;

 private:
  uint64_t low_;
  uint64_t high_;
};

}  // namespace undercroft
