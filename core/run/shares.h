// The run planner: shares out among the floors what a run's rules count.
#pragma once

#include <vector>

#include "core/base/bounds.h"
#include "core/base/random.h"
#include "core/recipe/run.h"

namespace undercroft {

// The least and the most that each floor may have of one tally, with the first floor at 0.
using Shares = std::vector<Bounds>;

// Shares for each tally. Floors that keep within them keep every rule of the run. They are as even
// as the rules allow, and depend on nothing but the seed, the rules and the number of floors. The
// rules must have no clash.
std::vector<Shares> DealShares(const RunSpec& run, const Seed& seed);

// The bounds that a rule sets on a floor, from 1: its tally's share, but for an end that the rule
// leaves open.
Bounds ShareOf(const RunRule& rule, const std::vector<Shares>& shares, int floor);

// Whether no other rule bears on it, so that the shares of its floors differ by at most one.
bool IsDealtEvenly(const RunSpec& run, const RunRule& rule);

// Rules, by index, that no shares can satisfy, though they can without any one of them. Empty where
// there is no such clash.
std::vector<int> FindClash(const RunSpec& run);

}  // namespace undercroft
