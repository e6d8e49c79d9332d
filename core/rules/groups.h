// What one reading of a rule covers: a room, a quadrant, a cluster or the whole dungeon.
#pragma once

#include <array>
#include <cassert>
#include <vector>

#include "absl/types/span.h"
#include "core/base/geometry.h"
#include "core/model/ids.h"
#include "core/recipe/rule.h"

namespace undercroft {

inline constexpr int kQuadrants = 4;  // North-west, north-east, south-west, south-east.

// How a map's rooms fall into groups.
struct MapGroups {
  int width = 0;
  int height = 0;
  int clusters = 1;

  // For a rule that is read room by room, each room is a group.
  int GroupCount(Per per, int rooms) const {
    switch (per) {
      case Per::kRoom:
        return rooms;
      case Per::kDungeon:
        return 1;
      case Per::kCluster:
        return clusters;
      case Per::kQuadrant:
        return kQuadrants;
    }
    return 0;
  }

  // From 0.
  int GroupOf(Per per, RoomId room, Point center, int cluster) const {
    switch (per) {
      case Per::kRoom:
        return room.index();
      case Per::kDungeon:
        return 0;
      case Per::kCluster:
        return cluster;
      case Per::kQuadrant:
        return (2 * center.x >= width ? 1 : 0) + (2 * center.y >= height ? 2 : 0);
    }
    return 0;
  }
};

// One value for each group of each of some rules.
template <typename T>
class ByGroup {
 public:
  ByGroup() = default;
  ByGroup(absl::Span<const Rule> rules, RuleSet which, const MapGroups& map, int rooms) {
    int size = 0;
    ForEachRule(which, [&](int rule) {
      first_[rule] = size;
      size += map.GroupCount(rules[rule].per, rooms);
    });
    values_.resize(size);
  }

  T& At(int rule, int group) { return values_[Index(rule, group)]; }
  const T& At(int rule, int group) const { return values_[Index(rule, group)]; }

 private:
  int Index(int rule, int group) const {
    assert(group >= 0 && first_[rule] + group < Count(values_));
    return first_[rule] + group;
  }

  std::array<int, kMaxRules> first_ = {};
  std::vector<T> values_;
};

}  // namespace undercroft
