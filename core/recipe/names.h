// A recipe's names, interned. Every table is sorted by name, so key order changes nothing.
#pragma once

#include <bit>
#include <bitset>
#include <cstdint>

#include "core/base/id.h"
#include "core/base/limits.h"

namespace undercroft {

using RoleId = Id<struct RoleTag>;
using ProductionId = Id<struct ProductionTag>;
using FlowId = Id<struct FlowTag>;
using FeatureId = Id<struct FeatureTag>;
using ClusterKindId = Id<struct ClusterKindTag>;
using EntityKindId = Id<struct EntityKindTag>;
using TerrainId = Id<struct TerrainTag>;

// Bit i stands for Recipe::terrains[i].
using TerrainSet = uint64_t;
constexpr TerrainSet TerrainBit(TerrainId id) {
  return id.valid() ? TerrainSet{1} << static_cast<unsigned>(id.index()) : 0;
}

// Bit i stands for Recipe::labels[i]: a role, a tag or a cluster kind.
using LabelSet = std::bitset<kMaxLabels>;

// Bit i stands for Recipe::rules[i].
using RuleSet = uint64_t;
constexpr RuleSet RuleBit(int rule) { return RuleSet{1} << static_cast<unsigned>(rule); }

// Calls `visit(int)` with the index of each rule in the set, until it returns false.
template <typename Visit>
bool AllRules(RuleSet rules, Visit visit) {
  for (; rules != 0; rules &= rules - 1) {
    if (!visit(std::countr_zero(rules))) return false;
  }
  return true;
}

template <typename Visit>
void ForEachRule(RuleSet rules, Visit visit) {
  for (; rules != 0; rules &= rules - 1) visit(std::countr_zero(rules));
}

}  // namespace undercroft
