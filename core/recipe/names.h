// A recipe's names, interned. Every table is sorted by name, so key order changes nothing.
#pragma once

#include <bitset>
#include <cstdint>

#include "core/base/id.h"
#include "core/base/limits.h"

namespace undercroft {

using RoleId = Id<struct RoleTag>;
using ProductionId = Id<struct ProductionTag>;
using ClusterKindId = Id<struct ClusterKindTag>;
using EntityKindId = Id<struct EntityKindTag>;

// Bit i stands for Recipe::labels[i]: a role, a tag or a cluster kind.
using LabelSet = std::bitset<kMaxLabels>;

// Bit i stands for Recipe::rules[i].
using RuleSet = uint64_t;
constexpr RuleSet RuleBit(int rule) { return RuleSet{1} << static_cast<unsigned>(rule); }

}  // namespace undercroft
